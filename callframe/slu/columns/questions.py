"""What is asked of the rows: the first few, the most or the least, how many, and which fields."""

from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.conditions import counts_a_field, opens_with_whether, points_at_a_row
from callframe.slu.columns.spec import (
    ALL_ROWS,
    AMOUNT,
    ASK,
    ASKED,
    COUNTED,
    EXTREME,
    FROM_NOW,
    HIGH,
    LEAST,
    LOW,
    MARKER,
    MOST,
    NAME,
    NEXT,
    NONE,
    NTH,
    OVER,
    PRICE,
    SOME,
    STOCK,
    TOP,
    UNDER,
    VERB,
)
from callframe.slu.semantics.frames import ANY, UNKNOWN
from callframe.slu.semantics.mentions import AND, NOT, RELATION, Mention
from callframe.slu.semantics.patterns import ARTICLE, FILLER, MAX_GAP

MAX_TOP = 25

ENDS = {LEAST: LEAST, UNDER: LEAST, LOW: LEAST, NEXT: LEAST, MOST: MOST, OVER: MOST, HIGH: MOST}
_OPPOSITE = {LEAST: MOST, MOST: LEAST}


def bind_top(clause: ColumnClause) -> None:
    """The three in "the three cheapest" and in "the top three"."""
    for position in clause.free():
        place = clause.meaning(position, cues.POSITION)
        is_ranked = clause.roles(position + 1, LEAST, MOST) or clause.meaning(position + 1, cues.DEGREE) in (
            LEAST,
            MOST,
        )
        if place in range(2, MAX_TOP + 1) and is_ranked and not clause.speaks_of_hours:
            clause.claim(position, TOP, NTH, place, "before a superlative")
        amount = clause.meaning(position, AMOUNT) or {}
        if amount.keys() != {"value"} or amount["value"] not in range(2, MAX_TOP + 1):
            continue
        measures = clause.roles(position + 1, *NAMING) and not clause.has(position + 1, cues.NOUN)
        compared = clause.has(position - 1, RELATION) or clause.roles(position - 1, *NAMING, VERB)
        beside_superlative = any(_is_superlative(clause, position + step) for step in (1, -1))
        if clause.has(position + 2, cues.WITH) and _is_superlative(clause, clause.beside(position + 2, 1)):
            measures = any(clause.columns[slot].type == "number" for slot in clause.roles(position + 1))
            beside_superlative = True  # "the two shops with the most"
        if beside_superlative and not compared and not measures:
            clause.claim(position, TOP, "number", amount["value"], "beside a superlative")


def bind_extremes(clause: ColumnClause) -> None:
    for position in clause.free():
        own = {slot: role for slot, role in clause.roles(position).items() if role in ENDS}
        degree = ENDS.get(clause.meaning(position, cues.DEGREE))
        if clause.roles(position + 1 + clause.has(position + 1, cues.IN), *NAMING):  # "low in alcohol"
            degree = degree or ENDS.get(clause.meaning(position, cues.RATHER))
        if not (own or degree) or clause.has(position - 1, cues.HOW) or _is_pointing(clause, position):
            continue
        if any(own.get(item.slot) in (LOW, HIGH) for item in clause.valued.values()):
            clause.used.add(position)  # "four hundred pages long"
            continue
        place, roles = _measured(clause, position, anywhere=not own)
        roles = {slot: role for slot, role in roles.items() if degree or slot in own}
        if roles := roles or own or _only_measure(clause, position):
            # What is next goes by the date before the time of day.
            dates = [
                slot for slot in roles if roles[slot] == NEXT and clause.columns[slot].type == "calendar"
            ]
            slot = max(
                dates or roles,
                key=lambda slot: (roles[slot] in (NAME, NEXT)) / 10 + clause.support(slot, position),
            )
            end = ENDS.get(own.get(slot, "")) or degree or MOST
            end = _OPPOSITE[end] if slot not in own and roles[slot] == LOW else end  # "least cheap"
            clause.used.update([place] if slot in clause.roles(place) else [])
            _claim_extreme(clause, position, slot, end, own.get(slot))


