"""Words of some row's name may be meant as something else. This keeps the better reading of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from callframe.domain.spans import Span, words_of
from callframe.slu.columns import cues
from callframe.slu.columns.spec import ASK, LIKE, NAME, OVER, STANDING, UNDER, ColumnSlot
from callframe.slu.semantics.mentions import OR, RELATION
from callframe.slu.semantics.patterns import ARTICLE

SpanFinder = Callable[[Sequence[str]], list[Span]]


class RowNameReader:
    def __init__(self, columns: Mapping[str, ColumnSlot], everyday: frozenset[str], find: SpanFinder) -> None:
        self._columns, self._everyday, self._find = list(columns.values()), everyday, find
        named = [column for column in self._columns if column.type == "name"]
        self._values = {name for column in named if not column.names_row for name in column.takes}
        self._names = {name for column in named if column.names_row for name in column.takes}
        self._parts = {column.parts for column in named if column.parts}
        self._proper = {
            name
            for column in named
            for name in (column.parts, *(column.takes if column.names_row else ()))
            if column.proper and name
        }
        self._prose = {column.parts for column in named if column.prose and not column.names_row}
        self._name_parts = {column.parts for column in named if column.names_row}
        self._people = {column.parts for column in named if column.person}
        self._streets = {column.parts for column in named if column.streets}
        self._loose = self._parts | self._proper

    def read(self, spans: Sequence[Span]) -> list[Span]:
        if not self._loose:
            return list(spans)
        pieces, position = list(spans), 0
        while position < len(pieces):
            pieces[position:] = self._as_code(pieces[position:]) or pieces[position:]
            is_prose = self._prose.issuperset(pieces[position].meanings)
            if is_prose or not self._is_pointed_at(pieces, position):
                pieces[position:] = self._apart(pieces[position:]) or pieces[position:]
            position += 1
        return [self._weighed(pieces, position) for position in range(len(pieces))]

    def _as_code(self, spans: list[Span]) -> list[Span] | None:
        """ "Near six oh six two five" starts as a time does, and is a zip code."""
        if "time" not in spans[0].meanings or not spans[1:] or spans[1].start != spans[0].end:
            return None
        rest = self._found(words_of(spans)[1:], spans[0].start + 1)
        is_longer = self._is_value(rest[0]) and rest[0].end > spans[0].end
        is_whole = spans[-1].end == rest[-1].end  # no words were edited out
        return [*self._found(spans[0].words[:1], spans[0].start), *rest] if is_longer and is_whole else None

    def _apart(self, spans: list[Span]) -> list[Span] | None:
        """ "Thai restaurant" is a cuisine and the noun for a row, even if a name holds both words."""
        name = spans[0]
        if (
            len(name.words) > 1
            and spans[1:]
            and self._values & name.meanings.keys() & spans[1].meanings.keys()
        ):
            # The "or" of "Portland or Seattle" is not Oregon.
            pieces = [*self._found(name.words[:-1], name.start), *self._found(name.words[-1:], name.end - 1)]
            if len(pieces) == 2 and OR in pieces[1].meanings:
                return pieces + spans[1:]
        if len(name.words) < 2 or not name.meanings or not self._loose.issuperset(name.meanings):
            return None
        words_apart = [self._found([word], name.start + at)[:1] for at, word in enumerate(name.words)]
        if self._prose.issuperset(name.meanings) and all(map(self._is_of_a_name, words_apart)):
            return [piece for (piece,) in words_apart] + spans[1:]  # a description repeats them by chance
        if (
            any(cues.STREET in piece.meanings for piece in words_apart[-1])
            and self._streets & name.meanings.keys()
        ):
            return None
        # Its last words may be the start of something longer.
        reach = 1 + (len(spans) > 1 and spans[1].start == name.end)
        words = words_of(spans[:reach])
        for cut in range(len(name.words) - 1, 0, -1):
            head, tail = self._found(words[:cut], name.start), self._found(words[cut:], name.start + cut)
            pieces = [*(self._apart(head) or head), *(self._apart(tail) or tail)]
            own = [piece for piece in pieces if piece.start < name.end]
            has_value = any(self._is_value(piece) for piece in own)
            is_whole = not self._names.isdisjoint(name.meanings)
            if (has_value or not is_whole) and all(self._is_plain(piece, has_value, name) for piece in own):
                return pieces + spans[reach:]
        return None

    def _found(self, words: Sequence[str], start: int) -> list[Span]:
        return [replace(piece, start=start + piece.start) for piece in self._find(words)]

    def _is_of_a_name(self, found: list[Span]) -> bool:
        return any(not self._name_parts.isdisjoint(span.meanings) or self._is_value(span) for span in found)

    def _is_value(self, span: Span) -> bool:
        return not self._values.isdisjoint(span.meanings)

    def _is_plain(self, piece: Span, beside_value: bool, name: Span) -> bool:
        """Whether it can be read without taking it for a part of the name."""
        if cues.NOUN in piece.meanings or self._is_value(piece):
            return True
        if not self._proper.issuperset(name.meanings):
            return beside_value and self._is_padding(piece)
        in_passing = beside_value and self._names.isdisjoint(name.meanings) and self._is_chance(piece)
        return in_passing or not self._loose.issuperset(piece.meanings)

    def _is_chance(self, span: Span) -> bool:
        """An everyday word that happens to be in a proper name, as "health" is in many a clinic's."""
        is_everyday = len(span.words) == 1 and span.words[0] in self._everyday
        return is_everyday and not self._proper.isdisjoint(span.meanings)

    def _weighed(self, spans: list[Span], position: int) -> Span:
        span = spans[position]
        others = {name: value for name, value in span.meanings.items() if name not in self._proper}
        if len(others) == len(span.meanings) or self._is_value(span):
            return span
        is_taken = cues.NOUN in others or any(column.words in others for column in self._columns)
        if not is_taken and (
            self._is_pointed_at(spans, position) or self._is_beside_its_column(spans, position)
        ):
            return span
        if others and (self._names.isdisjoint(span.meanings) or len(span.words) == 1):
            return replace(span, meanings=others)
        if not self._is_chance(span):
            if not self._people.isdisjoint(span.meanings) and not self._everyday.issuperset(span.words):
                return span
            is_loose = self._parts.issuperset(span.meanings) or self._everyday.issuperset(span.words)
            return replace(span, meanings={**span.meanings, STANDING: "loose"}) if is_loose else span
        before, after = spans[position - 1] if position else span, spans[min(position + 1, len(spans) - 1)]
        is_subject = cues.WHETHER in after.meanings or (
            cues.NOUN in after.meanings and ARTICLE in before.meanings
        )
        if is_subject and not self._names.isdisjoint(span.meanings):  # "the King branch", "King is closed"
            return replace(span, meanings={**span.meanings, STANDING: "loose"})
        if (
            not self._is_chance(before)
            and before.meanings
            and self._name_parts.issuperset({*before.meanings, *span.meanings})
        ):
            return replace(span, meanings={**span.meanings, STANDING: "loose"})  # "the puppet workshop"
        alone = all(self._is_padding(other) for other in spans if other is not span)
        return replace(span, meanings={**span.meanings, STANDING: "guess"} if alone else {})

    def _is_padding(self, span: Span) -> bool:
        return bool(span.meanings.keys() & {cues.FILLER, ARTICLE}) and cues.NOUN not in span.meanings

    def _is_beside_its_column(self, spans: Sequence[Span], position: int) -> bool:
        own = [item.words for item in self._columns if item.parts in spans[position].meanings and item.words]
        near = spans[max(position - 1, 0) : position + 2]
        return any(span.meanings.get(words) in (NAME, LIKE) for span in near for words in own)

    def _is_pointed_at(self, spans: Sequence[Span], position: int) -> bool:
        """The words before it say that a name follows: "called", "the address of", "where is"."""
        before = [span.meanings for span in reversed(spans[:position]) if ARTICLE not in span.meanings][:2]
        if not before or cues.CALLED in before[0]:
            return bool(before)
        if (
            any(before[0].get(column.words or "") in (UNDER, OVER) for column in self._columns)
            and RELATION in before[0]
        ):
            return True  # "cheaper than the garden table"
        if cues.ON in before[0] and not self._streets.isdisjoint(spans[position].meanings):
            return True
        after = [span.meanings for span in spans[position + 1 : position + 2]]
        is_tested = any(column.hours and column.words in one for column in self._columns for one in after)
        if len(before) == 1 or (is_tested and cues.WHETHER in before[0]):
            return cues.WHETHER in before[0]
        is_whole = not self._names.isdisjoint(spans[position].meanings)
        roles = {before[1].get(one.words or "") for one in self._columns if is_whole or not one.is_sort}
        asked = ASK in roles and cues.WHETHER in before[0]
        return asked or (bool(roles & {NAME, LIKE}) and bool(before[0].keys() & {cues.OF, cues.IN}))
