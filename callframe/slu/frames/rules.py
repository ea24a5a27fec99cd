"""`frames.yaml`: the slots, the case frames, and the ranked rules that choose a frame."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from callframe.domain.dictionary import everyday_words
from callframe.domain.files import KeyPath, Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.domain.spans import Value
from callframe.slu.columns.spec import QUESTION_SLOTS, ColumnSlot
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import UNKNOWN, Frame
from callframe.slu.semantics.patterns import Pattern, PatternPart, parse_pattern
from callframe.slu.semantics.slots import Slot
from callframe.slu.slot_types import RESOLVERS
from callframe.slu.tables.spec import TableSpec
from callframe.slu.tables.views import TableSchema


class FrameSpec(Spec):
    cases: list[str] = []
    harmless: list[str] = []
    weak: list[str] = []  # concepts that are no value where their words may be harmless ones
    without: list[str] = []  # slots whose cases it leaves out
    items: str | None = None  # its slot of the type `items`
    sticky: bool = False  # only a keyword enters it, and it keeps every turn that its cases explain


class FramesFile(Spec):
    slots: dict[str, Slot] = {}
    columns: dict[str, ColumnSlot] = {}  # slots of the default frame that need no cases
    tables: dict[str, TableSpec] = {}  # where the columns are of several
    groups: dict[str, list[str]] = {}
    barriers: dict[str, list[str]] = {}
    subframes: dict[str, list[str]] = {}
    cases: dict[str, list[dict[str, str]]] = {}
    frames: dict[str, FrameSpec] = {}
    infer: list[dict[str, list[str]]] = []
    default: str  # the frame of a first sentence that has no keyword
    always: list[str] = []  # cases of every frame, tried last
    harmless: list[str] = []
    form_words: list[str] = []  # concepts that count only in a sticky frame
    topical: list[str] = []  # patterns that show a turn to be about the domain's subject
    dangling: list[str] = []  # concepts that cannot end a finished sentence
    unedited: list[str] = []  # concepts of which no part is ever taken for a slip of the tongue
    respell: list[str] = []  # kinds of names whose words are put right, and confirmed, when they are mistyped
    new_frame_on: list[str] = []  # when all of these slots are given again, a second request has begun


@dataclass(frozen=True)
class Case:
    slot: str
    pattern: Pattern
    constant: Value | None  # the value, in place of the head's


@dataclass(frozen=True)
class Inference:
    intent: str
    patterns: tuple[Pattern, ...]  # all must fit; the first one's position counts

    @property
    def text(self) -> str:
        return " & ".join(pattern.text for pattern in self.patterns)


class FrameRules:
    """The file, checked against the grammars' concepts and with its patterns parsed."""

    def __init__(self, folder: Folder, concepts: Collection[str]) -> None:
        self._paths = folder.shared_files("frames.yaml")
        self.spec = spec = read_spec(self._paths, FramesFile)
        for name, slot in spec.slots.items():
            if slot.type not in RESOLVERS:
                problem = f"slots.{name}.type: {slot.type!r} is none of {', '.join(RESOLVERS)}"
                raise mistake(self._paths, ["slots", name, "type"], problem)
        unwritten: dict[str, Slot] = (
            {**spec.columns, **dict.fromkeys(QUESTION_SLOTS, Slot())} if spec.columns else {}
        )
        self.slots = spec.slots | unwritten
        self.schema = TableSchema(spec.tables, spec.columns) if spec.tables else None
        self.everyday = everyday_words(folder.language) if spec.columns else frozenset()
        tagged = {tag: name for name, slot in self.slots.items() for tag in slot.tags}
        self.slot_of_tag = {name: name for name in self.slots} | tagged
        self._concepts = {*concepts, *spec.subframes, *(f"@{slot}" for slot in spec.slots), UNKNOWN}
        for name, column in spec.columns.items():
            self._require(column.concepts, self._concepts, "concept", ["columns", name])
        self.subframes = [
            (name, self._pattern(text, ["subframes", name, index]))
            for name, texts in spec.subframes.items()
            for index, text in enumerate(texts)
        ]
        lists = {name: self._cases(name) for name in spec.cases}
        self._require([spec.default], spec.frames, "frame", ["default"])
        self._require(spec.always, lists, "list of cases", ["always"])
        self._require(spec.new_frame_on, spec.slots, "slot", ["new_frame_on"])
        self.dangling = self._members(spec.dangling, ["dangling"])
        self.unedited = self._members(spec.unedited, ["unedited"])
        harmless = self._members(spec.harmless, ["harmless"])
        self.cases: dict[str, list[Case]] = {}
        self.harmless: dict[str, frozenset[str]] = {}
        for intent, frame in spec.frames.items():
            self._require(frame.cases, lists, "list of cases", ["frames", intent, "cases"])
            self._require(frame.without, spec.slots, "slot", ["frames", intent, "without"])
            cases = (case for name in frame.cases + spec.always for case in lists[name])
            self.cases[intent] = [case for case in cases if case.slot not in frame.without]
            if frame.items:
                self._require([frame.items], spec.slots, "slot", ["frames", intent, "items"])
                self.cases[intent].append(
                    Case(frame.items, Pattern(frame.items, PatternPart(), (), ()), None)
                )
            self._members(frame.weak, ["frames", intent, "weak"])
            self.harmless[intent] = harmless | self._members(frame.harmless, ["frames", intent, "harmless"])
        # A case that never matches still says that the frame has the slot.
        self.cases[spec.default] += [
            Case(slot, Pattern(slot, PatternPart(), (), ()), None) for slot in unwritten
        ]
        self.topical = [self._pattern(text, ["topical", index]) for index, text in enumerate(spec.topical)]
        self.ranks = [self._inferences(rank) for rank in range(len(spec.infer))]

    @property
    def form_words(self) -> frozenset[str]:
        """Without those that some other frame has a use for."""
        plain = [intent for intent in self.spec.frames if not self.is_sticky(intent)]
        patterns = [case.pattern for intent in plain for case in self.cases[intent]]
        patterns += [
            part for rank in self.ranks for one in rank if one.intent in plain for part in one.patterns
        ]
        used = {concept for pattern in patterns for concept in pattern.concepts}
        used |= self._members([name for intent in plain for name in self.spec.frames[intent].harmless], [])
        has_forms = len(plain) < len(self.spec.frames)
        return self._members(self.spec.form_words, ["form_words"]) - used if has_forms else frozenset()

    def intents(self, frames: Sequence[Frame], task: str | None) -> list[str]:
        """What the frames ask for. A fragment that gives a value asks for `task`."""
        intents = []
        for frame in frames:
            slots = [self.slots[fill.slot] for fill in frame.fills]
            implied = task if any(not slot.is_signal for slot in slots) else None
            intents.append(next((slot.intent for slot in slots if slot.intent), frame.intent or implied))
        return [intent for intent in dict.fromkeys(intents) if intent]

    def task(self, state: DialogState) -> str:
        """The intent that a fragment continues."""
        return state.task or self.spec.default

    def is_sticky(self, intent: str | None) -> bool:
        return intent in self.spec.frames and self.spec.frames[intent].sticky

    def is_signal(self, slot: str | None) -> bool:
        """False too for a name that is no slot's."""
        return slot in self.slots and self.slots[slot].is_signal

    def _members(self, names: list[str], keys: KeyPath) -> frozenset[str]:
        concepts = [concept for name in names for concept in self.spec.groups.get(name, [name])]
        self._require(concepts, self._concepts, "concept", keys)
        return frozenset(concepts)

    def _cases(self, name: str) -> list[Case]:
        cases = []
        for index, entry in enumerate(self.spec.cases[name]):
            keys: KeyPath = ["cases", name, index]
            self._require(entry, self.slots, "slot", keys)
            for slot, line in entry.items():
                text, _, constant = line.partition(" = ")
                value = int(constant) if constant.isdecimal() else constant.strip() or None
                cases.append(Case(slot, self._pattern(text, keys), value))
        return cases

    def _inferences(self, rank: int) -> list[Inference]:
        inferences = []
        for intent, texts in self.spec.infer[rank].items():
            self._require([intent], self.spec.frames, "frame", ["infer", rank, intent])
            for index, text in enumerate(texts):
                patterns = (self._pattern(part, ["infer", rank, intent, index]) for part in text.split("&"))
                inferences.append(Inference(intent, tuple(patterns)))
        return inferences

    def _pattern(self, text: str, keys: KeyPath) -> Pattern:
        try:
            pattern = parse_pattern(text.strip(), self.spec.groups, self.spec.barriers)
        except ValueError as error:
            raise mistake(self._paths, keys, str(error)) from error
        self._require(sorted(pattern.concepts), self._concepts, "concept", keys)
        return pattern

    def _require(self, names: Collection[str], known: Collection[str], what: str, keys: KeyPath) -> None:
        for name in names:
            if name not in known:
                raise mistake(self._paths, keys, f"there is no {what} named {name!r}")
