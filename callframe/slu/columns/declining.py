"""Questions in a table's own words that its cells do not answer. A part must not pass for the whole."""

from callframe.slu.columns import cues
from callframe.slu.columns.clause import NAMING, ColumnClause
from callframe.slu.columns.spec import ASK, OVER, PRICE, SOME, UNDER
from callframe.slu.semantics.frames import BEYOND
from callframe.slu.semantics.mentions import AND, RELATION
from callframe.slu.semantics.patterns import ARTICLE


def decline_comparisons(clause: ColumnClause) -> None:
    """Of one column with another, or with its own average: "below their reorder level"."""
    for position in clause.free():
        columns = [clause.columns[slot] for slot in clause.roles(position, *NAMING, SOME)]
        is_figure = any(one.type in ("number", "calendar") and not one.opening for one in columns)
        lead = clause.beside(position, -1, (ARTICLE,))
        is_compared = clause.has(lead, RELATION, cues.THAN) or (
            clause.roles(lead, UNDER, OVER) and clause.spans[lead].words[1:]  # "cheaper than"
        )
        if (is_figure or clause.has(position, cues.TOTAL)) and is_compared and lead not in clause.used:
            degrees = (
                at for at in range(lead) if clause.has(at, cues.DEGREE) or clause.roles(at, UNDER, OVER)
            )
            decline(clause, next(degrees, lead), position)
        other = clause.beside(position + 1, 1)
        is_pair = clause.has(position + 1, AND) and clause.roles(other, *NAMING)
        if is_figure and is_pair and clause.has(lead, cues.BETWEEN) and not clause.valued:
            decline(clause, max(lead - 1, 0), other)  # "the difference between standard and deluxe"


def decline_prices_of_flags(clause: ColumnClause) -> None:
    """A column says whether there is delivery. "How much is delivery" is not about the prices of its rows."""

    def is_price(at: int, *roles: str) -> bool:
        return any(PRICE in clause.columns[slot].takes for slot in clause.roles(at, *roles))

    for position in clause.free():
        types = {clause.columns[slot].type for slot in clause.roles(position, *NAMING)}
        after, before = position + 1, clause.beside(position, -1, (ARTICLE, cues.WHETHER, cues.IN))
        is_alone = after == len(clause.spans) or clause.has(after, cues.IN, cues.ON) or is_price(after)
        is_asked = (is_price(before, ASK, *NAMING) and before < position - 1) or is_price(after, *NAMING)
        if types == {"flag"} and is_alone and is_asked and not clause.has(position - 1, cues.WITH):
            decline(
                clause, min(position, before) if is_price(before) else position, position + is_price(after)
            )


def decline_unanswered(clause: ColumnClause) -> None:
    """Of a named row, a "when" or a "how long" that no column took. Its other fields are no answer."""
    first = clause.beside(-1, 1, (AND,))
    is_question = clause.has(first, cues.WHEN, cues.WHERE, cues.HOW, cues.HOW_MUCH)
    named = clause.named_rows()
    if is_question and first not in clause.used and named and len(named) == len(clause.mentions):
        has_adjective = clause.has(first, cues.HOW) and not clause.has(first + 1, cues.WHETHER)
        decline(clause, first, first + has_adjective)


def decline(clause: ColumnClause, first: int, last: int) -> None:
    places = range(first, last + 1)
    clause.claim_all(places, BEYOND, BEYOND, " ".join(clause.spans[at].text for at in places), "declined")
