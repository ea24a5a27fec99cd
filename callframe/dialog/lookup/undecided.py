"""The rows of a table that an answer leaves out because their cells do not say."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.db.query.builder import Query, QueryBuilder
from callframe.db.query.claims import is_plain, read_claim, related_allergens
from callframe.db.query.evidence import CellEvidence
from callframe.db.query.fetching import FetchedRows
from callframe.db.query.results import QueryResult
from callframe.dialog.lookup.nights import as_nights
from callframe.slu.columns.spec import ASKED, CHECKED, EXTREME, SOME
from callframe.slu.semantics.frames import ANY, SlotValue
from callframe.turn import Row

MAX_ROWS_SEARCHED, MAX_ROWS_READ = 200, 3
LEAST_FIGURE = -(2**53)  # no cell holds less


@dataclass(frozen=True)
class UndecidedRows:
    count: int
    to_read: list[tuple[Row, list[str]]]  # rows, each with the slots to read out as they stand
    any_fit: bool = False  # other rows fit for certain
    is_the_question: bool = False  # the caller asked about these very rows


def find_undecided(
    builder: QueryBuilder,
    fetched: FetchedRows,
    query: Query,
    fills: Sequence[SlotValue],
    found: Sequence[Row],
) -> UndecidedRows | None:
    evidence, columns = builder.evidence, builder.evidence.columns
    # A row with no price may be the cheapest, so a ranking needs its figure as a condition does.
    ranked = (slot for fill in fills if fill.slot == EXTREME for slot in fill.value.values())
    figures = (slot for slot in ranked if slot in columns and columns[slot].type == "number")
    fills = [*fills, *(SlotValue(slot, "number", LEAST_FIGURE, "over") for slot in figures)]
    conditions = [fill for fill in fills if fill.slot in builder.rules.conditions and fill.value != ANY]
    given = [fill for fill in conditions if fill.slot in columns]
    table = builder.rules.lookups[query.lookup].table
    foreign = {slot for slot, column in evidence.column_slots.items() if column.table not in (None, table)}
    named = any(fill.slot not in (*columns, *foreign) and not fill.negated for fill in conditions)
    if not given:
        return _of_fields(evidence, fills, found[0]) if len(found) == 1 and not query.counts else None
    any_fit = bool(found) and bool(found[0]["count"] if query.counts else found[0].get(CHECKED, True))
    # Most descriptions lack any one word, and that is not worth a remark.
    if any(columns[fill.slot].prose and not fill.negated for fill in given) and (any_fit or not named):
        return None
    rows = QueryResult(fetched, builder.undecided(query.lookup, as_nights(fills))).rows
    each_checked = found if len(found) > 1 and CHECKED in found[0] else []
    if (rows and each_checked) or (named and len(rows) == 1 and not any_fit):
        told = each_checked or rows
        slots = [fill.slot for fill in given]
        asked = [fill.value for fill in fills if fill.slot == ASKED and fill.value in columns]
        bearing = [slot for fill in given for slot in evidence.bearing_on(fill)]
        to_tell = [(row, list(dict.fromkeys([*slots, *asked, *filter(row.get, bearing)]))) for row in told]
        if foreign.isdisjoint(slots):
            return UndecidedRows(len(told), to_tell, is_the_question=True)
        return UndecidedRows(len(told), [])
    # A caller who avoids something is not told the names: they could pass for more of the list.
    wanted = [] if any(fill.negated for fill in given) else given
    alike = ((row, [fill.slot for fill in wanted if _is_like(row, fill)]) for row in rows[:MAX_ROWS_SEARCHED])
    to_read = [(row, slots[:1]) for row, slots in alike if slots][:MAX_ROWS_READ]
    return UndecidedRows(len(rows), to_read, any_fit) if rows else None


def _of_fields(evidence: CellEvidence, fills: Sequence[SlotValue], row: Row) -> UndecidedRows | None:
    """Allergens are told with all that the row says of them, or a part would pass for the whole."""
    asked = [fill.value for fill in fills if fill.slot == ASKED]
    lists = evidence.of_allergens.intersection(asked)
    cells = {slot: read_claim(f"{slot} {row[slot]}") for slot in evidence.columns if lists and row.get(slot)}
    warnings = [slot for slot, claim in cells.items() if claim.hedged and claim.allergens]
    if warnings or not all(row.get(slot) and is_plain(row[slot]) for slot in lists):
        return UndecidedRows(1, [(row, list(dict.fromkeys([*asked, *warnings])))], is_the_question=True)
    return None


def _is_like(row: Row, fill: SlotValue) -> bool:
    if fill.kind == SOME or not isinstance(fill.value, str):
        return False
    if fill.value in str(row.get(fill.slot)).split(", "):  # it fits, so the doubt is about another column
        return False
    asked, listed = read_claim(fill.value), read_claim(str(row.get(fill.slot) or ""))
    alike = asked.words <= listed.words or not related_allergens(asked.allergens).isdisjoint(listed.allergens)
    return alike and asked.plain and bool(listed.words) and asked != listed
