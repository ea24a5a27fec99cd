"""The line's own reading of a sentence, as a label for a person to correct."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from callframe.domain.files import read_spec
from callframe.errors import CallframeError
from callframe.learn.data.alignment import Alignment, join_clitics
from callframe.learn.training.augmentation import FILE_NAME, TagRules
from callframe.slu.parser import Parse, Parser
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import ANY, UNKNOWN, fills_of
from callframe.slu.tagging.tagger import BEGIN, INSIDE, OUTSIDE, TaggedSpan, spans_of, word_places

MAX_CHARACTERS_READ = 1000  # aligning words is quadratic, and a page waits; any later words start unmarked


@dataclass(frozen=True)
class SlotMark:
    """Some of a sentence's space-separated words, and what they are."""

    start: int
    end: int
    slot: str  # or the tag, where no slot has it
    tag: str | None = None  # None leaves the choice among the slot's tags to the words


@dataclass(frozen=True)
class SuggestedLabel:
    intents: list[str]
    marks: list[SlotMark]
    ranked: list[str]  # all the classifier's intents, the likeliest first


class LabelSuggester:
    def __init__(self, parser: Parser) -> None:
        self._parser, self._lexicon = parser, parser.lexicon
        slots = parser.rules.slots
        self.slots = {name: slot for name, slot in slots.items() if not slot.is_signal and not slot.intent}
        self._slot_of_tag = parser.rules.slot_of_tag

    def suggest(self, text: str, state: DialogState, rejected: bool = False) -> SuggestedLabel:
        """The frames name the intent where keywords chose one and the line took it up."""
        text = text[:MAX_CHARACTERS_READ].strip()
        words = self._lexicon.words(join_clitics(text))
        parse = self._parser.parse(words, state)
        scores = self._parser.models.intents.scores(self._lexicon.tokens(parse.spans))
        ranked = sorted(scores, key=lambda intent: -scores[intent])
        slots = self._parser.rules.slots
        named = [
            next(filter(None, (slots[fill.slot].intent for fill in frame.fills)), frame.intent)
            for frame in parse.frames
        ]
        intents = [] if rejected else list(dict.fromkeys(filter(None, named)))
        spans = Alignment(text, self._lexicon).written_spans(self._filled(parse))
        marks = [SlotMark(span.start, span.end, span.label) for span in spans]
        return SuggestedLabel(intents or ranked[:1], marks, ranked)

    def marks(self, tags: Sequence[str]) -> list[SlotMark]:
        return [
            SlotMark(span.start, span.end, self._slot_of_tag.get(span.label, span.label), span.label)
            for span in spans_of(tags)
        ]

    def tags(self, text: str, marks: Sequence[SlotMark]) -> tuple[str, ...]:
        words = text.split()
        tags = [OUTSIDE] * len(words)
        for mark in marks:
            if not 0 <= mark.start < mark.end <= len(words) or set(tags[mark.start : mark.end]) != {OUTSIDE}:
                raise CallframeError("slots must lie within the transcript, and not overlap")
            tag = mark.tag or self._tag(mark.slot, " ".join(words[mark.start : mark.end]))
            tags[mark.start : mark.end] = [BEGIN + tag] + [INSIDE + tag] * (mark.end - mark.start - 1)
        return tuple(tags)

    def _tag(self, slot: str, words: str) -> str:
        """Of those that feed the slot, the one whose kind the words are. A slot with none is its own tag."""
        choices = self.slots[slot].tags if slot in self.slots else []
        if len(choices) < 2:
            return next(iter(choices), slot)
        spans = self._lexicon.spans(self._lexicon.words(words))
        for concept in (concept for span in spans for concept in span.meanings):
            for tag in choices:
                kind = tag.rpartition(".")[2]
                if concept == self._entity_of_kind.get(kind, kind.partition("_")[0]):
                    return tag
        return choices[0]

    @cached_property
    def _entity_of_kind(self) -> dict[str, str]:
        groups = read_spec(self._lexicon.folder.spoken_files(FILE_NAME), TagRules).names
        return {kind: entity for group in groups for kind, entity in group.items()}

    def _filled(self, parse: Parse) -> list[TaggedSpan]:
        """Fills keep their words but not their place, so each takes the first such words that are free."""
        free: list[str | None] = list(parse.words)
        for place in word_places(parse.edited_out):
            free[place] = None
        given = [(fill.slot, fill.words) for fill in fills_of(parse.frames) if fill.value != ANY]
        given += [
            (problem.slot, problem.words)
            for frame in parse.frames
            for problem in frame.problems
            if problem.reason != UNKNOWN
        ]
        spans = []
        for slot, words in dict.fromkeys(item for item in given if item[0] in self.slots):
            for start, end in _runs(words.split(), free):
                spans.append(TaggedSpan(slot, start, end))
                free[start:end] = [None] * (end - start)
        return sorted(spans, key=lambda span: span.start)


def _runs(wanted: list[str], words: list[str | None]) -> Iterator[tuple[int, int]]:
    """Where the words stand, in as few pieces as may be: a date may be said in two places."""
    while wanted:
        start, length = 0, 0
        for place in (place for place, word in enumerate(words) if word == wanted[0]):
            pairs = enumerate(zip(wanted, [*words[place : place + len(wanted)], None], strict=False))
            same = next((count for count, (one, other) in pairs if one != other), len(wanted))
            start, length = (place, same) if same > length else (start, length)
        if length:
            yield start, start + length
        wanted = wanted[length or 1 :]
