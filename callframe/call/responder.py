"""Does the state machine's jobs for the agent. They take milliseconds or more, so they run in a thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from callframe.agent import Agent, Step
from callframe.call.end_of_turn import GHOST_SECONDS, EndOfTurnPolicy
from callframe.call.line import Line, TextInput
from callframe.call.turn_sides import with_reply_of
from callframe.call.turn_taking.actions import AskAgent, RunTransaction
from callframe.call.turn_taking.events import (
    Answered,
    CallSignal,
    KeysEntered,
    ParaphraseRejected,
    Recognised,
)
from callframe.call.turn_taking.history import PendingTurn
from callframe.call.turn_taking.timers import Timeout
from callframe.call.wizard.session import WizardCommand
from callframe.call.wizard.turns import ParaphraseNotUnderstood, ghosted, obeyed
from callframe.db.transactions import StockLookup, StoreErrand, TransactionResult
from callframe.domain.lexicon import Lexicon
from callframe.hearing.listener import Listener
from callframe.hearing.speech import Speech
from callframe.nbest import Hypothesis
from callframe.util.threads import log_failure


class Responder:
    """It keeps nothing of the call: each job brings what it needs."""

    def __init__(
        self,
        agent: Agent,
        listener: Listener,
        line: Line,
        run_transaction: Callable[[StoreErrand], TransactionResult],
        heard: Lexicon | None = None,
    ) -> None:
        """`heard` is the recogniser's lexicon, if that is not the agent's."""
        self._agent, self._line, self._run_transaction = agent, line, run_transaction
        self._listener, self._heard = listener, heard or agent.lexicon

    @cached_property
    def end_of_turn(self) -> EndOfTurnPolicy:
        return EndOfTurnPolicy(self._heard)

    def answer(self, job: AskAgent) -> Answered | ParaphraseRejected:
        try:
            return Answered(self._draft(job))
        except ParaphraseNotUnderstood as error:
            assert isinstance(job.event, WizardCommand)
            return ParaphraseRejected(job.event, str(error))
        except Exception as error:
            if job.event is CallSignal.START or isinstance(job.event, WizardCommand):
                raise  # the caller has said nothing that they could try again
            log_failure("the agent", error)
            return Answered(None)

    def transact(self, job: RunTransaction) -> Answered:
        draft = job.draft
        context, turn = self._agent.settle((draft.context, draft.turn), self._run_transaction)
        return Answered(PendingTurn(context, replace(turn, wizard=draft.turn.wizard), draft.asked_at))

    def _draft(self, job: AskAgent) -> PendingTurn:
        event, (context, last, unheard, held, ghost) = job.event, job.background
        spoken = isinstance(event, Recognised) and event.hypotheses
        step, doubt = self._hear(job, spoken) if spoken else (self._step(job), None)
        if isinstance(step[0].errand, StockLookup):  # it changes nothing, so the turn can still be taken back
            step = self._agent.settle(step, self._run_transaction)
        draft = PendingTurn(*step, job.asked_at)
        if unheard and draft.context.errand == unheard[0].offer:
            draft.context, told = unheard  # nobody can agree to what they have not heard
            draft.turn, draft.early = with_reply_of(draft.turn, told), True
        if held and isinstance(event, WizardCommand):
            return replace(draft, asked_at=held.asked_at, speech=held.speech, silence=held.silence)
        if job.asked_at is None:
            return draft
        if isinstance(event, Recognised) and event.hypotheses:
            draft.time("asr", event.seconds)
            draft.speech, draft.doubt = event.hypotheses, doubt
            heard = draft.turn.hypotheses if job.doubt else ()
            draft.silence = self.end_of_turn.after(heard or draft.speech, draft.turn, last, job.finality)
        if ghost and not draft.turn.hides_card:
            draft.context, draft.turn = ghosted(self._agent, (draft.context, draft.turn), context)
            if draft.silence is not None and draft.turn.transfers:
                draft.silence = max(draft.silence, GHOST_SECONDS)
        return draft

    def _hear(self, job: AskAgent, hypotheses: Sequence[Hypothesis]) -> tuple[Step, str | None]:
        """With why it is to have a second opinion."""
        speech = Speech(np.concatenate([np.zeros(0, np.int16), *job.audio]), self._line.rate, hypotheses)
        if job.doubt:
            return self._listener.reconsider(job.background.context, speech, job.doubt), None
        return self._listener.first_answer(job.background.context, speech)

    def _step(self, job: AskAgent) -> Step:
        agent, context, held = self._agent, job.background.context, job.background.held
        match job.event:
            case TextInput(text):
                return agent.respond(context, [Hypothesis(text)])
            case KeysEntered(keys):
                return agent.press(context, keys)
            case WizardCommand() as command:
                return obeyed(agent, command, (held.context, held.turn) if held else None, context)
            case CallSignal.START:
                return agent.greet(self._line.can_transfer, caller_id=self._line.options.caller)
            case CallSignal.TRANSFER_FAILED:
                if self._line.after_failed_transfer:
                    context = replace(context, can_transfer=False, department=self._line.unreached)
                return agent.after_failed_transfer(context)
            case Timeout.NO_INPUT:
                return agent.prompt_after_silence(context)
        raise TypeError(f"the agent cannot answer {type(job.event)}")
