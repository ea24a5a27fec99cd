"""Gives each value to the column that the words around it, its unit and its size speak for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from callframe.domain.spans import Value
from callframe.slu.columns import cues
from callframe.slu.columns.calendar import is_weekly
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.spec import (
    AMOUNT,
    ASKED,
    BARE_CLOCK,
    CAPACITY,
    FIGURES,
    FITS,
    HIGH,
    LEAST,
    LIKE,
    LOW,
    MARKER,
    MAX_PLAIN_COUNT,
    MOST,
    NAME,
    ORDINAL,
    OVER,
    PER,
    PRICE,
    STANDING,
    STOCK,
    UNDER,
    VERB,
    ColumnSlot,
)
from callframe.slu.columns.values import TRAILING, claim_value, ends_a_period, in_units
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, BOUND, NOT, OR, RELATION, Mention
from callframe.slu.semantics.patterns import ARTICLE, FILLER

# What speaks for a column. Words beside the value outweigh anything that the value itself suggests.
_AFTER, _MARKED, _BEFORE, _COORDINATED, _EXPECTED, _SHARED, _ENOUGH = 4.0, 3.5, 3.0, 2.0, 2.0, 1.5, 1.0
_NEEDS_WORDS = -1.0
_TIE = 0.12  # candidates so near to the best are left for the rows to choose among
_LEADING = (*NAMING, VERB, PER, UNDER, OVER, FITS, LOW, HIGH)


@dataclass(frozen=True)
class _Candidate:
    """A column that a value may be for."""

    score: float
    slot: str
    concept: str
    words: tuple[int, ...]  # the positions that speak for it


def bind_values(clause: ColumnClause, expected: str | None) -> None:
    for position in (place for place in clause.free() if place not in clause.withheld):
        ranked = sorted(_candidates(clause, position, expected), key=lambda one: -one.score)
        if not ranked:
            continue
        best, types = ranked[0], [clause.columns[one.slot].type for one in ranked]
        claim_value(clause, position, best.slot, best.concept, best.words)
        _note_doubts(clause, clause.valued[position], ranked)
        if types[0] in ("time", "calendar", "weekday"):  # "tonight" is a day and a time at once
            wanted = ("calendar", "weekday") if types[0] == "time" else ("time",)
            other = next((one for one, kind in zip(ranked, types, strict=True) if kind in wanted), None)
            if other and any("period" in clause.meaning(position, one.concept) for one in (best, other)):
                claim_value(clause, position, other.slot, other.concept, other.words)


def _note_doubts(clause: ColumnClause, mention: Mention, candidates: list[_Candidate]) -> None:
    def sort_of(one: _Candidate) -> tuple[str, bool]:
        return clause.columns[one.slot].type, one.concept == clause.columns[one.slot].parts

    best, *others = candidates
    column, position = clause.columns[best.slot], mention.position
    is_bare = best.concept == AMOUNT and mention.relation == "is" and best.score < _ENOUGH
    if column.type in ("name", "calendar") or is_bare:
        mention.rivals = tuple(
            (one.slot, one.concept, clause.meaning(position, one.concept))
            for one in others
            if one.score > best.score - _TIE and sort_of(one) == sort_of(best)
        )
    if is_bare and mention.rivals:
        mention.standing = "guess"
    elif column.proper and best.score < _COORDINATED:
        mention.standing = clause.meaning(position, STANDING) or "firm"
        led_to = clause.has(clause.beside(position, -1), cues.IN, cues.ON, cues.WITH) or clause.support(
            best.slot, position
        )
        if mention.standing == "loose" and not column.names_row and not led_to and len(clause.spans) > 2:
            mention.standing = "guess"


def bind_unknown(clause: ColumnClause) -> None:
    """A name that the table lacks still takes its column, so that other rows do not answer in its place."""
    for position in (place for place in clause.free() if clause.has(place, *FIGURES)):
        places = list(takewhile(lambda at: clause.has(at, *FIGURES), range(position, len(clause.spans))))
        for slot in clause.roles(clause.beside(position, -1, (cues.WHETHER, cues.OF)), NAME):
            column = clause.columns[slot]
            if column.type == "name" and column.takes and not column.parts:  # a code: "zip code 60601"
                clause.claim_all(places, slot, UNKNOWN, clause.spans[position].text, "unknown code")
                clause.mentions[:] = [
                    item for item in clause.mentions if (item.slot, item.value) != (ASKED, slot)
                ]
                break
    for position in (place for place in clause.free() if clause.has(place, UNKNOWN)):
        before = clause.beside(position, -1)
        marked = [slot for slot in clause.roles(before, MARKER) if clause.columns[slot].type == "name"]
        if clause.spans[position].words[0] in clause.everyday:
            marked = []  # "in the mood" names no town
        described = any(clause.has(place, cues.NOUN) for place in range(len(clause.spans)))
        called = clause.has(before, cues.CALLED)
        asks = any(
            clause.has(place, cues.NOUN, cues.OPENER) or clause.roles(place)
            for place in clause.leading(position)
        )
        alone = asks and not clause.valued and all(item.slot == ASKED for item in clause.mentions)
        alone = alone and not any(
            clause.has(place, cues.EVERY) for place in range(max(position - 3, 0), position)
        )
        rows = [
            slot
            for slot, column in clause.columns.items()
            if column.names_row and column.takes and alone and (called or not (column.proper and described))
        ]
        if (slots := marked or rows) and slots[0] not in (item.slot for item in clause.mentions):
            clause.claim(position, slots[0], UNKNOWN, clause.meaning(position, UNKNOWN), "unknown name")


def _candidates(clause: ColumnClause, position: int, expected: str | None) -> Iterator[_Candidate]:
    previous, joiner = clause.joiner(position)
    for slot, column in clause.columns.items():
        concept = next(
            (name for name in (*column.takes, column.parts) if name and clause.has(position, name)), None
        )
        if concept is None or (column.opening and _is_pronoun(clause, position)):
            continue
        if concept == AMOUNT and _counts_something_else(clause, position, slot):
            continue
        prior = _prior(clause, position, column, concept)
        evidence = list(_evidence(clause, position, slot, prior < 0))
        support = clause.support(slot, position)
        if column.wordy and _names_a_row(clause, position):  # "Ann's manager" is not the manager Ann
            evidence, support = [(weight, place) for weight, place in evidence if place < position], 0
        score = max((weight for weight, _ in evidence), default=0.0)
        if ends_a_period(clause, slot, clause.meaning(position, concept)):
            score = max(score, _MARKED)
        if _names_a_departure(clause, position, slot):
            score = max(score, _MARKED)
        if column.opening == "opens" and _asks_when_it_opens(clause, position):
            score = max(score, _AFTER)
        outdone = concept == column.parts and _is_whole_value(clause, position)
        if slot == expected and not outdone and (prior >= 0 or len(clause.spans) <= 2):
            score = max(score, _EXPECTED)
        plausible = (
            column.type != "number" or concept != AMOUNT or _fit(clause.meaning(position, concept), column)
        )
        same_slot = previous and previous.slot == slot
        plausible = plausible and (concept != column.parts or prior >= 0)
        if same_slot and plausible and (joiner or clause.has(position - 1, cues.UP_TO)):
            score = max(score, _COORDINATED if joiner else _SHARED)
        elif previous and same_slot and _is_one_time(previous.value, clause.meaning(position, concept)):
            score = max(score, _SHARED)
        elif same_slot and concept != column.parts:
            prior -= 0.01  # "Oban Barra" is from one to the other
        if prior >= 0 or score >= _ENOUGH:
            words = tuple(place for _, place in evidence)
            yield _Candidate(score + max(prior, 0) + support, slot, concept, words)


def _names_a_departure(clause: ColumnClause, position: int, slot: str) -> bool:
    """In "when does the 12:15 arrive", that is when it leaves."""
    times = [name for name, column in clause.columns.items() if column.type == "time" and not column.opening]
    return (
        times[:1] == [slot]
        and clause.has(position, BARE_CLOCK)
        and clause.has(position - 1, ARTICLE)
        and "minute" in clause.meaning(position, BARE_CLOCK)
    )


def _is_one_time(first: Value, second: Value) -> bool:
    """A clock and its part of the day: "at seven this evening", "evenings after six"."""
    times = [time for time in (first, second) if isinstance(time, dict)]
    return any("hour" in time for time in times) and any(
        "period" in time and "hour" not in time for time in times
    )


def _asks_when_it_opens(clause: ColumnClause, position: int) -> bool:
    """ "Does it open at noon" is not "is it open at noon"."""
    subject = position - 2
    while subject in clause.valued or clause.has(subject, cues.THAT_ONE, cues.NOUN, ARTICLE):
        subject -= 1
    is_open = any(clause.columns[slot].hours for slot in clause.roles(position - 1, NAME))
    return (
        is_open and clause.has(subject, cues.AUXILIARY) and "hour" in (clause.meaning(position, "time") or {})
    )


def _counts_something_else(clause: ColumnClause, position: int, slot: str) -> bool:
    """Under "Price per day", "three days" is no price. Nor is "two adults" under "Adult price"."""
    after = position + 1
    if slot not in clause.roles(after) and any(
        clause.columns[one].type == "flag" for one in clause.roles(after, *NAMING)
    ):
        return not clause.roles(position - 1) and not clause.has(position - 1, RELATION)  # "two dogs"
    if PRICE in clause.columns[slot].takes:
        return clause.has(after, cues.PARTY) or bool(clause.roles(after, PER))
    return bool(clause.roles(after, PER)) and slot not in clause.roles(after)


def _is_pronoun(clause: ColumnClause, position: int) -> bool:
    """In "is the third one open", "the third" is no date and "one" is no hour."""
    is_one = clause.has(position, cues.ONE) or clause.has(position + 1, cues.ONE)
    return is_one and not clause.has(position, "time") and not clause.has(position + 1, "time")


def _names_a_row(clause: ColumnClause, position: int) -> bool:
    rows = (column for column in clause.columns.values() if column.names_row)
    return any(clause.has(position, *column.takes, column.parts or "") for column in rows)


def _is_whole_value(clause: ColumnClause, position: int) -> bool:
    return any(clause.has(position, *column.takes) for column in clause.columns.values())


def _prior(clause: ColumnClause, position: int, column: ColumnSlot, concept: str) -> float:
    """What the value alone says for the column. Below zero, it takes one of the column's words as well."""
    value, meanings = clause.meaning(position, concept), clause.spans[position].meanings
    if concept == column.parts:
        of_values = {
            name for item in clause.columns.values() if item.type == "name" for name in item.concepts
        }
        idle = {STANDING, cues.STREET, cues.TOTAL, *[FILLER] * _is_a_thing(clause, position, column)}
        if clause.roles(position) or not of_values.issuperset(meanings.keys() - idle):
            return _NEEDS_WORDS
        if column.prose and not clause.has(clause.beside(position, -1), cues.WITH, NOT, cues.LACKING):
            others = (place for place in range(len(clause.spans)) if place != position)
            if any(clause.roles(place) or _is_whole_value(clause, place) for place in others):
                return _NEEDS_WORDS
        return 0.25 if column.names_row else 0.2 if column.wordy else 0.3
    if column.type == "name":
        if clause.has(position, cues.LITTLE) or clause.has(position - 1, cues.HOW):
            return _NEEDS_WORDS
        if not (figure := clause.meaning(position, AMOUNT)):
            return 1.15 if column.names_row else 1.2
        if (
            column.names_row
            and clause.has(position - 1, cues.NOUN)
            and not clause.roles(position + 1, *NAMING)
        ):
            return 1.15  # "unit 115"
        is_code = column.names_row or figure["value"] > MAX_PLAIN_COUNT
        return 0.7 if is_code and not clause.has(position - 1, RELATION) else _NEEDS_WORDS
    if column.type == "number":
        return _number_prior(clause, position, column, concept)
    if column.type == "time":
        if concept == BARE_CLOCK:
            return 0.35 if "minute" in value and not clause.has(position - 1, RELATION) else _NEEDS_WORDS
        return 0.55 if value.get("hour", 0) > 12 and "half" not in value else 0.8  # "after twenty twenty"
    if column.type == "weekday":
        names_days = value.keys() & {"weekday", "day", "days", "set", "base", "within"}
        return 0.75 if is_weekly(value) else 0.55 if names_days else _NEEDS_WORDS
    if value.keys() == {"every"} and not column.opening:
        return _NEEDS_WORDS
    return (0.68 if "year" not in value or "month" in value else 0.5) + 0.03 * bool(column.until)


