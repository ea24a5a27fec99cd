"""Understands the caller's words in the context of the call, and makes them an event for the manager."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from callframe.db.query.fetching import NeedsRows, with_rows
from callframe.dialog.card_numbers import GROUP, CardNumberFilter
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context, DigitCount
from callframe.dialog.lookup.searches import constants
from callframe.dialog.manager import DialogManager
from callframe.dialog.rules.turn_state import DialogEvent
from callframe.dialog.transactions import side_questions
from callframe.nbest import Hypothesis
from callframe.slu.departments import DepartmentSpotter
from callframe.slu.faq.routing import FaqRouter
from callframe.slu.semantics.frames import VERBATIM, Frame, Reading, SlotValue, by_slot, fills_of
from callframe.slu.understanding import Understander, Understanding

MAX_WORDS = 600  # in one turn; several minutes of speech
MAX_CHARACTERS = 6000
MAX_COMMAND_WORDS = 5  # a longer turn is a message, whatever its words
_NO_COMMANDS = ("thanks", "hello", "more", "stop", "book", "find")  # as the whole of a message


class Interpreter:
    def __init__(
        self,
        understander: Understander,
        manager: DialogManager,
        cards: CardNumberFilter | None,
        departments: DepartmentSpotter | None,
        faq: FaqRouter | None,
    ) -> None:
        self._understander, self._manager, self._cards = understander, manager, cards
        self._faq, self._departments = faq, departments

    def interpret(
        self, context: Context, hypotheses: Sequence[Hypothesis], now: datetime, keys: str | None
    ) -> NeedsRows[tuple[Context, DialogEvent]]:
        """`keys` are those that the words stand for. The only rows that it needs are of time zones."""
        if any(len(item.text) > MAX_CHARACTERS or len(item.text.split()) > MAX_WORDS for item in hypotheses):
            return context, DialogEvent("too_long", [Reading("", (), 1.0, 0.0, 4)])
        hidden = self._cards and self._cards.without_card(hypotheses)
        if hidden and not (yield from self._is_number_abroad(context, hypotheses, now)):
            in_card = replace(context, digits=DigitCount(in_card=True))
            return in_card, DialogEvent("card", [Reading(hidden, ())], masked=True)
        dictated = self._word_for_word(context, hypotheses, keys)
        if dictated and len(dictated.text.split()) > MAX_COMMAND_WORDS:
            return context, DialogEvent("speech", [dictated], hypotheses=hypotheses)
        resumed, understood = context, (yield from self._understand(context, hypotheses, now))
        if dictated and not _is_only_command(understood.readings[0]):
            return context, DialogEvent("speech", [dictated], hypotheses=hypotheses)
        # An answer to the form's question ends a side question that is still open.
        if context.waiting:
            form = side_questions.resumed(context)
            other = yield from self._understand(form, hypotheses, now)
            if self._answers_form(context, understood, other):
                resumed, understood = form, other
        # After a side question, a fragment may go on with the main one.
        if context.topic.left and _is_unplaced(understood):
            main = replace(context, topic=self._manager.topics.on_task(context.topic, context.topic.left))
            if not _is_unplaced(other := (yield from self._understand(main, hypotheses, now))):
                resumed, understood = main, other
        event, digits = DialogEvent("speech", understood.readings, hypotheses=hypotheses), context.digits
        if self._cards:
            check = self._cards.check(understood.readings[0], resumed, keys)
            digits = check.count
            if check.masked and check.is_card:
                hidden_event = DialogEvent("card", [check.masked], masked=True)
                return replace(context, digits=digits), self._despite_digits(context, hidden_event, digits)
            if check.masked:
                event = DialogEvent("speech", [check.masked], masked=True)
        for_faq = self._for_faq(context, event)
        if routed := self._for_department(context, event, for_faq, keys) or for_faq:
            return replace(context, digits=digits), routed
        return replace(resumed, digits=digits, beliefs=understood.beliefs), event

    def _answers_form(self, context: Context, beside: Understanding, in_form: Understanding) -> bool:
        """A value that fits both is the form's, unless the side question has asked for one."""
        reading = in_form.readings[0]
        if _is_unplaced(in_form) or _is_unplaced(beside):
            return not _is_unplaced(in_form)
        has_value = any(not self._manager.is_signal(fill.slot) for fill in reading.fills)
        has_rest = any(frame.leftovers for frame in beside.readings[0].frames)
        is_fragment = not any(frame.intent for frame in reading.frames)
        return is_fragment and (has_rest or (has_value and not context.expected))

    def _word_for_word(
        self, context: Context, hypotheses: Sequence[Hypothesis], keys: str | None
    ) -> Reading | None:
        """It counts as unfinished, since a pause in it may be one for thought."""
        spec = self._manager.rule_set.spec
        form = spec.transactions.get(spec.form_at(context.topic.task) or "")
        text = " ".join(hypotheses[0].text.split()) if hypotheses else ""
        if (
            not form
            or keys is not None
            or not text
            or context.pending
            or context.expected not in form.verbatim
        ):
            return None
        fill = SlotValue(str(context.expected), VERBATIM, text, words=text)
        return Reading(text, (Frame(None, (fill,), unfinished=True),), hypotheses[0].posterior)

    def _is_number_abroad(
        self, context: Context, hypotheses: Sequence[Hypothesis], now: datetime
    ) -> NeedsRows[bool]:
        """With its country's code, the phone number that was asked for can be as long as a card's."""
        if not self._cards or not self._cards.is_contact(context.expected):
            return False
        frames = (yield from self._understand(context, hypotheses, now)).readings[0].frames
        fills = fills_of(frames)
        is_all = len(fills) == 1 and not any(frame.leftovers or frame.problems for frame in frames)
        return is_all and str(fills[0].value).startswith("+")

    def _for_department(
        self, context: Context, event: DialogEvent, for_faq: DialogEvent | None, keys: str | None
    ) -> DialogEvent | None:
        """A name by itself is a value if it can be one, and a clear question of the FAQ is answered."""
        if not self._departments:
            return None
        reading, asked = event.readings[0], context.asked == ASKS_DEPARTMENT
        heard = event.hypotheses or [Hypothesis(reading.text)]
        is_value = context.expected or any(not self._manager.is_signal(fill.slot) for fill in reading.fills)
        was_refused = [fill.slot for fill in context.topic.fills] == [
            ASKS_DEPARTMENT
        ]  # and offered a message
        alone = keys is not None or was_refused or not is_value
        request = self._departments.spot(heard, asked=asked, alone=alone)
        if request and not request.is_all and for_faq and for_faq.faq and for_faq.faq.sure:
            return None
        is_meant = request.name if request else self._departments.leaves_it_open(heard[0].text)
        if asked and not is_meant and (request or by_slot(reading.fills).get("command") == "agent"):
            # Somebody unknown, whom the rules would take for "anyone".
            return replace(event, readings=[Reading(heard[0].text, (), heard[0].posterior)])
        if not request and not (asked and is_meant):
            return None
        person = Reading(heard[0].text, (Frame(None, constants({"command": "agent"})),), heard[0].posterior)
        return replace(event, readings=[person], department=request.name if request else None)

    def _for_faq(self, context: Context, event: DialogEvent) -> DialogEvent | None:
        """It has no frames, so no rule of the domain can take it for a request, or for a yes of its own."""
        if not self._faq:
            return None
        reading, offered = event.readings[0], context.faq.entries if context.faq else ()
        heard = event.hypotheses or [Hypothesis(reading.text)]
        match = self._faq.route(heard, reading, context.expected, offered, context.faq_refused)
        bare = Reading(heard[0].text, (), heard[0].posterior)
        return replace(event, readings=[bare], faq=match) if match else None

    def _despite_digits(self, context: Context, card: DialogEvent, digits: DigitCount) -> DialogEvent:
        """A few digits in a clear question of the FAQ are more likely an amount. They are still not kept."""
        is_few = not context.digits.in_card and 0 < digits.loose <= GROUP
        event = self._for_faq(context, replace(card, name="speech")) if is_few else None
        return event if event and event.faq and event.faq.sure else card

    def _understand(
        self, context: Context, hypotheses: Sequence[Hypothesis], now: datetime
    ) -> NeedsRows[Understanding]:
        """The turn may name a place where it is already tomorrow, or still yesterday."""
        state = yield from with_rows(self._manager.dialog_state, context, now)
        understood = self._understander.understand(hypotheses, state)
        there = yield from with_rows(self._manager.dialog_state, context, now, understood.readings[0].frames)
        return understood if there.today == state.today else self._understander.understand(hypotheses, there)


def _is_unplaced(understood: Understanding) -> bool:
    """A fragment with words that fit no slot."""
    return any(frame.leftovers and not frame.intent for frame in understood.readings[0].frames)


def _is_only_command(reading: Reading) -> bool:
    """Such as "never mind", where the caller's own words were asked for."""
    steering = [fill for fill in reading.fills if fill.slot != "answer"]
    is_read = not any(frame.leftovers or frame.problems or frame.talk for frame in reading.frames)
    commands = [fill.slot in ("command", "goal") and fill.value not in _NO_COMMANDS for fill in steering]
    return is_read and bool(commands) and all(commands)
