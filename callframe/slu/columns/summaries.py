"""Questions about many rows at once: a sum, an average, and which day or make has the most."""

from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.questions import ENDS
from callframe.slu.columns.spec import (
    APIECE,
    ASK,
    AVERAGE,
    COUNT,
    COUNTED,
    LEAST,
    MARKER,
    MOST,
    NONE,
    OVER,
    PRICE,
    RANGE,
    SOME,
    STOCK,
    SUM,
    SUMMARY,
    TOP,
    UNDER,
    ColumnSlot,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import NOT, OR, RELATION
from callframe.slu.semantics.patterns import ARTICLE, FILLER, MAX_GAP

TOGETHER, WORTH = "together", "worth"  # values of the cue, besides SUM and AVERAGE

Found = tuple[int, str]  # a word's position, and what it speaks of


def bind_summary(clause: ColumnClause) -> None:
    totals = [at for at in clause.free() if _is_total(clause, at)]
    total = min(totals, key=lambda at: clause.meaning(at, cues.TOTAL) == TOGETHER, default=None)
    said = None if total is None else clause.meaning(total, cues.TOTAL)
    best = next((at for at in clause.free() if _end(clause, at)), None)
    group = _each(clause) if best is None else _which(clause, said == AVERAGE)
    period = next((at for at in clause.free() if clause.has(at, cues.PERIOD)), None)
    if period is not None and (
        dates := [slot for slot, one in clause.columns.items() if one.type == "calendar"]
    ):
        is_wanted = best is not None or not clause.roles(period, ASK)
        group = (period, max(dates, key=lambda slot: clause.support(slot, period))) if is_wanted else None
    end = None if best is None else _end(clause, best)
    if not group and (compared := _compared(clause)):
        ends = ((at, ENDS.get(_comparative(clause, at) or _end(clause, at) or "")) for at in clause.free())
        place, way = next(((at, way) for at, way in ends if way), (None, None))
        counts = [at for at in clause.free() if clause.has(at, cues.HOW_MANY)]
        if said == AVERAGE or counts[1:] or (place is not None and _leads_to_rows(clause, place)):
            best, end, group = place, way, compared
    if best is not None and not group:
        if (
            not clause.speaks_of_hours
            and (each := _each(clause))
            and all(item.slot != TOP for item in clause.mentions)
        ):
            clause.claim(each[0] - 1, TOP, APIECE, each[1], "the best of each")
        return
    counting = next((at for at in clause.free() if clause.has(at, cues.HOW_MANY)), None)
    measure = _measure(clause, best if best is not None else total if total is not None else counting, group)
    figure = _figure(clause, said, measure and measure[1], best, counting, bool(group))
    if not figure:
        return
    summary = figure | ({"by": group[1]} if group else {}) | ({} if best is None else {"end": end})
    if group and group[0] == period:
        summary[cues.PERIOD] = clause.meaning(period, cues.PERIOD)
    places = [at for at in (total, best, counting, group and group[0]) if at is not None]
    measured = [at for at in clause.free() if not clause.roles(at).keys().isdisjoint(figure.values())]
    clause.claim(places[0], COUNTED, SUMMARY, summary, "summary")
    clause.used.update(places, measured, (at for at in clause.free() if clause.has(at, cues.TOTAL)))


def _is_total(clause: ColumnClause, position: int) -> bool:
    """Not so "above average", nor a column that is called "total"."""
    before = clause.beside(position, -1)
    compared = (
        clause.has(before, RELATION)
        or clause.meaning(before, cues.DEGREE) in (UNDER, OVER)
        or clause.roles(before, UNDER, OVER)
    )
    if clause.meaning(position, cues.TOTAL) == RANGE:
        return _asks_for_range(clause, position)
    of_several = clause.has(position + 1, cues.OF) and any(
        clause.has(position + step, cues.SEVERAL) for step in range(2, MAX_GAP + 1)
    )
    is_column = clause.roles(position, *NAMING) and not of_several  # unlike "the total of all the orders"
    return clause.has(position, cues.TOTAL) and not compared and not is_column


def _asks_for_range(clause: ColumnClause, position: int) -> bool:
    """Not so "in my price range"."""
    is_question = any(clause.has(at, cues.WHICH) for at in range(position))
    is_measured = bool(clause.roles(position - 1, *NAMING)) or clause.has(position + 1, cues.OF)
    is_given = any(clause.columns[item.slot].type == "number" for item in clause.valued.values())
    return is_question and is_measured and not is_given and not clause.has(position - 3, cues.IN)


def _end(clause: ColumnClause, position: int) -> str | None:
    said = [*clause.roles(position).values(), clause.meaning(position, cues.DEGREE)]
    return next((end for end in said if end in (LEAST, MOST)), None)


def _comparative(clause: ColumnClause, position: int) -> str | None:
    said = [*clause.roles(position).values(), clause.meaning(position, cues.DEGREE)]
    return next((end for end in said if end in (UNDER, OVER)), None)


def _compared(clause: ColumnClause) -> Found | None:
    """The column of "which has more classes, Monday or Friday"."""
    for position, item in clause.valued.items():
        previous, joiner = clause.joiner(position)
        column = clause.columns[item.slot]
        if (
            previous
            and previous.slot == item.slot
            and (joiner == OR or clause.has(position - 1, cues.HOW_MANY))
            and _groups(column)
            and not column.names_row
        ):
            return position, item.slot
    return None


def _groups(column: ColumnSlot) -> bool:
    is_name = column.type == "name" and bool(column.takes) and not column.prose
    return not column.opening and (is_name or column.type in ("weekday", "calendar", "time"))


def _grouping(clause: ColumnClause, position: int, *roles: str) -> Found | None:
    slots = [slot for role in roles for slot in clause.roles(position, role) if _groups(clause.columns[slot])]
    return (position, slots[0]) if slots and position not in clause.used else None


def _each(clause: ColumnClause) -> Found | None:
    """The day of "how many on each day"."""
    places = (at + 1 for at in clause.free() if clause.has(at, cues.APIECE))
    return next(filter(None, (_grouping(clause, at, *NAMING) for at in places)), None)


def _which(clause: ColumnClause, by_name: bool) -> Found | None:
    """The day of "which day has the most", and the teacher of "who teaches the most"."""
    names = [slot for slot, column in clause.columns.items() if column.names_row and not column.unique]
    for position in clause.free():
        if clause.has(position, cues.WHICH):
            if by_name and names and clause.has(position + 1, cues.NOUN):
                return position, names[0]
            if found := _grouping(clause, position + 1, *NAMING):
                return found
        is_ranked = _end(clause, position - 1) or (
            clause.has(position + 1, cues.WITH) and _end(clause, clause.beside(position + 1, 1))
        )  # "the cheapest day", "the day with the most"
        if found := _grouping(clause, position, *(NAMING if is_ranked else (ASK,))):
            return found
    return None


def _measure(clause: ColumnClause, anchor: int | None, group: Found | None) -> Found | None:
    """The number column that is spoken of most plainly, and of those the nearest."""
    found = [
        ((role == ASK, role not in (*NAMING, *ENDS), abs(at - anchor - 0.5)), at, slot)
        for at in clause.free()
        for slot, role in clause.roles(at).items()
        if anchor is not None and clause.columns[slot].type == "number" and role not in (MARKER, NONE)
        if not (group and at == group[0]) and not clause.has(at - 1, NOT)
    ]
    return min(found, key=lambda one: one[0])[1:] if found else None


def _figure(
    clause: ColumnClause,
    said: str | None,
    slot: str | None,
    best: int | None,
    counting: int | None,
    grouped: bool,
) -> dict[str, str] | None:
    stock = next((name for name, column in clause.columns.items() if column.holds == STOCK), None)
    prices = [name for name, column in clause.columns.items() if PRICE in column.takes]
    if said in (SUM, TOGETHER) and not slot and counting is None and prices and clause.named_rows()[1:]:
        slot = prices[0]  # "the total for the mug and the lamp"
    if said == WORTH:
        return {"figure": SUM, "of": prices[0], "times": stock} if stock and slot and prices else None
    if said == RANGE:
        return {"figure": RANGE, "of": slot} if slot and not grouped else None
    if said == AVERAGE:
        return {"figure": AVERAGE, "of": slot} if slot else None
    leading = best if best is not None else counting
    of_rows = leading is not None and _leads_to_rows(clause, leading)
    if slot and slot == stock and _adds_up_stock(clause, slot, said, leading, of_rows, grouped):
        return {"figure": SUM, "of": slot}
    if slot and slot != stock and said and not of_rows:
        several = grouped or said == SUM or counting is not None or _is_of_several(clause)
        # "Two mugs and a lamp" do not come to the sum of two prices.
        wanted = any(mention.slot == stock for mention in clause.mentions)
        return {"figure": SUM, "of": slot} if several and not wanted else None
    is_bare = leading is not None and not clause.roles(leading, *ENDS) and slot in (None, stock)
    is_bare = is_bare and not any(clause.has(at, UNKNOWN) for at in clause.free())
    return {"figure": COUNT} if grouped and (of_rows or is_bare) else None


def _leads_to_rows(clause: ColumnClause, position: int) -> bool:
    """As in "the most classes" and "how many yoga classes", and not in "the cheapest class"."""
    place = clause.beside(position, 1, (ARTICLE, cues.OF))
    while place in clause.valued:
        place += 1
    return clause.has(place, cues.NOUN) and not clause.roles(position, *ENDS)


def _adds_up_stock(
    clause: ColumnClause, slot: str, said: str | None, leading: int | None, of_rows: bool, grouped: bool
) -> bool:
    """ "How many scones are left" counts scones, and "how many products are left" counts rows."""
    spoken = any(clause.roles(at, SOME, *NAMING).get(slot) for at in clause.free())
    if any(clause.roles(at, NONE).get(slot) or clause.has(at, NOT) for at in clause.free()):
        return False
    if any(mention.slot == slot for mention in clause.mentions):
        return False
    if said:
        return spoken or (bool(clause.valued) and not of_rows)
    counted = leading is not None and clause.beside(leading, 1, (ARTICLE, FILLER, cues.OF)) in clause.valued
    return spoken and not of_rows and (grouped or (counted and not clause.named_rows()))


def _is_of_several(clause: ColumnClause) -> bool:
    """ "The total fare to Oban" is that of one journey."""
    plural = any(clause.has(at, cues.SEVERAL, cues.EVERY, cues.THOSE) for at in range(len(clause.spans)))
    return plural or any(clause.joiner(position)[1] for position in clause.valued)
