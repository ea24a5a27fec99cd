"""Words that stand for a row of the last answer, or for the row that a named one points to."""

from dataclasses import replace

from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.spec import (
    ASKED,
    ROW,
    SOME,
)
from callframe.slu.semantics.mentions import Mention
from callframe.slu.tables.shape import ClauseShape
from callframe.slu.tables.spec import (
    HOLDER,
    IT,
    OTHERS,
    PICK,
    POINTER,
    REFERS,
    SAME,
    THEY,
)


def bind_siblings(shape: ClauseShape, table: str, clause: ColumnClause) -> bool:
    """In "other books by the author of Iron Crown", the name stands for its author."""
    columns = shape.schema.columns
    links = [item for item in clause.mentions if item.slot == ASKED and columns[item.value].points_to]
    named = [item for item in clause.named_rows() if item.kind in columns[item.slot].takes]
    link = next((item for item in links if item.position in shape.nouns), None)
    is_same = link is not None and shape.has(link.position - 1, SAME)
    if not link or len(named) != 1 or (link.position > named[0].position and not is_same):
        return False
    is_other = any(shape.has(at, OTHERS) for at in range(len(shape.spans)))
    is_wanted = any(at < link.position and noun == table for at, noun in shape.nouns.items())
    if not (is_other or is_wanted or is_same):
        return False
    (name,) = named
    sibling = replace(name, slot=link.value, kind=ROW, value={"kind": name.kind, "name": name.value})
    kept = [item for item in clause.mentions if item is not name and item.value != link.value]
    clause.mentions[:] = [*kept, sibling, *[replace(name, negated=True)] * is_other]
    return True


def bind_pronoun(shape: ClauseShape, table: str, clause: ColumnClause) -> None:
    earlier = [item for item in clause.valued.values() if item.position < (shape.pronoun or 0)]
    is_own = any(item.kind != SOME for item in earlier) and not shape.has(0, cues.WHETHER)
    is_own |= any(item in clause.named_rows() for item in earlier)  # "Ann and her books"
    if (at := shape.pronoun) is not None and not is_own:
        value = shape.spans[at].meanings.get(THEY) or shape.spans[at].meanings[POINTER]
        if link := _link_before(shape, table, clause, at):
            clause.mentions[:] = [item for item in clause.mentions if item.value != link]
            value = link
        is_bare = at + 1 not in shape.nouns and not shape.has(at, cues.THAT_ONE)
        for slot in (REFERS, *[PICK] * (is_bare and value == IT)):
            clause.mentions.append(Mention(slot, slot, value, at, "", "pronoun"))
        if value == THEY and not shape.has(at, cues.THOSE):
            clause.used.add(at)  # as a filler, it would leave "what did he write" a bare "what"


def _link_before(shape: ClauseShape, table: str, clause: ColumnClause, at: int) -> str | None:
    """In "who reports to him" and "what else is in that category", that column is given and not asked."""
    before = clause.beside(at, -1)
    is_given = shape.has(before, HOLDER) and table == shape.held
    for item in clause.mentions:
        if (
            is_given
            and (item.slot, item.position) == (ASKED, at + 1)
            and shape.schema.columns[item.value].points_to
        ):
            return str(item.value)
    asked = (item.value for item in clause.mentions if item.slot == ASKED and item.position == at - 1)
    return next((slot for slot in asked if shape.schema.columns[slot].points_to == table), None)