def _is_a_thing(clause: ColumnClause, position: int, column: ColumnSlot) -> bool:
    """Where tables are for sale, "a table" is no filler. The "new" of "a new sofa" still is."""
    is_led = clause.has(position - 1, ARTICLE, cues.WHICH) or position - 1 in clause.valued
    is_led = is_led or bool(clause.roles(position - 1, LOW, HIGH, LEAST, MOST, UNDER, OVER))
    is_object = position == len(clause.spans) - 1 and not clause.has(position - 1, cues.LITTLE, cues.NOUN)
    is_led = is_led or (
        is_object and clause.has(0, cues.AUXILIARY) and not clause.valued
    )  # "do you make suits"
    things = [
        name
        for other in clause.columns.values()
        if other.type == "name"
        for name in (*other.takes, other.parts or "")
    ]
    leads = clause.has(position + 1, cues.NOUN, cues.OF, cues.ONE, UNKNOWN, *things)
    return column.names_row and not column.proper and is_led and not leads


def _number_prior(clause: ColumnClause, position: int, column: ColumnSlot, concept: str) -> float:
    if concept == ORDINAL or (clause.has(position, cues.ONE) and not clause.has(position - 1, RELATION)):
        return _NEEDS_WORDS
    if position - 1 in clause.valued and clause.roles(position, VERB):
        return _NEEDS_WORDS  # "fifty dollars an hour"
    low, high = column.usual or (0, 0)
    is_dated = any(
        one.type == "calendar" and clause.has(position, *one.takes) for one in clause.columns.values()
    )
    if is_dated and concept == AMOUNT and clause.has(position - 1, cues.IN) and high > 2 * low:
        return _NEEDS_WORDS  # "in 1998" is no total, though it may be in a column of years
    amount = clause.meaning(position, concept)
    fit = _fit(amount, column)
    if concept != AMOUNT:
        is_unlike = not fit and "size" in amount and not column.size  # "seventeen inch" is no mileage
        return _NEEDS_WORDS if is_unlike else 1.0 + fit
    compared = (
        len(amount) > 1 or clause.has(position - 1, RELATION, cues.BETWEEN) or clause.has(position + 1, BOUND)
    )
    if not compared and clause.has(position + 1, FILLER) and clause.has(position + 2, cues.OF):
        return _NEEDS_WORDS  # "three kinds of"
    named = clause.valued.get(clause.beside(position, -1, (cues.LETTER,)))
    if (
        not compared
        and named
        and named in clause.named_rows()
        and named.kind == clause.columns[named.slot].parts
    ):
        return _NEEDS_WORDS  # it is the rest of a name that no row has: "iPhone fifteen"
    if not compared and column.holds == STOCK:
        return _NEEDS_WORDS  # nobody asks for the rows of which exactly two are left without saying so
    if not compared and clause.has(position + 1, cues.PARTY, cues.NOUN, UNKNOWN):
        return _NEEDS_WORDS  # "two tickets" counts tickets
    telling = 0.01 * min(high - low, 4) / 4  # of two small counts, the one that varies more
    telling += 0.2 * (
        column.holds == CAPACITY and not compared and clause.has(position - 1, cues.IN)
    )  # "for two"
    return 0.3 + fit + telling + 0.05 * (PRICE in column.takes) if compared or fit == 0.3 else _NEEDS_WORDS


