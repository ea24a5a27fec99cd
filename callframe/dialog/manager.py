"""The dialog manager: the first rule that fits and has an act decides the turn.

It does no I/O. `step` yields a request wherever a rule, an effect or a phrase needs rows from the database.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import partial, reduce
from itertools import pairwise
from typing import Any, Literal

from callframe.db.query.builder import QueryBuilder
from callframe.db.query.fetching import NeedsRows, RowsNeeded, T, with_rows
from callframe.db.transactions import BookingLookup, BookingRequest
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import Topics, slots_in, without
from callframe.dialog.lookup.answers import DataSource
from callframe.dialog.lookup.clocks import LocalClocks
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.rules.changes import changed_values, unsaid_changes
from callframe.dialog.rules.effects import EFFECTS, change
from callframe.dialog.rules.effects.booking import begin
from callframe.dialog.rules.result_table import ResultTable, query_and_rows, result_table
from callframe.dialog.rules.rule_set import RuleSet
from callframe.dialog.rules.turn_state import DialogEvent, OperatorStatus, TurnState
from callframe.dialog.spec import DialogRule
from callframe.dialog.transactions import side_questions
from callframe.dialog.transactions.known_bookings import as_told, commits, with_outcome
from callframe.dialog.transactions.plans import plan_for
from callframe.dialog.wording.phrases import ReplyText, Wording
from callframe.domain.folder import Folder
from callframe.slu.columns.guesses import open_guesser
from callframe.slu.frames.rules import FrameRules
from callframe.slu.semantics.dialog_state import DialogState, SystemAct
from callframe.slu.semantics.frames import Frame
from callframe.transit.network import Network
from callframe.turn import DeferredTable, Turn

MAX_QUOTES = 120
_SENTENCE_END = re.compile(r"[.?!] ")


class DialogManager:
    def __init__(
        self,
        folder: Folder,
        frames: FrameRules,
        builder: QueryBuilder,
        wording: Wording,
        network: Network | None = None,
    ) -> None:
        self.rule_set = RuleSet(folder, frames, builder.rules, wording)
        self._spec, self._builder, self._wording = self.rule_set.spec, builder, wording
        self._network = network
        self._signals = {name for name, slot in frames.slots.items() if slot.type == "signal"}
        slots_of = {intent: {case.slot for case in cases} for intent, cases in frames.cases.items()}
        parts = {name: slot.split_into for name, slot in frames.slots.items() if slot.split_into}
        self.topics = Topics(self._spec, slots_of, frames.spec.default, builder.rules, parts)
        self._clocks = LocalClocks(self._spec.timetable.zones if self._spec.timetable else None, builder)
        tasks = (one for task in self._spec.tasks.values() for one in (task, *task.by_table.values()))
        self._guesser = open_guesser(folder) if any(task.guess for task in tasks) else None

    def worded(self, wording: Wording) -> "DialogManager":
        other = copy(self)
        other._wording = wording
        return other

    def dialog_state(self, context: Context, now: datetime, frames: Sequence[Frame] = ()) -> DialogState:
        """Today is the day where the request's rows start, which the turn's own `frames` may say."""
        topic = reduce(self.topics.merged, context.pending, context.topic)
        known = self.topics.active(topic)
        booking = self._spec.transactions.get(self._spec.transaction_at(topic.task) or "")
        if context.offer and booking:  # its defaults were read back too
            known += without(constants(booking.defaults), slots_in(known))
        return DialogState(
            self._clocks.for_request(now, reduce(self.topics.merged, frames, topic).fills).date(),
            topic.task,
            context.expected,
            known,
            context.said,
            context.denied,
            context.beliefs,
            self.asks_yes_or_no(context) or (context.expected or "") == self._spec.identity,
            len(context.shown) if context.next_row > 1 else 0,
            table=topic.table,
            minute=now.hour * 60 + now.minute,
            begun="" if context.failures or context.silences > 0 else context.begun,  # or it was asked anew
            caller_id=context.caller_id,
            collected={one.task: one.collected for one in self._spec.transactions.values()},
        )

    def is_signal(self, slot: str) -> bool:
        return slot in self._signals

    def asks_yes_or_no(self, context: Context) -> bool:
        return bool(context.pending or context.asked or context.offers_more)

    def keys_wanted(self, context: Context) -> int | None:
        """How many keys answer the open question. None is any number, ended by the hash key."""
        yes_or_no = context.pending or context.asked
        keys = self._spec.keypad.get(context.expected, 1) if context.expected else self._spec.keypad_alone
        count = 1 if yes_or_no else keys
        return count if isinstance(count, int) else None

    def searches(self, now: datetime) -> Searches:
        """For one turn, which starts with no rows."""
        source = DataSource(self._builder, self._wording.names.say, now, self._network)
        return Searches(self._spec, self.topics, source, now, self._clocks, self._guesser)

    def step(
        self, context: Context, event: DialogEvent, now: datetime, operator: OperatorStatus
    ) -> NeedsRows[tuple[Context, Turn]]:
        """The new context, and the line's side of the turn."""
        searches = self.searches(now)
        if event.outcome:
            outcome = as_told(event.outcome, self._spec)
            context, event = with_outcome(context, outcome, self._spec), replace(event, outcome=outcome)
        elif event.name == "speech":
            context = side_questions.for_turn(context, event.readings[0].frames, self._spec)
            if (yield from with_rows(_has_lapsed, context, searches)):
                context, event = replace(context, offer=None), replace(event, lapsed=True)
        call = yield from with_rows(TurnState, searches, self._signals, operator, context, event)
        skip_to = None
        for rule, holds in self.rule_set.conditions(call):
            skip_to = None if skip_to == rule.name else skip_to
            if not skip_to and (yield from with_rows(holds)):
                call.fired.append(rule.name)
                skip_to = rule.skip_to
                for name in rule.do:
                    yield from with_rows(_all_or_nothing, call, partial(EFFECTS[name], call, searches))
                if rule.start and call.can_start(rule.start):
                    yield from with_rows(_all_or_nothing, call, partial(begin, call, searches, rule.start))
                if rule.act:
                    break
        if call.after.failures > self._spec.patience and not call.ends_call and event.name != "give_up":
            return (yield from self.step(context, DialogEvent("give_up"), now, operator))
        change(call, asked=rule.asks or call.after.asked, expected=call.after.expected or rule.expect)
        return (yield from self._reply(call, rule, searches))

    def _reply(
        self, call: TurnState, rule: DialogRule, searches: Searches
    ) -> NeedsRows[tuple[Context, Turn]]:
        act, table, found = str(rule.act), ResultTable(), None
        if rule.rows:  # before the wording, which then seldom has to start again for want of rows
            found = yield from with_rows(query_and_rows, call)
            table = yield from with_rows(result_table, call, self._spec.identity)
        changes = yield from with_rows(unsaid_changes, call, searches, act)
        say = partial(self._wording.for_turn(call, call.topic.table), self._phrase(call, rule), changes)
        reply = yield from with_rows(say)
        if resumes := call.after.waiting and not call.ends_call and side_questions.is_over(call.after, act):
            reply = yield from self._back_to_form(call, reply)
        if opening := call.verbatim:
            reply = ReplyText(f"{opening} {reply.spoken}".rstrip(), f"{opening} {reply.written}".rstrip())
        if resumes:
            change(call, last_reply=reply.spoken, last_written=reply.written, row_spans=(), interrupted=None)
            table = replace(table, choices=())
        elif "wait" not in rule.do:
            said = yield from with_rows(lambda: tuple(_system_acts(call, rule)))
            change(call, last_reply=reply.spoken, last_written=reply.written, said=said)
            spans = yield from with_rows(
                _all_or_nothing, call, partial(_row_spans, call, rule, reply.spoken, say)
            )
            change(call, row_spans=spans, interrupted=None if spans else call.after.interrupted)
            self._note_table(call, table)
        else:
            table = replace(table, choices=())
        if call.event == "speech" and act not in ("repeat", "help", "summary", "wait"):
            change(call, last_turn=_kind_of_turn(call, act))
        if commits(call.outcome):
            change(call, history=(), last_turn="other")
        sql, params, rows = found or (None, None, None)
        return call.after, Turn(
            act=act,
            reply=reply.spoken,
            written="" if reply.written == reply.spoken else reply.written,
            rules=call.fired,
            events=(call.event,),
            state=self._state(call),
            sql=sql,
            params=params,
            rows=rows,
            table=DeferredTable(partial(self._wording.table, table.lookup, table.rows)) if table.rows else [],
            table_length=table.length,
            picks=self._wording.words_for_rows(table.choices),
            needs_store=call.after.errand is not None,
            keys_wanted=self.keys_wanted(call.after),
            slow=call.after.slow,
            ends_call=call.ends_call,
            transfers=call.transfers,
            department=call.after.department if call.transfers else "",
        )

    def _phrase(self, call: TurnState, rule: DialogRule) -> str:
        usual = rule.say or rule.name
        if not rule.varies:
            return usual
        own = f"{usual}_{call.transaction or call.was_in}"
        return own if own in self._wording.phrases else usual

    def _back_to_form(self, call: TurnState, reply: ReplyText) -> NeedsRows[ReplyText]:
        call.after, call.frames = side_questions.resumed(call.after), [Frame(None)]
        call.reconsider()
        asked = yield from with_rows(self._wording.for_turn(call), "back_to_form", ())
        return ReplyText(f"{reply.spoken} {asked.spoken}".strip(), f"{reply.written} {asked.written}".strip())

    def _state(self, call: TurnState) -> dict[str, Any]:
        """A form's code outlasts its request, unless the caller is being asked for one."""
        state = call.after.to_json()
        for booking in reversed(call.standing) if call.after.topic.goal in (None, "book") else ():
            if (spec := self._spec.transactions[booking.kind]).is_form:
                state.setdefault(str(spec.reference), booking.code)
        return state

    def _note_table(self, call: TurnState, table: ResultTable) -> None:
        """Its rows can be pointed at for as long as those that were read out, and its prices are quotes."""
        change(call, shown=table.choices or (call.after.shown if call.after.listed else ()))
        if self._spec.on_rows and (table.choices or not call.after.topic.goal):
            priced = (row for row in table.rows if row.get("price") and self._spec.identity in row)
            quotes = {row[str(self._spec.identity)]: row["price"] for row in priced}
            change(call, quotes=dict([*{**call.after.quotes, **quotes}.items()][-MAX_QUOTES:]))