def _claim_extreme(clause: ColumnClause, position: int, slot: str, end: str, role: str | None) -> None:
    negation = next((place for place in clause.leading(position) if clause.has(place, NOT)), None)
    if role in (LOW, HIGH) and negation is not None:  # "not expensive"
        end = _OPPOSITE[end]
        clause.used.add(negation)
    if not any(item.slot == EXTREME and slot in item.value.values() for item in clause.mentions):
        mention = clause.claim(position, EXTREME, EXTREME, {end: slot}, "superlative")
        timed = any(column.type == "time" for column in clause.columns.values())
        if timed and (role == NEXT or (role == LEAST and clause.has(position, cues.MORE))):
            mention.relation = FROM_NOW
    clause.used.add(position)
    is_date = clause.columns[slot].type == "calendar"
    if role == NEXT and is_date and slot not in (item.slot for item in clause.valued.values()):
        clause.claim(position, slot, "date", {"relation": "at_least", "days": 0}, "next")


def _only_measure(clause: ColumnClause, position: int) -> dict[str, str]:
    """Where there is only one thing to be the largest in, that is what is meant."""
    slots = [
        slot
        for slot, item in clause.columns.items()
        if item.type == "number"
        and PRICE not in item.takes
        and (item.holds != STOCK or clause.has(position + 1, cues.OF))
    ]
    plain = not clause.has(position, FILLER) and not clause.has(position + 1, UNKNOWN)
    return {slots[0]: NAME} if plain and len(slots) == 1 else {}


def bind_count(clause: ColumnClause) -> None:
    position = next((place for place in clause.free() if clause.has(place, cues.HOW_MANY)), None)
    if position is None or clause.roles(position - 1, NAME).keys() & clause.roles(position, ASK).keys():
        return  # "the fax number of" counts nothing
    place = clause.beside(position, 1, (ARTICLE, FILLER, cues.OF))
    if named := clause.named_rows():
        others = (at for at in clause.free() if at != position)
        of_a_field = clause.has(place, UNKNOWN) or _words(clause, place, *NAMING)
        if of_a_field or any(_figures(clause, at) for at in others):
            clause.used.add(position)  # "how many pages has it" asks for a field
        elif not any(_asks_for_figure(clause, slot, named, position) for slot in clause.roles(position, ASK)):
            clause.claim(position, COUNTED, COUNTED, ALL_ROWS, "how many")
    elif counts_a_field(clause, position) or _asks_it_for_a_figure(clause):
        clause.used.add(position)
    elif not (slots := [] if clause.has(place, cues.NOUN) else _words(clause, place, NAME)):
        clause.claim(position, COUNTED, COUNTED, ALL_ROWS, "how many")
    elif clause.columns[slots[0]].type == "number" or clause.columns[slots[0]].joint:
        clause.used.add(position)
    else:
        clause.claim(position, COUNTED, COUNTED, slots[0], "how many")
        clause.used.add(place)


def _asks_it_for_a_figure(clause: ColumnClause) -> bool:
    """ "How many does it feed"."""
    return points_at_a_row(clause) and any(_figures(clause, position) for position in clause.free())


def _words(clause: ColumnClause, position: int, *roles: str) -> list[str]:
    return [] if position in clause.used else list(clause.roles(position, *roles))


def _asks_for_figure(clause: ColumnClause, slot: str, named: list[Mention], position: int) -> bool:
    """ "How many claw hammers" or "of the hammers" is about stock, and "how many hammers" about rows."""
    whole = any(item.kind != clause.columns[item.slot].parts or " " in item.words for item in named)
    whole = whole or clause.has(position + 1, cues.OF)
    return whole or clause.columns[slot].type != "number"