def _fit(amount: Value, column: ColumnSlot) -> float:
    low, high = column.usual or (0, 0)
    value = in_units(amount["value"], amount, column)
    return 0.3 if low <= value <= high else 0.15 if low / 2 <= value <= high * 2 else 0.0


def _evidence(clause: ColumnClause, position: int, slot: str, strict: bool) -> Iterator[tuple[float, int]]:
    """The column's words that stand by the value, each with its weight. `strict` takes only the very next."""
    is_name = clause.columns[slot].type == "name"
    following = clause.beside(position, 1, () if is_name or strict else (cues.OF, BOUND))
    if role := clause.roles(following, *TRAILING).get(slot):
        leads_on = not is_name and clause.has(
            clause.beside(following, 1, (cues.OF,)), RELATION, cues.BETWEEN, AMOUNT
        )
        yield (_SHARED if leads_on else _AFTER) - 0.2 * (role == LIKE), following
    if (
        clause.columns[slot].streets
        and clause.has(position - 1, cues.ON)
        and not _is_whole_value(clause, position)
    ):
        yield _SHARED, position - 1  # "on Elm" is a street, though a row's name has the word too
    if clause.roles(marker := clause.beside(position, -1, (ARTICLE, NOT)), MARKER).get(slot):
        yield _MARKED, marker
    for distance, place in enumerate(clause.leading(position)):
        if role := clause.roles(place, *(NAMING if strict else _LEADING)).get(slot):
            if place not in clause.used:
                yield _BEFORE - 0.1 * min(distance, 8) - 0.2 * (role == LIKE), place
        # In "the price of rooms under ten" and "the manager of Ann", the word before is what is asked for.
        elif strict or clause.has(place, cues.NOUN, AND, OR) or (is_name and clause.has(place, cues.OF)):
            return
