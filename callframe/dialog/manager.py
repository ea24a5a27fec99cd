"""The dialog manager: the first rule that fits and has an act decides the turn."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from callframe.dialog.answers import Answer, Source
from callframe.dialog.context import Context
from callframe.dialog.effects import EFFECTS, change
from callframe.dialog.rulebook import Rulebook
from callframe.dialog.searches import Searches, constants
from callframe.dialog.situation import Event, Operator, Situation
from callframe.dialog.spec import Rule
from callframe.dialog.topics import Topics, slots_in, without
from callframe.dialog.wording import Wording
from callframe.domain.folder import Folder
from callframe.slu.frame_rules import FrameRules
from callframe.slu.moment import Moment, Said

_SENTENCE_END = re.compile(r"[.?!] ")


@dataclass(frozen=True)
class Move:
    context: Context
    act: str
    rules: list[str]  # those that fired; the last chose the act
    reply: str
    answers: list[Answer]
    ends_call: bool
    transfers: bool


class Manager:
    def __init__(self, folder: Folder, frames: FrameRules, source: Source, wording: Wording) -> None:
        self.rulebook = Rulebook(folder, frames, wording)
        self._spec, self.source, self._wording = self.rulebook.spec, source, wording
        self._signals = {name for name, slot in frames.slots.items() if slot.type == "signal"}
        slots_of = {intent: {case.slot for case in cases} for intent, cases in frames.cases.items()}
        self.topics = Topics(self._spec, slots_of, frames.spec.default, source.builder.rules)

    def worded(self, wording: Wording) -> "Manager":
        other = copy(self)
        other._wording = wording
        return other

    def moment(self, context: Context, now: datetime) -> Moment:
        topic = context.topic
        for frame in context.pending:
            topic = self.topics.merged(topic, frame)
        known = self.topics.active(topic)
        if context.offer and (booking := self._spec.booking):  # its defaults were read back too
            known += without(constants(booking.defaults), slots_in(known))
        offered = (
            context.expected == self._spec.identity
            if context.expected
            else context.next_row and context.unread
        )
        yes_or_no = bool(context.pending or context.asked or offered)
        return Moment(
            now.date(),
            topic.task,
            context.expected,
            known,
            context.said,
            context.denied,
            context.beliefs,
            yes_or_no,
        )

    def keys_wanted(self, context: Context) -> int | None:
        """How many keys answer the open question. None is any number, ended by the hash key."""
        yes_or_no = context.pending or context.asked
        count = 1 if yes_or_no else self._spec.keypad.get(context.expected or "", 1)
        return count if isinstance(count, int) else None

    def step(self, context: Context, event: Event, now: datetime, operator: Operator) -> Move:
        searches = Searches(self._spec, self.topics, self.source, now)
        call = Situation(searches, self._signals, operator, context, event)
        for rule in self.rulebook.fitting(call):
            call.fired.append(rule.name)
            for name in rule.do:
                EFFECTS[name](call, searches)
            if rule.act:
                break
        if call.after.failures > self._spec.patience and not call.ends_call and event.name != "give_up":
            return self.step(context, Event("give_up"), now, operator)
        change(call, asked=rule.asks or call.after.asked, expected=call.after.expected or rule.expect)
        reply = self._wording.say(rule.say or rule.name, call)
        if "wait" not in rule.do:
            change(call, last_reply=reply, said=tuple(_said(call, rule)))
            spans = self._row_spans(call, rule, reply)
            change(call, row_spans=spans, interrupted=None if spans else call.after.interrupted)
        answers = call.answers if rule.rows else []
        return Move(call.after, str(rule.act), call.fired, reply, answers, call.ends_call, call.transfers)

    def _row_spans(self, call: Situation, rule: Rule, reply: str) -> tuple[range, ...]:
        """A row begins with the sentence in which the reply would first differ without it."""
        rows = list(call.after.listed)
        if len(rows) < 2 or not rule.rows or not call.main or rows != call.rows_to_read(call.main):
            return ()
        ends = [0, *(found.end() for found in _SENTENCE_END.finditer(reply))]
        starts = []
        for call.left_out in rows:
            shorter = self._wording.say(rule.say or rule.name, call)
            starts.append(max(end for end in ends if f"{shorter} ".startswith(reply[:end])))
        call.left_out = None
        last_end = next((end for end in ends if end > starts[-1]), len(reply))
        spans = tuple(range(start, end) for start, end in pairwise([*starts, last_end]))
        return spans if all(spans) else ()


def _said(call: Situation, rule: Rule) -> Iterator[Said]:
    if call.event == "start":
        yield Said("greet")
    if rule.act == "reject":
        yield Said("reject")
    elif call.after.candidates:
        yield from (Said("select", fill.slot, fill.value) for fill in call.after.candidates)
    else:
        yield from (
            Said("confirm" if call.after.pending else "mention", fill.slot, fill.value) for fill in call.fills
        )
    if rule.act == "answer" and call.main and not call.narrowing:
        yield Said("offer" if call.main.rows else "no_match")
    if call.after.expected and not call.after.pending:
        yield Said("request", call.after.expected)
