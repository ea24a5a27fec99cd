"""How callers ask a shop: "two candles" needs at least two, and a sofa is one by its tag or by its name."""

from dataclasses import replace

from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.spec import EITHER


def bind_goods(clause: ColumnClause) -> None:
    names = [(slot, column.parts) for slot, column in clause.columns.items() if column.names_row]
    for position, mention in list(clause.valued.items()):
        holds = clause.columns[mention.slot].holds
        if mention.negated:
            continue
        if holds == "stock" and (mention.kind, mention.relation) == ("number", "is") and mention.value:
            counts = position + 1 in clause.valued or clause.has(position + 1, cues.NOUN)
            mention.relation = "at_least" if counts else "is"
        slots = [other.slot for other in clause.mentions]
        for slot, parts in names if holds == "tags" and slots.count(mention.slot) == 1 else ():
            if parts and slot not in slots and EITHER not in slots and clause.has(position, parts):
                clause.mentions += [
                    replace(mention, slot=slot, kind=parts, value=clause.meaning(position, parts)),
                    replace(mention, slot=EITHER, kind=EITHER, value={"slots": [slot, mention.slot]}),
                ]
