"""What the lines of an order come to."""

from collections.abc import Sequence

from callframe.tables.deriving.facets import FIGURES
from callframe.tables.deriving.plan import TablePlan
from callframe.tables.deriving.relation_words import RelationsFile, is_named


def line_totals(plan: TablePlan, words: RelationsFile) -> list[float | None] | None:
    """Each row's total, or else price times quantity, less the discount. None without such columns."""

    def figures(pattern: str) -> tuple[list[float | None], str | None] | None:
        found = [at for at, one in enumerate(plan.columns) if is_named(pattern, one.label)]
        if len(found) != 1 or plan.columns[found[0]].kind not in FIGURES:
            return None
        cells = (values[found[0]] for _, values in plan.rows)
        return [cell if isinstance(cell, int | float) else None for cell in cells], plan.columns[
            found[0]
        ].unit

    if stated := figures(words.line_total):
        return stated[0]
    prices, quantities, discounts = map(figures, (words.price, words.quantity, words.discount))
    has_discount = any(
        is_named(words.discount, one) for one in (*plan.left_out, *(one.label for one in plan.columns))
    )
    if not prices or not quantities or (has_discount and not discounts):
        return None
    shares = (
        [(cell or 0) / (100 if discounts[1] == "percent" else 1) for cell in discounts[0]]
        if discounts
        else []
    )
    if not all(0 <= share < 1 for share in shares):
        return None  # a sum of money and a percentage look alike
    return [
        None if price is None or quantity is None else price * quantity * (1 - share)
        for price, quantity, share in zip(
            prices[0], quantities[0], shares or [0.0] * len(plan.rows), strict=True
        )
    ]


def summed(totals: Sequence[float | None], parents: Sequence[int | None], count: int) -> list[str]:
    """A cell for each parent. It is empty if the parent has no lines, or one whose total is not known."""
    lines: list[list[float | None]] = [[] for _ in range(count)]
    for total, parent in zip(totals, parents, strict=True):
        if parent is not None:
            lines[parent].append(total)
    return [f"{sum(filter(None, own)):.2f}" if own and None not in own else "" for own in lines]