def bind_fields(clause: ColumnClause) -> None:
    """The columns whose words are left over are the ones to tell."""
    spoken_for = {item.slot for item in clause.valued.values() if item.relation == "is" and not item.negated}
    spoken_for -= {slot for slot in spoken_for if _is_asked_too(clause, slot)}
    spoken_for |= {slot for slot, column in clause.columns.items() if column.names_row}
    # In "trails where dogs can go", "where" asks for nothing.
    relative = {
        place for place in clause.free() if clause.has(place - 1, cues.NOUN) and clause.roles(place, ASK)
    }
    found = {at: _likeliest(clause, at) for at in clause.free() if clause.roles(at) and at not in relative}
    clause.used |= relative
    if found and clause.has(len(clause.spans) - 1, cues.IN, cues.WITH, RELATION):
        clause.used.add(len(clause.spans) - 1)  # "which room is it in" is a finished question
    plain = {
        slot for roles in found.values() for slot, role in roles.items() if role not in (ASK, VERB, MARKER)
    }
    verbs = {slot for roles in found.values() for slot, role in roles.items() if role == VERB}
    asks = any(ASK in roles.values() for roles in found.values())
    # In "I'd like some kind of fish", "kind" asks for nothing.
    said = {name for span in clause.spans for name in span.meanings}
    is_named = any(item.standing == "firm" for item in clause.named_rows())
    wishes = cues.WISH in said and said.isdisjoint((cues.WHICH, cues.THAT_ONE)) and not (asks or is_named)
    is_whether = said.isdisjoint((cues.HOW_MANY, cues.WHICH, cues.WHEN, cues.WHERE, NOT)) and (
        opens_with_whether(clause, min([*clause.valued, *found], default=0)) or points_at_a_row(clause)
    )
    shut = [at for at in clause.free() if clause.has(at, cues.SHUT)]
    for position, roles in found.items():
        if shut and (hours := [slot for slot in roles if clause.columns[slot].opening in ("at", "day")]):
            clause.claim(position, ASKED, NONE, hours[0], "when it is closed")
            clause.used.update(shut)
            continue
        if _is_pointing(clause, position):
            continue
        clause.used.add(position)
        listed = clause.has(position - 1, AND) or any(
            clause.has(at, AND) for at in range(position, len(clause.spans))
        )
        for slot, role in roles.items():
            # "How much protein" asks for one thing, and so does "how much does it weigh".
            has_rival = slot not in plain | verbs and any(_alike(clause, slot, one) for one in plain | verbs)
            is_fare = PRICE in clause.columns[slot].takes and any(clause.has(at, cues.PARTY) for at in found)
            vague = role == ASK and not listed and has_rival and not is_fare  # "how much are tickets"
            idle = role == VERB and bool(plain or asks or (clause.valued and not clause.named_rows()))
            idle = idle and not (asks and not plain and _fits_asking(clause, slot, found))
            is_noun = clause.has(position, cues.NOUN) and role != NAME
            idle = idle or (
                wishes
                and clause.columns[slot].type == "name"
                and bool(clause.columns[slot].takes)
                and role != NAME
            )
            # In "how much are tickets", the tickets are what is paid for.
            idle = idle or (
                clause.columns[slot].holds == STOCK and role in NAMING and _follows_price(clause, position)
            )
            if role in NAMING and _is_waived(clause, position):
                clause.claim(position, slot, ANY, ANY, "waived")
            elif not (vague or idle or is_noun or role == MARKER or slot in spoken_for):
                # "Is it sold out" wants a yes or a no before the figure.
                is_test = role in (SOME, NONE) and clause.columns[slot].type == "number" and is_whether
                clause.claim(position, ASKED, role if is_test else "column", slot, "column word")


def _is_waived(clause: ColumnClause, position: int) -> bool:
    """ "The price doesn't matter", and "any price" with no question around it."""
    beside = (clause.beside(position, step) for step in (-1, 1))
    if waiving := [at for at in beside if clause.has(at, cues.INDIFFERENT)]:
        clause.used.update(waiving)
    asks = any(clause.has(at, cues.WHETHER, cues.WHICH) for at in range(position))
    return bool(waiving) or (
        clause.has(position - 1, ANY) and not asks and not clause.has(position - 1, cues.EVERY)
    )