def _all_or_nothing(call: TurnState, work: Callable[[], T]) -> T:
    """Work that stops for rows is done again from its start, so what it had changed is undone."""
    saved = vars(call).copy()
    try:
        return work()
    except RowsNeeded:
        call.__dict__ = saved
        raise


def _row_spans(
    call: TurnState, rule: DialogRule, reply: str, say: Callable[[], ReplyText]
) -> tuple[range, ...]:
    """A row begins with the sentence in which the reply would first differ without it."""
    rows = list(call.after.listed)
    if len(rows) < 2 or not rule.rows or not call.main or rows != call.rows_to_read(call.main):
        return ()
    ends = [0, *(found.end() for found in _SENTENCE_END.finditer(reply))]
    starts = []
    for call.left_out in rows:
        shorter = say().spoken
        starts.append(max(end for end in ends if f"{shorter} ".startswith(reply[:end])))
    call.left_out = None
    last_end = next((end for end in ends if end > starts[-1]), len(reply))
    spans = tuple(range(start, end) for start, end in pairwise([*starts, last_end]))
    return spans if all(spans) else ()


def _has_lapsed(context: Context, searches: Searches) -> bool:
    """Time passes while a caller listens and thinks, so an offer is checked again at the reply to it."""
    offer = context.offer
    if not isinstance(offer, BookingLookup | BookingRequest):
        return False
    code = offer.cancel and offer.code if isinstance(offer, BookingLookup) else offer.replaces
    for booking in (known.booking for known in context.bookings if known.booking.code == code):
        if (plan := plan_for(booking.kind, searches, Topic(), context)) and plan.has_begun(booking):
            return True
    if not isinstance(offer, BookingRequest):
        return False
    plan = plan_for(offer.kind, searches, context.topic, context)
    return bool(plan and (plan.errand or plan.lacks or plan.obstacle or plan.order != offer))


