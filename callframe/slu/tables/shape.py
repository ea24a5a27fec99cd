"""What a clause shows before any table is tried: its nouns, its pronoun, and whose rows it asks for."""

from collections.abc import Sequence

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.spec import (
    ASK,
    NAME,
    VERB,
)
from callframe.slu.semantics.mentions import AND
from callframe.slu.semantics.patterns import ARTICLE
from callframe.slu.tables.in_hand import InHand
from callframe.slu.tables.spec import (
    DOES,
    GOODS,
    HOLDER,
    IT,
    POINTER,
    THERE,
    THEY,
)
from callframe.slu.tables.views import TableSchema


class ClauseShape:
    def __init__(self, schema: TableSchema, spans: Sequence[Span], held: InHand) -> None:
        self.schema, self.spans, self.nouns = schema, spans, schema.nouns_in(spans)
        self.held, self.known = held.table if held.table in schema.tables else None, held.slots
        self.pronoun = self._find_pronoun()
        self.head = next((at for at in self.nouns if self._is_head(at)), None)  # the noun for the rows wanted
        self.heads = self._asked_by_who() if self.head is None else [self.nouns[self.head]]
        if (
            self.held
            and self.has(0, cues.WHICH)
            and self.has(1, cues.THOSE, cues.ONE)
            and 2 not in self.nouns
        ):
            self.head, self.heads = None, [self.held]  # "which of them sell meat"
        self.tallied, self.goods = self._find_tallied(), self._find_goods()

    def has(self, at: int, *concepts: str) -> bool:
        return 0 <= at < len(self.spans) and not self.spans[at].meanings.keys().isdisjoint(concepts)

    def is_subject(self) -> bool:
        return self.pronoun == 1 and self.has(0, cues.WHETHER) and self.head is None

    def is_fragment(self) -> bool:
        """ "What about Acme" and "no, Acme" go on with the request in hand."""
        asks = (cues.WHICH, cues.CALLED, cues.WHETHER, cues.OPENER)
        return not any(self.has(at, *asks) for at in range(len(self.spans)))

    def _find_pronoun(self) -> int | None:
        """ "They" or "that supplier", unless it follows another question of the same sentence."""
        for at, span in enumerate(self.spans):
            if at and AND in span.meanings:
                break
            exists = span.meanings.get(THEY) == THERE and (
                self.has(at - 1, cues.WHETHER) or self.has(at + 1, cues.WHETHER)
            )
            points = POINTER in span.meanings and (at + 1 in self.nouns or at + 1 == len(self.spans) > 1)
            points |= span.meanings.get(POINTER) == IT and self.has(at - 1, cues.WHETHER)  # "who is that by"
            if points or (THEY in span.meanings and not exists):
                return at
        return None

    def _find_tallied(self) -> str | None:
        """The clinics, in "how many doctors does each clinic have"."""
        counts = any(self.has(at - 1, cues.HOW_MANY) for at in self.nouns)
        each = (at for at in self.nouns if counts and self.has(at - 1, cues.APIECE))
        # "Per supplier country" is not for each supplier.
        return next((self.nouns[at] for at in each if not self._is_field(at + 1)), None)

    def _is_field(self, at: int) -> bool:
        meanings = self.spans[at].meanings if at < len(self.spans) else {}
        return any(role == NAME and concept in self.schema.of_words for concept, role in meanings.items())

    def _is_head(self, at: int) -> bool:
        """Not so in "order 11018", "the seafood category", or the first of "product categories"."""
        table = self.nouns[at]
        is_marker = any(self.schema.names_row_of(span, table) for span in self.spans[max(at - 1, 0) : at + 2])
        parts = self.schema.columns[self.schema.tables[table].named].parts or ""
        is_marker |= self.has(at - 1, parts) and self.has(at - 2, ARTICLE) and self.has(at - 3, HOLDER)
        values = (span for span in self.spans[:at] if self.schema.of_wholes.keys() & span.meanings.keys())
        is_marker |= self.has(at - 1, ARTICLE) and self.has(at - 2, HOLDER) and any(values)  # "yoga at a gym"
        is_pointed = self.pronoun == at - 1 and self.has(at - 1, POINTER) and len(self.nouns) > 1
        return not is_marker and not is_pointed and at + 1 not in self.nouns

    def _asked_by_who(self) -> list[str]:
        """The tables that "who" may ask for. A verb chooses among them."""
        asked = [table for span in self.spans for table in self.schema.speaking_of(span, ASK)]
        doing = {table for span in self.spans for table in self.schema.speaking_of(span, VERB)}
        return [table for table in asked if table in doing] or asked

    def _find_goods(self) -> str | None:
        """ "What do you have" and "something" ask for what is for sale."""
        is_vague = self.has(0, cues.WHICH) and self.has(1, DOES) and self.pronoun is None
        is_wanted = not self.heads and (is_vague or any(GOODS in span.meanings for span in self.spans))
        return next((name for name, spec in self.schema.tables.items() if spec.goods and is_wanted), None)
