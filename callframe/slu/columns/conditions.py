"""Conditions that a column's words make by themselves, and the "not" and "or" between all conditions."""

from dataclasses import replace
from itertools import islice, takewhile

from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.declining import decline
from callframe.slu.columns.spec import (
    ASKED,
    CHECKED,
    COUNTED,
    DAY,
    EITHER,
    EXTREME,
    NAME,
    NONE,
    NOW,
    OVER,
    QUESTION_SLOTS,
    ROW,
    SHUT_DOWN,
    SOME,
    START,
    STOCK,
    UNDER,
    VERB,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, NOT, OR, RELATION, Mention
from callframe.slu.semantics.patterns import ARTICLE, FILLER, MAX_GAP

MAX_DENIAL = 6  # spans from a "not" to what it denies


def bind_row_comparisons(clause: ColumnClause) -> None:
    """In "cheaper than the latte", the name stands for its price."""
    for named in clause.named_rows():
        place = clause.beside(named.position, -1)
        is_apart = clause.has(place, cues.THAN)  # "a cheaper sofa than the cream one"
        if is_apart:
            place = next((at for at in range(place, -1, -1) if clause.roles(at, UNDER, OVER)), place)
        is_choice = clause.has(named.position + 1, OR) and len(clause.named_rows()) > 1 and not is_apart
        is_choice = is_choice and not clause.has(place, RELATION) and clause.has(0, cues.WHICH)
        if not is_choice and (roles := clause.roles(place, UNDER, OVER)):  # unlike "which is dearer, A or B"
            slot = max(roles, key=lambda slot: clause.support(slot, place))
            if is_apart or clause.has(place, RELATION) or len(clause.spans[place].words) > 1:
                named.value = {"kind": named.kind, "name": named.value}
                named.slot, named.kind, named.relation = slot, ROW, roles[slot]
                clause.used.add(place)


def bind_now(clause: ColumnClause) -> None:
    """ "Open now" and "closed at the moment". Anywhere else, "now" is only a way to start."""
    unset = clause.columns.keys() - {mention.slot for mention in clause.mentions}
    for position in (place for place in clause.free() if clause.has(place, SHUT_DOWN)):
        for slot in (slot for slot, column in clause.columns.items() if column.hours and slot in unset):
            clause.claim(position, slot, SOME, SHUT_DOWN, "shut down")
            return
    is_dated = any(clause.columns[item.slot].type == "calendar" for item in clause.valued.values())
    # "Still open in June" is not about this moment.
    for position in (place for place in clause.free() if clause.has(place, NOW) and not is_dated):
        for slot in (slot for slot, column in clause.columns.items() if column.hours and slot in unset):
            words = [place for place in clause.free() if slot in clause.roles(place, NAME)]
            if words or clause.has(position - 1, NOT):
                _claim_now(clause, slot, [position, *words])
                return


def _claim_now(clause: ColumnClause, slot: str, places: list[int]) -> None:
    """The hours of a row with a date hold only then. With only its first day, nothing says when they end."""
    table = clause.columns[slot].table
    dates = {column.holds: name for name, column in clause.columns.items() if column.table == table}
    if START in dates and DAY not in dates:
        decline(clause, min(places), max(places))
        return
    clause.claim(max(places), slot, SOME, NOW, "now")
    clause.used.update(places)
    if DAY in dates:
        clause.claim(max(places), dates[DAY], "date", {"days": 0}, "now")


def bind_flags(clause: ColumnClause) -> None:
    """Of a named row, "is it vegan" asks for a field, so those words are left for the questions.

    "Is it nut free" does not: the field's own yes would be the wrong answer.
    """
    of_a_row = (not clause.valued and points_at_a_row(clause)) or _asks_about_a_row(clause)
    of_a_row |= any(counts_a_field(clause, position) for position in clause.free())
    for position in clause.free():
        of_a_list = any(clause.columns[slot].joint for slot in clause.roles(position - 1, *NAMING))
        if clause.has(position, cues.FREE_OF) and (of_a_list or clause.has(position - 1, UNKNOWN)):
            clause.used.add(position)  # "garlic free" is not about the price, whatever garlic is
            continue
        if clause.has(position, cues.FREE_OF) and _can_be_lacking(clause, clause.valued.get(position - 1)):
            continue
        bids = {
            slot: role
            for slot, role in clause.roles(position).items()
            if _is_condition(clause, position, slot, role)
            and (not of_a_row or _is_reversed_flag(clause, position, slot, role))
        }
        if not bids or (clause.has(position, cues.NOUN) and NAME not in bids.values()):
            continue
        slot = max(bids, key=lambda slot: (bids[slot] == NAME) / 10 + clause.support(slot, position))
        if slot in (mention.slot for mention in clause.mentions) and bids[slot] != NONE:
            clause.used.add(position)  # more words of a condition that is already there
        else:
            clause.claim(position, slot, SOME, SOME, "column word").negated = bids[slot] == NONE


def bind_logic(clause: ColumnClause) -> None:
    either: list[list[str]] = []  # groups of slots, of which one must fit
    denied: set[int] = set()
    for position, mention in sorted(clause.valued.items()):
        previous, joiner = clause.joiner(position)
        leads = (
            previous and previous.position in denied and not clause.has(previous.position + 1, cues.FREE_OF)
        )
        carried = previous and leads and _continues(clause, previous, mention, joiner)
        if _is_denied(clause, mention) or carried:
            denied.add(position)
        elif previous and joiner == OR and (previous.slot != mention.slot or mention.relation != "is"):
            _join(either, previous.slot, mention.slot)
    for position, mention in sorted(clause.valued.items(), reverse=True):
        if previous := _shares_free(clause, mention, position in denied):
            denied.add(previous.position)
            either = [slots for slots in either if slots != [previous.slot, mention.slot]]
    for position, mention in clause.valued.items():  # "where dogs are not allowed"
        if mention.kind == SOME and clause.has(position + 1, cues.WHETHER) and clause.has(position + 2, NOT):
            denied |= set() if position + 2 in clause.used else {position}
            clause.used.add(position + 2)
    for mention in list(clause.mentions):
        if mention.slot in clause.columns and mention.position in denied:
            mention.negated = not mention.negated
            is_range = sum(other.position == mention.position for other in clause.mentions) > 1
            if is_range and mention.kind == "number":
                _join(either, mention.slot)
    for slots in either:
        group = replace(clause.mentions[0], slot=EITHER, kind=EITHER, value={"slots": slots}, negated=False)
        clause.mentions.append(replace(group, relation="is"))


def _join(groups: list[list[str]], *slots: str) -> None:
    joined = [slot for group in groups if not set(group).isdisjoint(slots) for slot in group]
    groups[:] = [group for group in groups if set(group).isdisjoint(slots)]
    groups.append(list(dict.fromkeys([*joined, *slots])))


def _shares_free(clause: ColumnClause, mention: Mention, denied: bool) -> Mention | None:
    """The egg of "egg and nut free", which is as unwanted as the nuts."""
    previous, _ = clause.joiner(mention.position)
    if not previous or not all(
        clause.has(at, AND, OR) for at in range(previous.position + 1, mention.position)
    ):
        return None
    first, second = clause.columns[previous.slot], clause.columns[mention.slot]
    avoided = (second.allergen == "lacks") != (mention.negated != denied)
    alike = (first is second and first.type == "name") or (first.allergen and second.allergen)
    bare = previous.negated == (first.allergen == "lacks") and not clause.has(
        previous.position - 1, cues.WITH
    )
    said_after = not clause.has(mention.position - 1, NOT, cues.LACKING)
    return previous if avoided and alike and bare and said_after else None


def counts_a_field(clause: ColumnClause, position: int) -> bool:
    """ "How many seats are left" asks each row for its stock."""
    stocked = any(clause.columns[slot].holds == STOCK for slot in clause.roles(position + 1, *NAMING))
    return stocked and clause.has(position, cues.HOW_MANY) and not clause.has(position + 1, cues.NOUN)


def points_at_a_row(clause: ColumnClause) -> bool:
    if clause.meaning(clause.beside(-1, 1, (AND,)), cues.THOSE) == cues.THEY:  # "are they in stock"
        return True
    openers = (place for place in clause.free() if clause.has(place, cues.WHETHER))
    return any(
        clause.has(clause.beside(place, 1), cues.THAT_ONE, cues.HE_OR_SHE, cues.POSITION) for place in openers
    )


def bind_check(clause: ColumnClause) -> None:
    """ "Is the latte a dessert" is answered by that row, whether it fits or not. So is each of several."""
    named, others = clause.named_rows(), [item for item in clause.mentions if item.slot not in QUESTION_SLOTS]
    asks_more = any(item.slot in (COUNTED, EXTREME) for item in clause.mentions)
    listed = all(item.joined_by or _is_one_row(clause, item) for item in named[1:])
    of_rows = listed and len(named) < len(others) and any(_is_one_row(clause, item) for item in named)
    if of_rows and not asks_more and opens_with_whether(clause, named[0].position):
        clause.mentions.append(Mention(CHECKED, CHECKED, CHECKED, named[0].position, "", "whether"))
    elif not named and not asks_more and points_at_a_row(clause):
        # A chosen row keeps no conditions, so "is the second one nut free" has its list read out.
        lists = [slot for slot, column in clause.columns.items() if column.joint and not column.opening]
        for item in (item for item in clause.valued.values() if item.slot in lists):
            clause.mentions.append(Mention(ASKED, "column", item.slot, item.position, "", "whether"))


def _asks_about_a_row(clause: ColumnClause) -> bool:
    named = [item for item in clause.named_rows() if not clause.has(clause.beside(item.position, -1), NOT)]
    if not named:
        return False
    first = min(mention.position for mention in named)
    counts = any(clause.has(place, cues.HOW_MANY) for place in range(max(first - MAX_GAP, 0), first))
    stocked = any(
        clause.columns[slot].type == "number" for place in clause.free() for slot in clause.roles(place, SOME)
    )
    single = any(_is_one_row(clause, item) for item in named)
    return single or opens_with_whether(clause, first) or (stocked and counts)


def _is_one_row(clause: ColumnClause, named: Mention) -> bool:
    column = clause.columns[named.slot]
    return column.unique and named.kind in column.takes


def opens_with_whether(clause: ColumnClause, name: int) -> bool:
    """ "Is Ann in" is about her, and "is there" or "do you have" asks for rows."""
    words = (at for at in range(name - 1, -1, -1) if clause.has(at, cues.WHETHER, cues.LITTLE, cues.OPENER))
    padding = (ARTICLE, cues.IN, cues.OF)
    opener = next((at for at in words if clause.has(at, cues.WHETHER) or not clause.has(at, *padding)), -1)
    earlier = any(
        clause.has(at, cues.NOUN, cues.OPENER, cues.WHICH) or clause.roles(at) for at in range(opener)
    )
    return clause.has(opener, cues.WHETHER) and not earlier


def _is_condition(clause: ColumnClause, position: int, slot: str, role: str) -> bool:
    column = clause.columns[slot]
    if column.type == "flag":
        return role in (*NAMING, NONE, SOME)
    before = clause.beside(position, -1)
    having = clause.has(before, cues.WITH, cues.LACKING, NOT) or clause.has(position + 1, cues.FREE_OF)
    is_undone = role == VERB and column.type == "calendar" and clause.has(before, NOT)  # "have not gone out"
    is_named = role in NAMING or is_undone
    return role in (NONE, SOME) or (column.optional and is_named and having and not clause.named_rows())


def _is_reversed_flag(clause: ColumnClause, position: int, slot: str, role: str) -> bool:
    denied = clause.has(clause.beside(position, -1), cues.LACKING, NOT) or clause.has(
        position + 1, cues.FREE_OF
    )
    return clause.columns[slot].type == "flag" and (role == NONE or denied)


def _can_be_lacking(clause: ColumnClause, mention: Mention | None) -> bool:
    if mention is None:
        return False
    column = clause.columns[mention.slot]
    return mention.kind == SOME or column.joint or (column.type == "name" and not column.names_row)


def _deniers(clause: ColumnClause, mention: Mention) -> list[int]:
    """Where its "not" may stand. "I don't have a car, so near the station" denies no station."""
    leading = islice(clause.leading(mention.position), MAX_DENIAL)
    near = list(takewhile(lambda place: not clause.has(place, UNKNOWN), leading))
    if clause.columns[mention.slot].type != "calendar" or any(clause.has(at, cues.WISH) for at in near):
        return near
    # Nor does "I'm not doing anything on Friday" deny Friday.
    return list(takewhile(lambda place: not clause.has(place, cues.OPENER), near))


def _is_denied(clause: ColumnClause, mention: Mention) -> bool:
    position = mention.position
    places = [
        place for place in _deniers(clause, mention) if clause.has(place, NOT) and place not in clause.used
    ]
    lackable = _can_be_lacking(clause, mention)
    # At the start, "no" is as likely to be an answer.
    places += [position - 1] if clause.has(position - 1, cues.LACKING) and (lackable or position > 1) else []
    places += [position + 1] if clause.has(position + 1, cues.FREE_OF) and lackable else []
    clause.used.update(places[:1])
    column = clause.columns[mention.slot]
    has_one_value = column.type == "name" and not column.joint and not column.prose and mention.kind != SOME
    mention.after_no = has_one_value and places == [0] and clause.has(0, cues.LACKING)
    return bool(places)


def _continues(clause: ColumnClause, previous: Mention, mention: Mention, joiner: str | None) -> bool:
    """ "Not red or blue" denies both, and "not red and under ten" only the first."""
    between = range(previous.position + 1, mention.position)
    bare = not any(clause.has(place, FILLER) and not clause.has(place, cues.IN) for place in between)
    alike = previous.slot == mention.slot and mention.relation == "is"
    return bare and (joiner == OR or (alike and (joiner == AND or not between)))
