"""How callers ask a shop: "two candles" needs at least two, and a sofa is one by its tag or by its name."""

from dataclasses import replace

from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.conditions import opens_with_whether
from callframe.slu.columns.spec import AMOUNT, ASK, EITHER, PURPOSE, STOCK, TAGS
from callframe.slu.semantics.mentions import RELATION
from callframe.slu.semantics.patterns import ARTICLE


def bind_quantities(clause: ColumnClause) -> None:
    """A number of things is no price. Where no column says how many there are, the line must ask."""
    stock = next((slot for slot, column in clause.columns.items() if column.holds == STOCK), None)
    for position in clause.free():
        amount, relation = clause.meaning(position, AMOUNT) or {}, clause.meaning(position - 1, RELATION)
        is_name = _is_a_name(clause, position, in_prose=False)  # any description may hold a "two"
        if amount.keys() != {"value"} or clause.has(position, cues.ONE) or is_name:
            continue
        place = clause.beside(position, 1, (cues.OF, ARTICLE))
        partitive = clause.has(position + 1, cues.OF, cues.THOSE)
        is_thing = _is_a_name(clause, place) or clause.has(place, cues.NOUN, cues.THOSE)
        is_thing = is_thing or (partitive and clause.has(position + 2, ARTICLE))
        before = clause.beside(position, -1, (RELATION, cues.OF))  # as in "a rating of at least four"
        measured = clause.roles(before).keys() - {stock} and not clause.roles(before, ASK)
        measured = measured or any(clause.roles(place, *NAMING).keys() - {stock})
        if not is_thing or measured or relation not in (None, "at_least", "over" if partitive else None):
            continue
        if stock and amount["value"]:
            clause.claim(position, stock, "number", amount["value"], "quantity").relation = (
                relation or "at_least"
            )
            clause.used.update([position - 1] if relation else [])
        elif partitive:
            clause.withheld.add(position)


def _is_a_name(clause: ColumnClause, position: int, in_prose: bool = True) -> bool:
    columns = clause.columns.values()
    named = (one for one in columns if one.names_row or (one.is_sort and (in_prose or not one.prose)))
    return any(
        clause.has(position, *column.takes, (column.parts or "") * (in_prose or column.names_row))
        for column in named
    )


def bind_tags(clause: ColumnClause) -> None:
    slot, parts = next(
        ((slot, column.parts) for slot, column in clause.columns.items() if column.names_row), ("", None)
    )
    for position, tag in list(clause.valued.items()):
        is_purpose = (
            clause.has(position - 2, cues.IN)
            and clause.has(position - 1, ARTICLE)
            and position - 3 in clause.valued
        )
        if is_purpose and clause.columns[tag.slot].holds == TAGS:
            tag.standing = PURPOSE
        if (
            not parts
            or clause.columns[tag.slot].holds != TAGS
            or tag.negated
            or not clause.has(position, parts)
        ):
            continue
        as_name = replace(tag, slot=slot, kind=parts, value=clause.meaning(position, parts))
        slots = [other.slot for other in clause.mentions]
        following = (item for item in clause.named_rows() if clause.joiner(item.position)[0] is tag)
        joined = [(item, clause.joiner(item.position)[1]) for item in following]
        previous, joiner = clause.joiner(position)
        joined += [(as_name, joiner)] if previous in clause.named_rows() else []
        # The word is of a name in "the clay pot", and in "a sofa, but not the grey one".
        goes_on = clause.valued.get(position - 1) in clause.named_rows()
        is_excluding = any(other.slot == slot and other.negated for other in clause.mentions)
        if listed := [(item, joiner) for item, joiner in joined if joiner]:  # "a candle and the grey sofa"
            listed[0][0].joined_by = listed[0][1]
            clause.mentions[clause.mentions.index(tag)] = clause.valued[position] = as_name
        elif is_excluding or (goes_on and not opens_with_whether(clause, position - 1)):
            clause.mentions[clause.mentions.index(tag)] = clause.valued[position] = as_name
        elif slots.count(tag.slot) == 1 and slot not in slots and EITHER not in slots:
            clause.mentions += [
                as_name,
                replace(tag, slot=EITHER, kind=EITHER, value={"slots": [slot, tag.slot]}),
            ]
