"""Reads a turn again without its talk, and marks a request that is about something else."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Words, words_of
from callframe.domain.text.tokeniser import BREAK
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.frames.rules import FrameRules
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import OVERHEARD, Frame, Frames, fills_of
from callframe.slu.semantics.mentions import NOT
from callframe.slu.talk.finding import COURTESY, PADDING, STORY, UNSURE, Remark, TalkFinder
from callframe.slu.talk.placement import Placement, values_in

STEERING = ("pick", "goal", "change", "shift", "command")  # signals that tie a turn to the call so far


class TalkSeparator:
    def __init__(self, lexicon: Lexicon, rules: FrameRules) -> None:
        self._lexicon, self._rules, self._finder = lexicon, rules, TalkFinder(lexicon)

    def load(self) -> None:
        self._finder.load()

    def frames(
        self,
        text: str,
        words: Words,
        spans: Sequence[Span],
        frames: Frames,
        state: DialogState,
        parse: Callable[[Words], Frames],
    ) -> Frames:
        """`frames` are those of all the words. They stand as they are if every word found its place."""
        if not any(frame.leftovers or frame.problems or frame.fills for frame in frames):
            return frames
        placement = Placement(spans, frames, self._rules)
        if not placement.loose and not placement.column_cues:
            return frames
        if _asks_for_person(spans):
            return tuple(replace(frame, leftovers=(), problems=(), talk=(PADDING,)) for frame in frames)
        remarks = self._finder.remarks(text, spans, placement)
        if not remarks and not placement.loose:
            return frames
        if not placement.values and not placement.topics:  # so words in doubt may be the request itself
            remarks = [remark for remark in remarks if remark.kind != UNSURE]
        kinds = [remark.kind for remark in remarks if remark.kind != COURTESY]
        if remarks:
            breaks_off = frames[-1].unfinished  # a caller who pauses inside some talk has not finished either
            rest = _without(words, spans, {at for remark in remarks for at in remark.spans})
            frames = parse(rest) or (Frame(None),)
            if any(remark.has_values for remark in remarks):
                fuller = _without(words, spans, {at for remark in remarks for at in _idle(remark)})
                if self._adds_values(other := parse(fuller), frames, state):
                    rest, frames, kinds = fuller, other, [*kinds, OVERHEARD]
            frames = (*frames[:-1], replace(frames[-1], unfinished=frames[-1].unfinished or breaks_off))
            spans = self._lexicon.spans(rest)
            placement = Placement(spans, frames, self._rules)
        if self._only_asks_to_hear(spans, frames):
            frames, kinds = tuple(replace(frame, leftovers=()) for frame in frames), [*kinds, PADDING]
        elif UNSURE in kinds:
            frames = (*frames[:-1], replace(frames[-1], leftovers=(*frames[-1].leftovers, UNKNOWN_WORD)))
        unrelated = not placement.topics and self._is_unrelated(spans, frames, kinds, state)
        talk = tuple(dict.fromkeys(kinds))
        return tuple(replace(frame, talk=talk, unrelated=unrelated) for frame in frames)

    def _only_asks_to_hear(self, spans: Sequence[Span], frames: Frames) -> bool:
        """Such a turn starts no search, so the reason that it gives is no condition of one."""
        commands = {fill.value for fill in fills_of(frames) if fill.slot == "command"}
        asks = any(frame.intent or frame.problems for frame in frames) or values_in(frames, self._rules)
        affirmed = words_of(span for span in spans if span.meanings.keys().isdisjoint((NOT, "no")))
        return bool(commands & {"repeat", "slower"}) and not asks and not self._finder.is_wish(affirmed)

    def _adds_values(self, fuller: Frames, frames: Frames, state: DialogState) -> bool:
        """Whether the talk fills a slot that the rest leaves open, with a value that is news."""
        given = values_in(frames, self._rules)
        slots = {fill.slot for fill in given}
        old = [fill.value for fill in (*given, *state.known)]
        return any(
            fill.slot not in slots and fill.value not in old for fill in values_in(fuller, self._rules)
        )

    def _is_unrelated(
        self, spans: Sequence[Span], frames: Frames, kinds: Collection[str], state: DialogState
    ) -> bool:
        """For a turn that does not name the line's subject: whether it only looks like a request."""
        spec, values = self._rules.spec, values_in(frames, self._rules)
        intents = {frame.intent for frame in frames} - {None}
        if not (spec.topical or spec.columns) or not (intents or values):
            return False
        has_leftovers = any(frame.leftovers for frame in frames)
        heard = {fill.slot: fill.value for fill in fills_of(frames)}
        is_wish = self._finder.is_wish(words_of(spans))
        if state.task or spec.columns:  # here a request need not name the subject
            steers = not heard.keys().isdisjoint(STEERING) and not any(frame.problems for frame in frames)
            named = state.task or any(
                self._rules.slots[fill.slot].type in ("name", "flag") for fill in values
            )
            if (values and named) or is_wish or steers:
                return False
            # A day or a number is no sign of the subject, but it takes one more unknown word to outweigh it.
            return has_leftovers and sum(not span.meanings for span in spans) > 1 + bool(values)
        if heard.get("goal") in ("find", "cancel"):
            return False
        # In "my card was stolen, how much did I lose" the talk says what the question is about.
        is_own = not intents or (is_wish and intents == {spec.default})
        return has_leftovers or (STORY in kinds and not is_own)


def _asks_for_person(spans: Sequence[Span]) -> bool:
    """Whom they want and why is for that person to hear. One word, such as "agent", may mean anything."""
    at = next((at for at, span in enumerate(spans) if "agent" in span.meanings and span.words[1:]), None)
    return (
        at is not None
        and all(span.meanings.keys().isdisjoint((NOT, "no")) for span in spans[1:at])
        and NOT not in spans[0].meanings
    )


def _idle(remark: Remark) -> frozenset[int]:
    """Values need the words that mark them."""
    return remark.loose if remark.has_values else remark.spans


def _without(words: Words, spans: Sequence[Span], gone: Collection[int]) -> Words:
    """A break stands for what is taken out, so that the words on either side do not join into one value."""
    places = {place for at in gone for place in range(spans[at].start, spans[at].end)}
    kept = (at for at in range(len(words)) if at not in places or at - 1 not in places)
    return tuple(BREAK if at in places else words[at] for at in kept)
