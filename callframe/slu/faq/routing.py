"""Decides whether a turn is for the FAQ or for the rest of the line, by which explains its words better."""

from collections.abc import Sequence

from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.faq.entries import FaqEntry, FaqMatch
from callframe.slu.faq.matcher import FaqMatcher, FaqScores
from callframe.slu.parser import Parser
from callframe.slu.semantics.frames import BEYOND, Reading, SlotValue

CONTROL = ("command", "answer", "pick")  # the signals that steer a call
CLEAR_WIN = 0.1  # by which the FAQ must beat the line's own sentences, for a turn that the line can read
NARROW_LOSS = 0.08  # by which it may trail them, for a turn with words that the line cannot
MAX_VALUES_TRIED = 4


class FaqRouter:
    def __init__(self, matcher: FaqMatcher, parser: Parser) -> None:
        self.matcher = matcher  # it is replaced whole when wordings are added
        self._parser = parser
        self._is_alone = all(slot.is_signal for slot in parser.rules.slots.values())

    def route(
        self,
        hypotheses: Sequence[Hypothesis],
        reading: Reading,
        expected: str | None,
        offered: Sequence[FaqEntry],
        refused: Sequence[FaqEntry],
    ) -> FaqMatch | None:
        """None if the turn is the line's. The first of `offered` is what the last reply offered."""
        if not reading.text.replace(UNKNOWN_WORD, "").strip():
            return None
        slots, matcher = self._parser.rules.slots, self.matcher
        values = [fill for fill in reading.fills if not slots[fill.slot].is_signal]
        control = {fill.slot: fill.value for fill in reading.fills if fill.slot in CONTROL}
        if self._is_alone:  # there are no rows to point at
            control.pop("pick", None)
        is_read = not self._has_strange_words(reading)
        answer = control.get("answer") if offered and control.get("command") in (None, "thanks") else None
        refused = (*refused, offered[0]) if answer == "no" else tuple(refused)
        scores = matcher.match(hypotheses, refused)
        asks_anew = scores.is_close and not is_read
        if (
            answer == "yes"
            and not values
            and not (asks_anew and scores.entries[0].answer != offered[0].answer)
        ):
            return FaqMatch(tuple(offered[:1]), sure=True)
        if answer == "no" and not values and not asks_anew:
            return FaqMatch(tuple(offered[1:]), refused=refused)
        if not scores.entries:
            return FaqMatch(()) if self._is_alone and not is_read and not control else None
        is_reply = any(fill.slot == expected for fill in values)
        if (control or is_reply) and self._is_bare(reading, expected):
            return None
        if scores.is_exact:
            return FaqMatch(scores.entries, scores.is_clear)
        if is_read and "command" in control:
            return None
        lead, leaves_out = scores.best - scores.line, self._leaves_out(matcher, scores, reading, values)
        if is_reply or "command" in control or (is_read and (values or control)):
            is_faq = scores.is_close and lead >= CLEAR_WIN and not leaves_out
        elif is_read:
            is_faq = lead >= 0
        else:
            has_request = not self._is_alone and any(
                one.slot not in (*CONTROL, BEYOND) for one in reading.fills
            )
            is_faq = lead >= -NARROW_LOSS and (scores.is_close or not has_request)
            # The line's own sentences are no rivals where it makes nothing at all of the turn.
            is_faq |= scores.is_close and not reading.fills and not any(one.intent for one in reading.frames)
        sure = scores.is_clear and not leaves_out and lead >= 0
        return FaqMatch(scores.entries, sure) if is_faq else None

    def _has_strange_words(self, reading: Reading) -> bool:
        """Words that the line has no use for, or can only guess at."""
        if any(frame.leftovers or frame.problems for frame in reading.frames):
            return True
        used = {word for fill in reading.fills for word in fill.words.split()}
        spans = self._parser.lexicon.spans(self._parser.words(reading.text))
        unknown = any(not span.meanings and not used.issuperset(span.words) for span in spans)
        return unknown or any(fill.slot == BEYOND or fill.standing == "guess" for fill in reading.fills)

    def _is_bare(self, reading: Reading, expected: str | None) -> bool:
        """It is a command or a reply to the line's question, with at most a word beside it."""
        used = {
            word for one in reading.fills if one.slot in (*CONTROL, expected) for word in one.words.split()
        }
        return sum(word not in used for word in self._parser.words(reading.text)) <= 1

    def _leaves_out(
        self, matcher: FaqMatcher, scores: FaqScores, reading: Reading, values: Sequence[SlotValue]
    ) -> bool:
        """The caller gave a value that the entry is not about: it matches better without those words."""
        if not values:
            return False
        words, entry = self._parser.words(reading.text), scores.entries[0]
        whole = matcher.score(" ".join(words), entry)
        said = list(dict.fromkeys(fill.words for fill in values))[:MAX_VALUES_TRIED]
        rests = (" ".join(word for word in words if word not in value.split()) for value in said)
        return any(matcher.score(rest, entry) > whole for rest in rests)
