"""A frame's cases at work on a clause: markers give each value its slot."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from callframe.domain.spans import Span
from callframe.slu.columns.binding import bind_columns
from callframe.slu.frames.items import QUESTION, read_items
from callframe.slu.frames.rules import Case, FrameRules
from callframe.slu.frames.selection import KIND
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, BOUND, MAYBE_NOT, NOT, OR, RELATION, Mention
from callframe.slu.semantics.patterns import Pattern, is_padding, matches
from callframe.slu.tables.in_hand import NOTHING_IN_HAND, InHand
from callframe.slu.tables.reading import read_tables


class FrameFiller:
    """One pass of a frame's cases over a clause."""

    def __init__(
        self, spans: Sequence[Span], intent: str, rules: FrameRules, held: InHand = NOTHING_IN_HAND
    ) -> None:
        self._held, self.table = held, held.table  # until the clause has chosen its own
        self.spans = list(spans)
        self.mentions: list[Mention] = []
        self.used: set[int] = set()
        self._markers: set[int] = set()
        self._rules = rules
        self._intent = intent

    def fill(self, expected: str | None, tagged: Sequence[tuple[str, int]] = ()) -> None:
        """`expected` is the slot just asked for. `tagged` is the tagger's slots, by word position."""
        bound = self._bind_columns(expected) + self._bind_items(expected)
        present = {concept for span in self.spans for concept in span.meanings}
        cases = [
            case
            for case in self._rules.cases[self._intent]
            if any(concept in present for concept, _ in case.pattern.head.options)
            and self._rules.slots[case.slot].type != "text"
        ]
        for case in cases:
            if case.pattern.marked and not self._answers_instead(case, cases, expected):
                self._apply(case, case.pattern)
        for slot, word in tagged:
            if not self._is_something_else(cases, slot, word):
                self._apply_unmarked(cases, slot, "tagger", word)
        if expected:
            self._apply_unmarked(cases, expected, "expected", None)
        for case in cases:
            if not case.pattern.marked:
                self._apply(case, case.pattern)
        self.mentions.sort(key=lambda mention: mention.position)
        self._attach_modifiers()
        self.mentions += bound

    def leftovers(self) -> list[str]:
        harmless = self._rules.harmless[self._intent]
        return [
            span.text
            for position, span in enumerate(self.spans)
            if position not in self.used and harmless.isdisjoint(span.meanings)
        ]

    def _bind_columns(self, expected: str | None) -> list[Mention]:
        """Columns go first, and the cases see only what they leave."""
        if not self._rules.spec.columns or self._intent != self._rules.spec.default:
            return []
        harmless, everyday = self._rules.harmless[self._intent], self._rules.everyday
        bind = partial(bind_columns, harmless=harmless, everyday=everyday, expected=expected)
        if schema := self._rules.schema:
            reading = read_tables(schema, self.spans, self._held, harmless, bind)
            clause, self.spans, self.table = reading.clause, reading.spans, reading.table
            self.used -= reading.refused  # even if they chose the frame
        else:
            clause = bind(self.spans, self._rules.spec.columns)
        self._use_up(clause.used)
        return sorted(clause.mentions, key=lambda mention: mention.position)

    def _bind_items(self, expected: str | None) -> list[Mention]:
        spec = self._rules.spec
        if not (slot := spec.frames[self._intent].items):
            return []
        mention, used = read_items(self.spans, slot, expected, frozenset(spec.groups.get(QUESTION, ())))
        self._use_up(used)
        return [mention] if mention else []

    def _use_up(self, positions: set[int]) -> None:
        for position in positions:
            self.spans[position] = replace(self.spans[position], meanings={})
        self.used |= positions

    def _answers_instead(self, case: Case, cases: list[Case], expected: str | None) -> bool:
        """ "The second" points at a row, unless a date was asked for."""
        is_bare = case.pattern.only_placed or (case.pattern.is_whole and not self._rules.is_signal(case.slot))
        if not expected or not is_bare or case.constant is not None:
            return False
        heads = [other.pattern.head for other in cases if other.slot == expected and other.constant is None]
        places = [position for position, _, _ in matches(case.pattern, self.spans)]
        return any(head.concept_in(self.spans[place]) for head in heads for place in places)

    def _is_something_else(self, cases: list[Case], slot: str, word: int) -> bool:
        """The tagger chooses a value's role, not its kind: it may never have seen a booking's code."""
        spans = [span for span in self.spans if span.start <= word < span.end]
        bare = (case for case in cases if not case.pattern.marked and case.constant is None)
        kinds = {case.pattern.head.concept_in(span) for case in bare for span in spans} - {None}
        own = {concept for case in cases if case.slot == slot for concept, _ in case.pattern.head.options}
        return bool(kinds) and kinds.isdisjoint(own)

    def _apply_unmarked(self, cases: list[Case], slot: str, why: str, word: int | None) -> None:
        """Lets a slot take a value that has no marker, since something else speaks for it."""
        for case in cases:
            if case.slot == slot and case.constant is None and (word is not None or not self._has(slot)):
                self._apply(case, Pattern(f"{why} {slot}", case.pattern.head, (), ()), word)

    def _apply(self, case: Case, pattern: Pattern, word: int | None = None) -> None:
        for position, concept, markers in matches(pattern, self.spans):
            span = self.spans[position]
            if not self._is_free(position, case.slot) or (
                word is not None and not span.start <= word < span.end
            ):
                continue
            # A day that marks another value is still a day.
            is_marker = position in self._markers and self._rules.slots[case.slot].type != "date"
            if not pattern.marked and (is_marker or self._is_doubtful(case, span, position)):
                continue
            if (concept == UNKNOWN and self._has(case.slot)) or self._gives_way(concept, span):
                continue
            if case.constant == MAYBE_NOT and not any(self.spans[at].end == span.start for at in markers):
                continue  # "no the Delta flight", or a typed "no, Delta"
            self.used.update(markers)
            if not self._rules.slots[case.slot].is_signal:  # a signal's marker may be a value as well
                self._markers.update(markers)
            self._claim(case, pattern, position, concept, self._conjunction_before(position, case.slot))
            self._claim_coordinated(case, pattern, position)

    def _gives_way(self, concept: str, span: Span) -> bool:
        is_weak = concept in self._rules.spec.frames[self._intent].weak
        return is_weak and not self._rules.harmless[self._intent].isdisjoint(span.meanings)

    def _is_doubtful(self, case: Case, span: Span, position: int) -> bool:
        """With no marker, an everyday word is no value, and a filled slot takes no second one."""
        if is_padding(span) and len(self.spans) > 1 and not self._rules.slots[case.slot].is_signal:
            return True
        said_again = any(mention.value in span.meanings.values() for mention in self._of(case.slot))
        taken = self._rules.slots[case.slot].single and self._has(case.slot) and not said_again
        return taken and self._conjunction_before(position, case.slot) is None

    def _claim_coordinated(self, case: Case, pattern: Pattern, position: int) -> None:
        """In "from A or B", B takes the slot of A."""
        while position + 2 < len(self.spans):
            joiner = next((name for name in (OR, AND) if name in self.spans[position + 1].meanings), None)
            position += 2
            concept = case.pattern.head.concept_in(self.spans[position])
            if not joiner or concept in (None, UNKNOWN) or position - 1 in self.used:
                return
            if not self._is_free(position, case.slot):
                return
            self._claim(case, pattern, position, str(concept), joiner)

    def _claim(self, case: Case, pattern: Pattern, position: int, concept: str, joiner: str | None) -> None:
        span = self.spans[position]
        value = span.meanings[concept] if case.constant in (None, NOT, MAYBE_NOT) else case.constant
        kind = span.meanings.get(KIND + concept, concept)
        mention = Mention(case.slot, kind, value, position, " ".join(span.words), pattern.text, joiner)
        mention.guessed, mention.negated = not pattern.marked, case.constant in (NOT, MAYBE_NOT)
        mention.after_no = case.constant == MAYBE_NOT
        self.mentions.append(mention)
        self.spans[position] = replace(span, meanings={**span.meanings, f"@{case.slot}": value})
        self.used.add(position)

    def _is_free(self, position: int, slot: str) -> bool:
        """A span has one slot, except that "tonight" is a date and a time at once."""
        owners = [mention.slot for mention in self.mentions if mention.position == position]
        types = (self._rules.slots[name].type for name in (*owners, slot))
        return not owners or sorted(types) == ["date", "time"]

    def _conjunction_before(self, position: int, slot: str) -> str | None:
        """The conjunction between this position and the slot's last value before it, if there is one."""
        earlier = [mention.position for mention in self._of(slot) if mention.position < position]
        between = self.spans[max(earlier) + 1 : position] if earlier else []
        return next((name for name in (OR, AND) for span in between if name in span.meanings), None)

    def _attach_modifiers(self) -> None:
        """A "not" or an "under" applies to the next value, and "not" also to those joined to it."""
        harmless = self._rules.harmless[self._intent]
        previous: Mention | None = None
        for mention in self.mentions:
            if previous and previous.slot == mention.slot and mention.position - previous.position == 2:
                mention.negated |= previous.negated and mention.joined_by is not None
            for position in range(mention.position - 1, previous.position if previous else -1, -1):
                meanings = self.spans[position].meanings
                if RELATION in meanings and self._rules.slots[mention.slot].type == "number":
                    mention.relation = meanings[RELATION]
                elif NOT in meanings and position not in self.used:
                    mention.negated = True
                elif position not in self.used and harmless.isdisjoint(meanings):
                    break
                else:
                    continue
                self.used.add(position)
            self._attach_trailing_relation(mention)
            previous = mention

    def _attach_trailing_relation(self, mention: Mention) -> None:
        """Reads the bound in "300 dollars or less"."""
        if self._rules.slots[mention.slot].type == "number":
            for position in range(mention.position + 1, len(self.spans)):
                if BOUND in self.spans[position].meanings:
                    mention.relation = self.spans[position].meanings[BOUND]
                    self.used.add(position)
                if position not in self.used or not self._is_free(position, mention.slot):
                    return

    def _of(self, slot: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.slot == slot]

    def _has(self, slot: str) -> bool:
        return bool(self._of(slot))