def _is_asked_too(clause: ColumnClause, slot: str) -> bool:
    """ "When is it open in the morning" wants hours, and no yes or no."""
    asks = any(slot in clause.roles(position, ASK) for position in clause.free())
    return asks and clause.columns[slot].hours and bool(clause.named_rows())


def _follows_price(clause: ColumnClause, position: int) -> bool:
    before = clause.beside(position, -1, (ARTICLE, cues.WHETHER, cues.IN))
    is_priced = any(PRICE in clause.columns[slot].takes for slot in clause.roles(before, ASK))
    return is_priced and before < position - 1


def _figures(clause: ColumnClause, position: int) -> bool:
    return any(clause.columns[slot].type == "number" for slot in clause.roles(position))


def _fits_asking(clause: ColumnClause, slot: str, found: dict[int, dict[str, str]]) -> bool:
    """Whether a verb's column is of the type that the question word asks for: "when does it leave"."""
    return any(
        role == ASK and _alike(clause, slot, asked)
        for roles in found.values()
        for asked, role in roles.items()
    )


def _alike(clause: ColumnClause, one: str, other: str) -> bool:
    merged = {"time": "calendar", "weekday": "calendar"}
    first, second = (
        merged.get(clause.columns[slot].type, clause.columns[slot].type) for slot in (one, other)
    )
    return first == second


def _likeliest(clause: ColumnClause, position: int) -> dict[str, str]:
    """The columns that these words fit best: both of two prices, unless other words choose one."""
    roles = clause.roles(position)
    scores = {slot: (role == NAME) / 20 + clause.support(slot, position) for slot, role in roles.items()}
    best = max(scores.values())
    return {slot: role for slot, role in roles.items() if scores[slot] > best - 0.001}


def _is_superlative(clause: ColumnClause, position: int) -> bool:
    degree = clause.meaning(position, cues.DEGREE)
    return bool(clause.roles(position, LEAST, MOST, NEXT)) or degree in (LEAST, MOST)


def _is_pointing(clause: ColumnClause, position: int) -> bool:
    """With nothing to narrow it, "the last one" is the last that was read out, and "next" reads on."""
    alone = clause.has(position + 1, cues.ONE) or not any(
        clause.has(at, cues.NOUN) for at in range(len(clause.spans))
    )
    measured = any(clause.roles(position + step, NAME, VERB) for step in (-1, 1))  # "who was hired first"
    asks_when = (
        slot in clause.roles(at, ASK) for slot in clause.roles(position, NEXT) for at in range(position)
    )
    measured |= any(asks_when)  # "when is the next one"
    measured |= (
        bool(clause.roles(position, NEXT)) and clause.has(position + 1, cues.ONE) and _is_timetable(clause)
    )
    whether = clause.has(clause.beside(position, -1), cues.WHETHER) and clause.has(position + 1, cues.ONE)
    narrowed = any(not (whether and clause.columns[item.slot].opening) for item in clause.valued.values())
    return clause.has(position, cues.POSITION, cues.MORE) and alone and not narrowed and not measured


def _is_timetable(clause: ColumnClause) -> bool:
    return any(column.type == "time" and not column.opening for column in clause.columns.values())


def _measured(clause: ColumnClause, position: int, anywhere: bool) -> tuple[int, dict[str, str]]:
    """The word that says what is the most: the next one, or failing that any."""
    places = [
        clause.beside(position, 1, (ARTICLE, cues.OF, AMOUNT)),
        clause.beside(position, -1, (ARTICLE, FILLER)),
    ]
    near = range(max(position - MAX_GAP, 0), position + MAX_GAP)
    places += sorted(near, key=lambda place: abs(place - position - 0.5)) if anywhere else []
    for place in places:
        roles = clause.roles(place).items() if place != position else ()
        if found := {
            slot: role for slot, role in roles if clause.columns[slot].ordered and role not in (ASK, MARKER)
        }:
            return place, found
    return position, {}
