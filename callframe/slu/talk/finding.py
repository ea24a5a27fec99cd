"""Judges each stretch of a turn that has words which fit no slot, by where it stands and what it means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propcache.api import cached_property

from callframe.domain.folder import SHIPPED
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.masking import digit_counts
from callframe.slu.talk.meaning import load_meanings
from callframe.slu.talk.phrases import TalkPhrases, talk_files
from callframe.slu.talk.placement import Placement
from callframe.slu.talk.segments import SaidWords, punctuated, segments

ASIDE, COMPLAINT, STORY = KINDS = ("aside", "complaint", "story")
COURTESY, PADDING = "courtesy", "padding"
MILD_COMMANDS = frozenset({"repeat", "slower", "hold_on"})  # obeying one by mistake costs nothing
UNSURE = "unsure"  # it is not quoted back, and the line still says that it missed something
# How likely it must be that a clause is talk, for each form of clause.
FOR_NARRATIVE, FOR_STATEMENT, FOR_ANY, FOR_WISH = 0.6, 0.75, 0.85, 0.95
FOR_UNSURE, FOR_UNSURE_WISH, FOR_NAME = 0.25, 0.5, 0.5
LONG_NUMBER = 4  # digits
MAX_JUDGED = 12  # clauses in a turn; it bounds the work on a ramble


@dataclass(frozen=True)
class Remark:
    """Some talk. Its sets hold positions among the turn's spans."""

    kind: str
    spans: frozenset[int]
    loose: frozenset[int]  # those that fit no slot
    has_values: bool = False


class TalkFinder:
    """Thread-safe. Its patterns and its encoder are loaded by the first turn that needs them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._meanings = load_meanings(lexicon)
        if any(not path.is_relative_to(SHIPPED) for path in talk_files(lexicon.folder)):
            self.load()  # an owner's mistake is reported now, and not in a call

    @cached_property
    def _phrases(self) -> TalkPhrases:
        lexicon = self._lexicon
        return TalkPhrases(lexicon.folder, lexicon.words, list(map(lexicon.words_in_names, lexicon.names)))

    def load(self) -> None:
        _ = self._phrases
        if self._meanings:
            self._meanings.load()

    def is_wish(self, words: Sequence[str]) -> bool:
        return bool(self._phrases.find("wishes", words))

    def remarks(self, text: str, spans: Sequence[Span], placement: Placement) -> list[Remark]:
        said = SaidWords(spans)
        remarks = list(self._small_words(said, placement))
        loose = placement.loose.difference(*(remark.spans for remark in remarks))
        parts = list(segments(said, punctuated(text, said, self._lexicon.words), placement, self._phrases))
        conditions = {found.start for found in self._phrases.find("conditions", said.words)}
        kinds: dict[range, str | None] = {}
        judged = 0
        for part in parts:
            words, own = said.words[part.start : part.stop], said.spans_in(part)
            if conditions.isdisjoint(part) and self._may_be_talk(words):
                kinds[part] = next((kind for kind in KINDS if self._phrases.find(kind, words)), None)
                if not kinds[part] and own & loose and words[1:] and (judged := judged + 1) <= MAX_JUDGED:
                    commands = any(MILD_COMMANDS & spans[at].meanings.keys() for at in own)
                    kinds[part] = self._kind(words, own, placement, commands)
        edges = {
            edge for part, kind in kinds.items() if kind == ASIDE for edge in (part.start - 1, part.stop)
        }
        for part, kind in kinds.items():
            is_lone = len(part) == 1 and part.start in edges and said.spans_in(part) <= loose
            if kind := kind or (ASIDE if is_lone and self._is_name(said.words[part.start]) else None):
                remarks.append(self._remark(kind, said.spans_in(part), spans, placement))
        return remarks

    def _remark(self, kind: str, own: set[int], spans: Sequence[Span], placement: Placement) -> Remark:
        talk = frozenset(at for at in own if MILD_COMMANDS.isdisjoint(spans[at].meanings))
        values = [spans[at] for at in talk & placement.values]
        if kind == ASIDE:  # its "stop" and its "dinner" are for someone else
            values = [span for span in values if span.meanings.keys() & self._lexicon.entities]
        return Remark(kind, talk, talk & placement.loose, bool(values))

    def _may_be_talk(self, words: Sequence[str]) -> bool:
        """Words that were not heard may be anything, and digits may be a card's."""
        return UNKNOWN_WORD not in words and sum(digit_counts(words, self._lexicon)) < LONG_NUMBER

    def _small_words(self, said: SaidWords, placement: Placement) -> Iterator[Remark]:
        excused: set[int] = set()
        with_cues = placement.loose | placement.column_cues
        for kind, section, idle in (
            (COURTESY, "courtesies", with_cues),
            (PADDING, "idioms", with_cues),
            (PADDING, "padding", placement.loose),
        ):
            for found in self._phrases.find(section, said.words):
                if own := frozenset(said.spans_in(found) & idle - excused):
                    excused |= own
                    yield Remark(kind, own, own)

    def _kind(self, words: Sequence[str], own: set[int], placement: Placement, commands: bool) -> str | None:
        """For a clause that no written phrase decides. None unless it is talk."""
        has_values = not own.isdisjoint(placement.values)
        on_topic = any(topic.start in own for topic in placement.topics)
        if commands and not has_values and not on_topic:
            return PADDING
        states, narrates, wishes = (
            bool(self._phrases.find(section, words)) for section in ("statements", "narratives", "wishes")
        )
        asks = (has_values and on_topic) or ((has_values or on_topic) and (wishes or not states))
        if asks or not self._meanings:
            return None
        chances = self._meanings.of(" ".join(words))
        chance = sum(chances.get(kind, 0) for kind in KINDS)
        is_plain = states and not (wishes or has_values or on_topic)
        if is_plain:
            talk, unsure = FOR_NARRATIVE if narrates else FOR_STATEMENT, FOR_UNSURE
        else:
            talk, unsure = FOR_WISH if wishes else FOR_ANY, FOR_ANY
            if states and not (has_values or on_topic):
                unsure = FOR_UNSURE_WISH
        if chance >= talk:
            return max(KINDS, key=lambda kind: chances.get(kind, 0))
        return UNSURE if chance >= unsure else None

    def _is_name(self, word: str) -> bool:
        """For a lone word beside an aside."""
        return not self._meanings or 1 - self._meanings.of(word).get("wanted", 0) >= FOR_NAME
