"""The one way from speech to a turn, for every line and command. It blocks, so call it from a thread."""

import time
from contextlib import nullcontext
from dataclasses import replace
from datetime import date

from callframe.agent import Agent, Step
from callframe.asr.recogniser import Recogniser
from callframe.audio.presence import has_speech
from callframe.audio.samples import Samples
from callframe.dialog.context.state import Context
from callframe.hearing.budget import TimeBudget
from callframe.hearing.combination import WHISPER, combined
from callframe.hearing.dictation import combined_signs
from callframe.hearing.doubt import LOOK_ALIKE, UNSURE, doubt_of, unvouched_if_clipped
from callframe.hearing.speech import Speech
from callframe.nbest import Hypothesis
from callframe.slu.agreement import DISPUTED
from callframe.slu.masking import MASK, masked
from callframe.turn import Turn
from callframe.util.threads import log_failure


class Listener:
    """It keeps nothing of any call. With no `budget`, there is always time for a second opinion."""

    def __init__(self, agent: Agent, recogniser: Recogniser, budget: TimeBudget | None = None) -> None:
        self._agent, self._recogniser, self._budget = agent, recogniser, budget

    def hear(self, context: Context, samples: Samples, rate: int, today: date | None = None) -> Step:
        """Takes a whole recording as the caller's turn."""
        return self.respond(context, self.recognise(context, samples, rate), today)

    def recognise(self, context: Context, samples: Samples, rate: int) -> Speech:
        if not has_speech(samples, rate):
            return Speech(samples, rate, ())
        expected = self._agent.expectation(context)
        return Speech(samples, rate, self._recogniser.transcribe(samples, rate, expected))

    def respond(self, context: Context, speech: Speech, today: date | None = None) -> Step:
        """The first recogniser's turn stands if it is sure, or if no second opinion can be had."""
        step, why = self.first_answer(context, speech, today)
        return self.reconsider(context, speech, why, today) if why else step

    def first_answer(
        self, context: Context, speech: Speech, today: date | None = None
    ) -> tuple[Step, str | None]:
        """The first recogniser's turn, and why to `reconsider` it, if there is cause and time."""
        agent = self._agent
        after, turn = step = agent.respond(context, speech.hypotheses, today)
        if not self._recogniser.second:
            return step, None
        why = doubt_of(turn, speech, agent.expectation(context), agent.lexicon)
        if why and self._budget and not self._budget.allows(why):
            return (after, replace(turn, opinion={"why": why, "outcome": "skipped"})), None
        return step, why

    def reconsider(self, context: Context, speech: Speech, why: str, today: date | None = None) -> Step:
        budget, seconds = self._budget, len(speech.samples) / speech.rate
        with budget.spending(seconds) if budget else nullcontext(True) as has_time:
            try:
                if has_time:
                    return self._reconsidered(context, speech, today, why)
            except Exception as error:
                log_failure("the second opinion", error)
        after, turn = self._agent.respond(context, speech.hypotheses, today)
        return after, replace(turn, opinion={"why": why, "outcome": "failed" if has_time else "skipped"})

    def _reconsidered(self, context: Context, speech: Speech, today: date | None, why: str) -> Step:
        agent, whisper, started = self._agent, self._recogniser.second, time.perf_counter()
        assert whisper
        expected = agent.expectation(context)
        # A prompt of the known names would talk Whisper into the same mistake.
        prompted, beam = why != LOOK_ALIKE, why not in (UNSURE, LOOK_ALIKE)
        hearing = whisper.hear(speech.samples, speech.rate, expected, prompted=prompted, beam=beam)
        if expected and hearing.dictated:
            hypotheses = combined_signs(speech.hypotheses, hearing.dictated, expected, agent.parser)
        else:
            hypotheses = combined(speech.hypotheses, hearing, expected, whisper, agent.lexicon)
        hypotheses = tuple(unvouched_if_clipped(one, agent.lexicon) for one in hypotheses)
        spent = round(1000 * (time.perf_counter() - started), 2)
        after, turn = agent.respond(context, hypotheses, today)
        said = hearing.transcripts[0].text if hearing.transcripts else ""
        # Whisper alone may have heard a card, or a fact about the caller. A misheard answer is neither.
        is_answer = context.expected in turn.slots and not masked(said, agent.lexicon)
        if said and not turn.masked and not is_answer:
            alone = agent.respond(context, [Hypothesis(said, heard_by=(WHISPER,))], today)
            after, turn = alone if alone[1].masked else (after, turn)
        outcome = "agreed" if _is_agreed(hypotheses[0], turn) else "differed"
        opinion = {"why": why, "outcome": outcome, "said": MASK if turn.masked else said}
        return after, replace(turn, opinion=opinion, timings=turn.timings | {"opinion": spent})


def _is_agreed(best: Hypothesis, turn: Turn) -> bool:
    """On the words, or on what they mean. Only a reading that has a structure was judged for that."""
    was_judged = bool(turn.readings and turn.readings[0]["structure"])
    return len(best.heard_by) > 1 or (was_judged and turn.confidence > DISPUTED)
