"""Stands before the dialog on a line that identifies callers.

A turn is first taken as any caller's, for whom the closed tables are empty. If it read one, it is taken
back and held. Once the facts fit a record it is taken again, with that caller's rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from callframe.db.query.closed_tables import ClosedTables
from callframe.db.transactions import IdentityTry, TransactionResult
from callframe.dialog.context.identification import ASKS_FACT, Identification
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context, Topic
from callframe.dialog.identity.interview import Interview, ended
from callframe.dialog.rules.turn_state import DialogEvent
from callframe.nbest import Hypothesis
from callframe.slu.identity.facts import FactEvidence
from callframe.slu.identity.records import CallerRecord, IdentitySpec
from callframe.slu.identity.verdict import IdentityVerdict
from callframe.slu.identity.words import AnswerReader
from callframe.slu.masking import MASK, MaskedValue
from callframe.turn import HEARD, Turn

_CONTROLS = ("goodbye", "agent", "repeat", "slower", "help", "hold_on")  # which leave the question open
_FOR_ANYBODY = ("goodbye", "agent", "hold_on")
_LEAVING = ("never_mind", "start_over", "go_back")
_WISHES = {"goal", "command", "answer", "department"}  # slots that no fact would fill
_CONTROL_KEYS = ("0", "*")

Step = tuple[Context, Turn]


@dataclass(frozen=True)
class PlainDialog:
    """What the agent does on any line, at the time of this turn."""

    respond: Callable[[Context, Sequence[Hypothesis], str | None], Step]
    step: Callable[[Context, DialogEvent], Step]
    today: date


class IdentityGate:
    def __init__(self, spec: IdentitySpec, reader: AnswerReader, closed: ClosedTables) -> None:
        self._spec, self._reader, self._closed = spec, reader, closed
        self._interview = Interview(spec, reader)

    def greet(self, dialog: PlainDialog, greeted: Step, number: str | None) -> Step:
        context = replace(greeted[0], identity=Identification(number=number or ""))
        if not self._spec.at_once:
            return context, greeted[1]
        context, asked = self._begin(dialog, context, ())
        return context, replace(_after(greeted[1], asked), act=greeted[1].act)

    def respond(
        self, dialog: PlainDialog, context: Context, hypotheses: Sequence[Hypothesis], keys: str | None
    ) -> Step:
        if context.identity.asking:
            return self._take_answer(dialog, context, hypotheses, keys)
        text, in_form = hypotheses[0].text if hypotheses else "", bool(context.topic.goal)
        gives_facts = not in_form and self._reader.says("gives_fact", text)
        question = self._without_facts(hypotheses) if gives_facts else hypotheses
        after, turn = dialog.respond(context, question, keys)
        if context.caller and gives_facts and not question:
            after, turn = self._say(dialog, context, context.identity)
        elif context.caller:
            # What a form asks for is kept with its record.
            gives_facts |= not in_form and self._interview.repeats(context.caller, hypotheses, dialog.today)
            gives_facts |= turn.act == "reject" and self._interview.may_hold_fact(hypotheses, dialog.today)
        elif not turn.hides_card and _command(turn) not in _FOR_ANYBODY:
            # Words that it could not place may be facts, given too soon or after the last try.
            is_unplaced = turn.act == "reject" or turn.masked or _has_leftovers(turn)
            gives_facts |= is_unplaced and bool(context.identity.step) and not in_form
            asks = self._reader.says("to_be_identified", text)
            # An FAQ can be added to any line, and is for anybody.
            asks_anyway = self._spec.at_once and turn.act != "answer" and not _is_getting_through(context)
            if asks_anyway or gives_facts or asks or self._closed.are_in(turn.sql or ""):
                gives_facts |= is_unplaced or self._interview.may_hold_fact(hypotheses, dialog.today)
                after, asked = self._begin(dialog, context, () if asks or _command(turn) else question)
                turn = _heard_as(asked, turn)
        return after, _masked(turn) if gives_facts else turn

    def settle(
        self,
        dialog: PlainDialog,
        step: Step,
        judge: Callable[[Sequence[FactEvidence]], IdentityVerdict | None],
        count: Callable[[IdentityTry], TransactionResult],
    ) -> Step:
        """Nobody is let in while the records, or the count of tries, cannot be read."""
        context, turn = step
        verdict = judge(self._interview.weighings(context.identity))
        result = verdict and count(IdentityTry(verdict.known, verdict.record is not None)).result
        if verdict and verdict.record and result == "found":
            context, told = self._admit(dialog, context, verdict.record)
        elif result == "not_found":
            context, told = self._say(dialog, context, self._interview.mismatched(context.identity))
        else:
            context, told = self._say(dialog, context, ended(context.identity, "unavailable"))
        return context, _masked(replace(told, rules=turn.rules + told.rules, timings=turn.timings))

    def _begin(self, dialog: PlainDialog, context: Context, question: Sequence[Hypothesis]) -> Step:
        return self._say(dialog, context, self._interview.begin(context.identity, question, dialog.today))

    def _take_answer(
        self, dialog: PlainDialog, context: Context, hypotheses: Sequence[Hypothesis], keys: str | None
    ) -> Step:
        identity, text = context.identity, hypotheses[0].text if hypotheses else ""
        if keys in _CONTROL_KEYS or (keys is None and not any(map(str.isdecimal, text))):
            after, turn = dialog.respond(context, hypotheses[:1], keys)
            command = None if _has_leftovers(turn) or turn.act == "reject" else _command(turn)
            # A date of birth is no day to book, and a name is no doctor's.
            if _is_getting_through(after) and (
                turn.slots.keys() <= _WISHES or self._reader.says("requests", text)
            ):
                return replace(after, identity=ended(identity, "left"), held=None), _masked(turn)
            if command in _CONTROLS or turn.rules[-1] == "no_agent":
                return after, _masked(turn)
            if command in _LEAVING:
                return _hidden(self._say(dialog, context, ended(identity, "left")))
            if self._reader.says("asks_why", text):
                return _hidden(self._say(dialog, context, replace(identity, step="why")))
            if self._reader.begins_request(text) and not self._reader.says("gives_fact", text):
                return _hidden(
                    self.respond(dialog, _resumed(context, ended(identity, "left")), hypotheses, None)
                )
        return _hidden(
            self._say(dialog, context, self._interview.answered(identity, hypotheses, keys, dialog.today))
        )

    def _admit(self, dialog: PlainDialog, context: Context, record: CallerRecord) -> Step:
        question = self._without_facts(context.identity.question)
        if self._spec.first_is_fact:
            record = replace(record, first_cell=MaskedValue(record.first_cell))
        identity = replace(ended(context.identity, "identified"), question=question)
        _, thanked = dialog.step(replace(context, identity=identity, expected=None), DialogEvent("identity"))
        context = replace(_resumed(context, replace(identity, question=())), caller=record)
        if not question:
            return self._say(dialog, context, context.identity)
        context, answer = dialog.respond(context, question, None)
        return context, _after(thanked, answer)

    def _say(self, dialog: PlainDialog, context: Context, identity: Identification) -> Step:
        """The rest of the call is set aside while facts are asked for, so that no rule of its own applies."""
        if identity.asking or identity.step == "checking":
            bare = replace(context.after_other_words(""), topic=Topic(), history=(), waiting=None)
            expected = ASKS_FACT if identity.asking else None
            context = replace(bare, identity=identity, expected=expected, held=context.held or context)
        else:
            context = _resumed(context, identity)
        context, turn = dialog.step(context, DialogEvent("identity"))
        return context, replace(turn, needs_store=identity.step == "checking")

    def _without_facts(self, hypotheses: Sequence[Hypothesis]) -> tuple[Hypothesis, ...]:
        texts = ((one, self._reader.without_facts(one.text)) for one in hypotheses)
        return tuple(replace(one, text=text) for one, text in texts if text)


def _resumed(context: Context, identity: Identification) -> Context:
    return replace(
        context.held or context,
        identity=identity,
        slow=context.slow,
        unreached=context.unreached,
        can_transfer=context.can_transfer,
    )


def _is_getting_through(context: Context) -> bool:
    """The caller is choosing a department, or leaving it a message, which anybody may."""
    return context.asked == ASKS_DEPARTMENT or bool(context.topic.goal)


def _command(turn: Turn) -> object:
    """A word of call control that stands alone."""
    return turn.slots.get("command") if turn.slots.keys() <= {"command", "answer"} else None


def _has_leftovers(turn: Turn) -> bool:
    frames = turn.readings[0]["frames"] if turn.readings else []
    return any(frame.get("leftovers") or frame.get("problems") for frame in frames)


def _after(first: Turn, second: Turn) -> Turn:
    """One turn with both replies."""
    written = f"{first.shown} {second.shown}" if first.written or second.written else ""
    both = {"rules": first.rules + second.rules, "events": first.events + second.events}
    return replace(second, reply=f"{first.reply} {second.reply}", written=written, **both)  # type: ignore[arg-type]


def _heard_as(turn: Turn, heard: Turn) -> Turn:
    return replace(turn, events=("speech", *turn.events), **{name: getattr(heard, name) for name in HEARD})


def _masked(turn: Turn) -> Turn:
    events = tuple(dict.fromkeys(("speech", *turn.events)))
    return replace(turn, transcript=MASK, slots={}, hypotheses=[], readings=[], masked=True, events=events)


def _hidden(step: Step) -> Step:
    return step[0], _masked(step[1])
