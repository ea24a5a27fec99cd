"""Whether a call found out what its card asked for."""

from collections.abc import Mapping, Sequence
from typing import Any

from callframe.db.studies.studies import Card

Record = Mapping[str, Any]


def check_call(card: Card, records: Sequence[Record]) -> bool | None:
    """None if only a person can tell, since a wizard replied in words of their own."""
    heard = [record for record in records if (record.get("wizard") or {}).get("mode") != "reply"]
    if any(_achieves(card, record) for record in heard):
        return True
    return False if len(heard) == len(records) else None


def _achieves(card: Card, record: Record) -> bool:
    """An answer to the card's request, or to any request whose rows all fit the card."""
    rows, state = record["rows"], record["state"]
    if record["act"] != "answer" or not rows or card.column not in rows[0]:
        return False
    if state.get("task") not in card.intents or not _covers(record["slots"], card.follow_up):
        return False
    return _covers(state, card.slots) or (
        record["row_count"] == len(rows)
        and all(str(row.get(card.column)) in card.rows for row in rows)
        and _covers(state, {slot: card.slots[slot] for slot in card.asked})
    )


def _covers(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return all(_covers(given, part) for part in wanted)
    if isinstance(given, list):
        return any(_covers(part, wanted) for part in given)
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(_covers(given.get(key), part) for key, part in wanted.items())
    return bool(given == wanted)
