"""A clause while its words are being given to columns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.spec import ASK, LIKE, MARKER, NAME, ColumnSlot
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, NOT, OR, RELATION, Mention
from callframe.slu.semantics.patterns import ARTICLE, MAX_GAP

NAMING = (NAME, LIKE)


class ColumnClause:
    def __init__(
        self,
        spans: Sequence[Span],
        columns: Mapping[str, ColumnSlot],
        harmless: frozenset[str],
        everyday: frozenset[str],
    ) -> None:
        self.everyday = everyday
        self.spans, self.columns, self._harmless = spans, columns, harmless
        self.mentions: list[Mention] = []
        self.used: set[int] = set()
        self.withheld: set[int] = set()  # numbers that no column may take
        self.bounds: set[int] = set()  # where "or more" ends a value, and joins nothing
        self.valued: dict[int, Mention] = {}  # by position, the values and the conditions
        self._roles = [
            {slot: role for slot, item in columns.items() if (role := span.meanings.get(item.words or ""))}
            for span in spans
        ]
        for position in range(len(spans)):
            if self.has(position, cues.SLOWER) and not self._speaks_of_rows(position):
                self._roles[position] = {}  # it is said of the voice

    def _speaks_of_rows(self, besides: int) -> bool:
        signs = [cues.NOUN, cues.ONE, cues.WHICH, cues.THOSE, cues.OPENER, RELATION]
        signs += [name for column in self.columns.values() for name in column.takes]
        return any(
            self.has(at, *signs) or self.roles(at, NAME, LIKE, ASK)
            for at in range(len(self.spans))
            if at != besides
        )

    def meaning(self, position: int, concept: str) -> Any:
        return self.spans[position].meanings.get(concept) if 0 <= position < len(self.spans) else None

    def has(self, position: int, *concepts: str) -> bool:
        return any(self.meaning(position, concept) is not None for concept in concepts)

    def roles(self, position: int, *wanted: str) -> dict[str, str]:
        """The columns that these words speak of, with how. Words that became a value speak of none."""
        if not 0 <= position < len(self.spans) or position in self.valued:
            return {}
        return {slot: role for slot, role in self._roles[position].items() if not wanted or role in wanted}

    def free(self) -> Iterator[int]:
        return (position for position in range(len(self.spans)) if position not in self.used)

    def beside(self, position: int, step: int, skipping: Collection[str] = (ARTICLE,)) -> int:
        """The next position in this direction, past spans that are only these concepts."""
        position += step
        while self.has(position, *skipping) and position not in self.valued and not self.roles(position):
            position += step
        return position

    def leading(self, position: int) -> Iterator[int]:
        """The positions that lead up to this one, nearest first, as far back as nothing else intervenes."""
        for place in range(position - 1, max(position - MAX_GAP, -1), -1):
            passable = self.roles(place) or self.has(
                place, RELATION, NOT, cues.DEGREE, UNKNOWN, *self._harmless
            )
            if place in self.valued or not passable:
                return
            yield place

    def joiner(self, position: int) -> tuple[Mention | None, str | None]:
        """The value before this position, and the conjunction between the two."""
        between = list(self.leading(position))
        previous = self.valued.get(position - len(between) - 1)
        found = (
            name
            for name in (OR, AND)
            for place in between
            if self.has(place, name) and place not in self.bounds
        )
        return previous, next(found, None) if previous else None

    def support(self, slot: str, position: int) -> float:
        """How much the rest of the clause speaks of this column, for choosing between look-alikes."""
        near = range(max(position - MAX_GAP, 0), min(position + MAX_GAP, len(self.spans)))
        # In "tomorrow, and return it on Friday", "return" is for the later value.
        values = [place for place in near if self.has(place, *self.columns[slot].takes)]
        near = range(near.start, position) if position in values[:-1] else near
        return sum(
            (0.1 if place in self.used else 0.25) / len(roles) / (1 + abs(place - position) / 10)
            for place in near
            if place != position and (roles := self.roles(place)).get(slot) not in (None, MARKER, ASK)
        )

    def claim(self, position: int, slot: str, kind: str, value: Any, why: str) -> Mention:
        words = " ".join(self.spans[position].words)
        mention = Mention(slot, kind, value, position, words, why)
        self.mentions.append(mention)
        self.used.add(position)
        if slot in self.columns:
            self.valued.setdefault(position, mention)
        return mention

    def claim_all(self, places: Sequence[int], slot: str, kind: str, value: Any, why: str) -> Mention:
        """One value that several spans make up."""
        mention = self.claim(places[-1], slot, kind, value, why)
        mention.words = " ".join(self.spans[at].text for at in places)
        self.used.update(places)
        return mention

    @property
    def speaks_of_hours(self) -> bool:
        """The dialog ranks rows by those, and not SQL."""
        return any(self.columns[slot].opening for at in self.free() for slot in self.roles(at))

    def named_rows(self) -> list[Mention]:
        return [
            item for item in self.valued.values() if self.columns[item.slot].names_row and not item.negated
        ]