def _kind_of_turn(call: TurnState, act: str) -> Literal["failed", "amended", "other"]:
    before, after, topic = call.before, call.after, call.after.topic
    if call.faq:  # it took no step, so "never mind" must undo none
        return "failed"
    if after.history == before.history or after.history[-1:] != (before.topic,):
        return "failed" if topic == before.topic and (act == "reject" or after.pending) else "other"
    changed = before.offer or "change" in call.heard or changed_values(call.request_before, topic)
    return "amended" if act == "reject" or changed or topic.replaces != before.topic.replaces else "other"


def _system_acts(call: TurnState, rule: DialogRule) -> Iterator[SystemAct]:
    if call.event == "start":
        yield SystemAct("greet")
    if rule.act == "reject":
        yield SystemAct("reject")
    elif call.after.candidates:
        yield from (SystemAct("select", fill.slot, fill.value) for fill in call.after.candidates)
    else:
        yield from (
            SystemAct("confirm" if call.after.pending else "mention", fill.slot, fill.value)
            for fill in call.fills
        )
    if rule.act == "answer" and not call.faq and call.main and not call.narrowing:
        yield SystemAct("offer" if call.main.rows else "no_match")
    if call.after.expected and not call.after.pending:
        yield SystemAct("request", call.after.expected)
