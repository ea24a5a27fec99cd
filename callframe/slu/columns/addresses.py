"""House numbers and streets. "At 500 State Street" is no time, and an unlisted street no other condition."""

from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.spec import FIGURES
from callframe.slu.semantics.frames import UNKNOWN

MAX_STREET_WORDS = 3  # before "street"


def bind_addresses(clause: ColumnClause) -> None:
    for slot, column in ((slot, column) for slot, column in clause.columns.items() if column.streets):
        for position in clause.free():
            is_listed = clause.has(position, str(column.parts)) and not clause.has(position, *column.takes)
            if is_listed and not clause.has(position + 1, cues.STREET):
                _bind_numbered(clause, slot, position)
            elif clause.has(position, cues.STREET):
                _bind_unlisted(clause, slot, position)


def _bind_numbered(clause: ColumnClause, slot: str, position: int) -> None:
    """No row has this number, or the span would hold it. The rest of the street is offered."""
    parts, first = str(clause.columns[slot].parts), _start_of_number(clause, position)
    if first < position and len(clause.spans[position].words) > 1 and not clause.roles(position):
        street = clause.meaning(position, parts)
        clause.claim_all(range(first, position + 1), slot, parts, street, "house number").standing = "guess"


def _bind_unlisted(clause: ColumnClause, slot: str, position: int) -> None:
    first = position
    while position - first < MAX_STREET_WORDS and _may_name_street(clause, first - 1):
        first -= 1
    start = _start_of_number(clause, first)
    is_led_to = start < first or clause.has(first - 1, cues.ON, cues.IN)
    if first < position and is_led_to and not clause.roles(position + 1).get(slot):
        clause.claim_all(
            range(start, position + 1), slot, UNKNOWN, clause.spans[first].text, "unknown street"
        )


def _may_name_street(clause: ColumnClause, position: int) -> bool:
    names = [
        name for one in clause.columns.values() if one.type == "name" for name in (*one.takes, one.parts)
    ]
    is_word = clause.has(position, UNKNOWN, *filter(None, names))
    return is_word and position not in clause.used and not clause.has(position, cues.LITTLE, cues.NOUN)


def _start_of_number(clause: ColumnClause, position: int) -> int:
    """The grammars take "at thirty four oh one" for a time, or for several numbers."""
    while position - 1 not in clause.used and (
        clause.has(position - 1, *FIGURES) or _is_bare_time(clause, position - 1)
    ):
        position -= 1
    return position


def _is_bare_time(clause: ColumnClause, position: int) -> bool:
    time = clause.meaning(position, "time") or {}
    return time.get("relation") == "at" and not time.keys() & {"half", "period"}
