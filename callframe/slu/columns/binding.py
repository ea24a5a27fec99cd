"""The steps that read a clause about columns, in their order."""

from collections.abc import Mapping, Sequence

from callframe.domain.spans import Span
from callframe.slu.columns.addresses import bind_addresses
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.conditions import (
    bind_check,
    bind_flags,
    bind_logic,
    bind_now,
    bind_row_comparisons,
)
from callframe.slu.columns.declining import decline_comparisons, decline_prices_of_flags, decline_unanswered
from callframe.slu.columns.goods import bind_quantities, bind_tags
from callframe.slu.columns.questions import bind_count, bind_extremes, bind_fields, bind_top
from callframe.slu.columns.scoring import bind_unknown, bind_values
from callframe.slu.columns.spec import ColumnSlot
from callframe.slu.columns.summaries import bind_summary


def bind_columns(
    spans: Sequence[Span],
    columns: Mapping[str, ColumnSlot],
    harmless: frozenset[str],
    everyday: frozenset[str],
    expected: str | None,
) -> ColumnClause:
    clause = ColumnClause(spans, columns, harmless, everyday)
    bind_addresses(clause)
    bind_top(clause)
    bind_quantities(clause)
    bind_values(clause, expected)
    bind_row_comparisons(clause)
    decline_comparisons(clause)
    decline_prices_of_flags(clause)
    bind_summary(clause)
    bind_extremes(clause)
    bind_now(clause)
    bind_flags(clause)
    bind_logic(clause)
    bind_tags(clause)
    bind_count(clause)
    bind_fields(clause)
    bind_check(clause)
    decline_unanswered(clause)
    bind_unknown(clause)
    return clause
