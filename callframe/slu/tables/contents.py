"""A clause may name one row and ask for the rows that it holds."""

from callframe.slu.columns import cues
from callframe.slu.columns.clause import ColumnClause
from callframe.slu.columns.spec import (
    COUNTED,
    EXTREME,
    QUESTION_SLOTS,
    VERB,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.patterns import ARTICLE
from callframe.slu.tables.sales import BUYING, SALES
from callframe.slu.tables.shape import ClauseShape
from callframe.slu.tables.spec import (
    DOES,
    HOLDER,
    POINTER,
    VAGUE,
)


def contents_wanted(shape: ClauseShape, table: str, clause: ColumnClause) -> str | None:
    """ "What is in order 12", "what does she sell" and "any seafood" ask for the rows that it holds."""
    spec = shape.schema.tables[table]
    if any(item.slot in QUESTION_SLOTS and item.slot not in (COUNTED, EXTREME) for item in clause.mentions):
        return None
    is_bought = shape.has(1, DOES) and any(BUYING in span.meanings for span in shape.spans)
    if spec.sales and spec.numbered and shape.head is None and shape.has(0, cues.WHICH) and is_bought:
        return spec.contents  # "what did Acme buy in March"
    named = [item.position for item in clause.named_rows() if item.kind != UNKNOWN]
    at = next(iter(named), shape.pronoun if shape.head is None else shape.head)
    if table in shape.heads and shape.head != at:
        return None
    if spec.sorts and clause.valued and table not in shape.heads:
        is_called = any(shape.has(place, cues.CALLED) for place in range(min(clause.valued)))
        return None if is_called else spec.contents
    if at is None:
        return None
    if named and table not in shape.heads and _is_common_noun(shape, clause, at):
        return spec.contents
    if named and shape.pronoun == len(shape.spans) - 1 and shape.has(shape.pronoun - 1, HOLDER):
        return spec.contents  # "order 12, what is in it"
    nouns = (place for place in shape.nouns if not shape.has(place, HOLDER))
    described = {*nouns, *(item.position for item in clause.mentions if item.slot != COUNTED)}
    earlier = [
        place for place in range(at) if not shape.has(place, ARTICLE, POINTER) and place not in described
    ]
    before = at if shape.has(at, DOES) else max(earlier, default=-1)
    is_vague = any(shape.has(place, VAGUE) for place in range(before))
    if is_vague and shape.has(before, DOES):
        doers = [
            doer for span in shape.spans[at + 1 : at + 2] for doer in shape.schema.speaking_of(span, VERB)
        ]
        doer = table if named or not doers else doers[0]
        return _goods_of(shape, doer, at) or shape.schema.tables[doer].contents
    return spec.contents if shape.has(before, HOLDER) and (is_vague or at != shape.head) else None


def _is_common_noun(shape: ClauseShape, clause: ColumnClause, at: int) -> bool:
    """ "How many Fords" and "which Ford" ask for cars."""
    name, said = str(clause.valued[at].value).lower(), shape.spans[at].text
    is_inflected = said != name and said.startswith(name) and " " not in said[len(name) :]
    return is_inflected or shape.has(at - 1, cues.WHICH, cues.HOW_MANY)


def _goods_of(shape: ClauseShape, table: str, at: int) -> str | None:
    """ "What has Acme ordered" asks for the products, and not for the orders."""
    tables = shape.schema.tables
    is_bought = tables[table].trades and any(shape.has(place, SALES) for place in range(at, len(shape.spans)))
    return next((name for name in tables[table].relatives if is_bought and tables[name].goods), None)
