"""Whether the line's reading of a sentence agrees with its label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from callframe.domain.spans import Words
from callframe.learn.data.alignment import Alignment, join_clitics
from callframe.learn.data.commands import with_commands
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.samples import IntentNames
from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim, claims_of
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import BEYOND, UNKNOWN, Frame, SlotValue, ValueProblem, fills_of
from callframe.slu.tagging.tagger import spans_of


class Judgement(IntEnum):
    MISREAD = 0  # and the line would not notice
    QUERIED = 1  # the line asks, or refuses
    UNDERSTOOD = 2


@dataclass(frozen=True)
class LabelledValue:
    """Some words, and the slot that they are for."""

    slot: str | None  # None for a tag that no slot takes
    words: Words

    def matches(self, other: "LabelledValue") -> bool:
        return self.slot == other.slot and not set(self.words).isdisjoint(other.words)


@dataclass(frozen=True)
class LabelledCase:
    """A labelled sentence, with what the line should make of it."""

    line: LabelledLine
    words: Words  # normalised
    dialog_state: DialogState
    tasks: frozenset[str]  # empty for an answer or call control, which continue any task
    unservable: bool
    values: tuple[LabelledValue, ...] | None  # None if it has no tags
    meant: Words | None  # its paraphrase, if the line understands that and the label agrees


@dataclass(frozen=True)
class JudgedReading:
    case: LabelledCase
    frames: tuple[Frame, ...]
    outcome: Judgement

    @property
    def is_right(self) -> bool:
        """As far as its label can tell."""
        return self.outcome == Judgement.UNDERSTOOD

    @property
    def unknown_names(self) -> list[str]:
        """A label may give one its slot, and the line still cannot answer."""
        problems = () if self.case.unservable else (item for frame in self.frames for item in frame.problems)
        return [problem.words for problem in problems if problem.reason == UNKNOWN]

    @property
    def is_understood(self) -> bool:
        return self.is_right and not self.unknown_names


class Judge:
    def __init__(self, parser: Parser) -> None:
        self.parser, self._rules = parser, parser.rules
        self._names = IntentNames(parser.lexicon)
        self._served = {*self._rules.cases, *(slot.intent for slot in self._rules.slots.values())}

    def cases(self, lines: Sequence[LabelledLine]) -> list[LabelledCase]:
        lines = with_commands(self.parser, lines)
        found = (self._case(line) for line in lines if line.intents is not None or line.paraphrase)
        return [case for case in found if case and case.words]

    def read(self, case: LabelledCase, words: Words) -> JudgedReading:
        frames = self.frames(case, words)
        return JudgedReading(case, frames, self.outcome(case, frames))

    def frames(self, case: LabelledCase, words: Words) -> tuple[Frame, ...]:
        return self.parser.parse(words, case.dialog_state).frames

    def claims(self, case: LabelledCase, frames: Sequence[Frame]) -> frozenset[ConceptClaim]:
        return claims_of(frames, self._rules.task(case.dialog_state))

    def outcome(self, case: LabelledCase, frames: Sequence[Frame]) -> Judgement:
        doubted = self.is_refused(frames) or any(frame.leftovers for frame in frames)
        if case.meant:
            right = self.claims(case, frames) == self.claims(case, self.frames(case, case.meant))
        elif case.unservable:
            right = self.is_refused(frames) or (doubted and bool(case.tasks))
        else:
            right = not doubted and self.has_intents(case, frames) and not self.misplaced(case, frames)
        return Judgement.UNDERSTOOD if right else Judgement.QUERIED if doubted else Judgement.MISREAD

    def is_refused(self, frames: Sequence[Frame]) -> bool:
        slots = {fill.slot for fill in fills_of(frames)}
        return BEYOND in slots or not (slots or any(frame.intent or frame.problems for frame in frames))

    def has_intents(self, case: LabelledCase, frames: Sequence[Frame]) -> bool:
        """A fragment may be labelled as such, as the task that it continues, or as the default one."""
        if not case.tasks:
            named = any(frame.intent for frame in frames)
            return self.is_refused(frames) if case.unservable else not named or any(f.fills for f in frames)
        if self.is_refused(frames):
            return False
        default = self._rules.spec.default
        return any(
            set(self._rules.intents(frames, task)) == case.tasks for task in (default, case.dialog_state.task)
        )

    def wanted_values(self, case: LabelledCase, frames: Sequence[Frame]) -> list[LabelledValue]:
        """Tags for a slot that the request's frame lacks are another scheme's, and say nothing here."""
        intents = [*case.tasks, *(frame.intent for frame in frames), case.dialog_state.task]
        frame = next((name for name in intents if name in self._rules.cases), self._rules.spec.default)
        slots = {rule.slot for rule in self._rules.cases[frame]}
        return [value for value in case.values or () if value.slot in slots]

    def misplaced(self, case: LabelledCase, frames: Sequence[Frame]) -> list[LabelledValue]:
        found = values_of(frames)
        return [value for value in self.wanted_values(case, frames) if not any(map(value.matches, found))]

    def _case(self, line: LabelledLine) -> LabelledCase | None:
        lexicon, state = self.parser.lexicon, line.dialog_state
        labels = self._names.intents(line.intents) if line.intents is not None else frozenset[str]()
        tasks = labels & self._served
        unservable = bool(labels - self._served - set(self._names.no_task[1:]))
        words = lexicon.words(join_clitics(line.text))
        case = LabelledCase(line, words, state, tasks, unservable, self._values(line), None)
        if line.paraphrase:
            meant = lexicon.words(line.paraphrase)
            frames = self.frames(case, meant)
            agrees = line.intents is None or self.has_intents(case, frames)
            if agrees and LEFTOVER not in self.claims(case, frames) and not self.is_refused(frames):
                return replace(case, unservable=False, meant=meant)
        return case if line.intents is not None else None

    def _values(self, line: LabelledLine) -> tuple[LabelledValue, ...] | None:
        if not line.tags:
            return None
        text = Alignment(line.text, self.parser.lexicon)
        return tuple(
            LabelledValue(self._rules.slot_of_tag.get(span.label), text.words[span.start : span.end])
            for span in spans_of(text.normalised_tags(line.tags))
        )


def values_of(frames: Sequence[Frame]) -> list[LabelledValue]:
    """A name that the database lacks is in its slot too."""
    given: list[SlotValue | ValueProblem] = [*fills_of(frames)]
    given += [problem for frame in frames for problem in frame.problems]
    return [LabelledValue(item.slot, tuple(item.words.split())) for item in given]
