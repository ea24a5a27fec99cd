"""One turn while the rules work on it. Rules and wording see its public attributes as `call`.

None of them runs SQL: one that rests on rows which the turn has not been given raises RowsNeeded.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Literal

from propcache.api import cached_property

from callframe.db.query.builder import Inexpressible
from callframe.db.transactions import Booking, TransactionResult
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context, Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.answers import Answer
from callframe.dialog.lookup.references import picked_row, resolved
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.confirmation import decide
from callframe.dialog.spec import Costs, TransactionSpec
from callframe.dialog.transactions.plan import TransactionPlan
from callframe.dialog.transactions.plans import plan_for
from callframe.nbest import Hypothesis
from callframe.slu.faq.entries import FaqMatch
from callframe.slu.semantics.frames import UNKNOWN, Frame, Reading, SlotValue, ValueProblem
from callframe.turn import Row

EventName = Literal[
    "start",
    "speech",
    "silence",
    "too_long",
    "card",
    "outcome",
    "no_database",
    "no_transfer",
    "give_up",
    "identity",
]


@dataclass(frozen=True)
class DepartmentStatus:
    name: str  # empty for the one that a call for a person goes to
    opens: datetime | None  # when somebody is next in, which may be now


@dataclass(frozen=True)
class OperatorStatus:
    """What the line's operator has set."""

    greeting: str | None = None
    notice: str | None = None
    agents_from: datetime | None = None  # when a person can next take a call; None if never
    today: date | None = None  # where the line is
    departments: tuple[DepartmentStatus, ...] = ()


@dataclass(frozen=True)
class DialogEvent:
    name: EventName
    readings: Sequence[Reading] = (Reading("", ()),)
    outcome: TransactionResult | None = None
    lapsed: bool = False  # what was read back no longer holds, so a yes cannot set it off
    hypotheses: Sequence[Hypothesis] = ()  # those that may be kept
    masked: bool = False  # digits have been taken out of the readings
    faq: FaqMatch | None = None  # the turn is for the FAQ, so its reading has no frames
    department: str | None = None  # that the caller asked for


class TurnState:
    def __init__(
        self,
        searches: Searches,
        signals: set[str],
        operator: OperatorStatus,
        before: Context,
        event: DialogEvent,
    ) -> None:
        self._searches, self._spec, self._topics = searches, searches.spec, searches.topics
        self.operator = operator
        self.event, self.outcome, self.reading = event.name, event.outcome, event.readings[0]
        self.readings, self.lapsed = event.readings, event.lapsed
        self.faq = event.faq
        self._department = before.department if event.name == "no_transfer" else event.department
        self.before = before
        self.request_before = before.topic  # that the turn's values may change
        self._signals = signals
        closed = replace(before, pending=(), candidates=(), asked=None, offer=None, faq=None, faq_refused=())
        self.after = replace(closed, errand=None, silences=0, begun="")
        signalled = (fill for fill in self.reading.fills if fill.slot in signals and not fill.negated)
        self.heard = {fill.slot: fill.value for fill in signalled}
        decision = decide(event.readings, before.denied, self._costs)
        self.decision = decision.move
        self.candidates = without(decision.candidates, signals)
        self.frames = self.frames_in(before)
        self.fired: list[str] = []  # the names of the rules so far
        self.first_row = 0  # where this turn's reading of rows starts
        self.left_out: Row | None = None  # of the reading, to see where it comes in the reply
        self.verdict: bool | None = None  # whether the row that was asked about meets the turn's conditions
        self.inexpressible: SlotValue | None = None
        self.unfollowed: list[str] = []  # words that a form passed over, which the reply owns up to
        self.verbatim = ""  # the owner's own words, which open the reply
        self.ends_call = self.transfers = False

    # The call.

    @property
    def today(self) -> date:
        """Where the request's rows start."""
        return self._searches.now_for(self.topic.fills).date()

    @property
    def agent_is_in(self) -> bool:
        return any(map(self.can_reach, self.operator.departments))

    @property
    def department(self) -> DepartmentStatus | None:
        """The one that the turn is for. None if the caller has yet to be asked which."""
        every = self.operator.departments
        if named := [one for one in every if one.name == (self._department or "")]:
            return named[0]
        if every[1:] and self.event == "speech" and self.before.asked != ASKS_DEPARTMENT:
            return None
        return next(
            filter(self.can_reach, every), every[0] if every and self.event != "no_transfer" else None
        )

    def can_reach(self, department: DepartmentStatus | None) -> bool:
        if not department or not self.before.can_transfer or department.name in self.before.unreached:
            return False
        return department.opens == self._searches.now

    # The bookings that the store has told this call of.

    @property
    def booking(self) -> Booking | None:
        """The latest, whether or not it stands."""
        return self.before.bookings[-1].booking if self.before.bookings else None

    @property
    def standing(self) -> list[Booking]:
        return [known.booking for known in self.before.bookings if known.booking.status == "booked"]

    @property
    def has_begun(self) -> bool:
        """It is too late to change or cancel the latest."""
        plan = self.booking and plan_for(self.booking.kind, self._searches, Topic(), self.before)
        return bool(self.booking and plan and plan.has_begun(self.booking))

    @property
    def can_change_booking(self) -> bool:
        """The latest stands, and the talk has not moved on to another request."""
        spec, topic, booking = self._spec, self.before.topic, self.booking
        if booking is None or booking not in self.standing:
            return False
        codes = [fill.value for fill in values_of(topic.fills, spec.transactions[booking.kind].claim[0])]
        return (
            codes == [booking.code] and slots_in(topic.fills).isdisjoint(spec.subject) and not topic.replaces
        )

    # What was said.

    def frames_in(self, context: Context) -> list[Frame]:
        """The turn's frames, as they are meant in this context. Even a turn with no words has one."""
        frames = (replace(frame, fills=without(frame.fills, self._signals)) for frame in self.reading.frames)
        frames = (resolved(frame, self.heard, context, self._searches) for frame in frames)
        return [self.for_form(frame, context) for frame in frames] or [Frame(None)]

    def for_form(self, frame: Frame, context: Context) -> Frame:
        task = frame.intent or context.topic.task
        topic = context.topic if context.topic.task == task else Topic(task)
        plan = plan_for(self._spec.form_at(task), self._searches, topic, context)
        return plan.meant(frame, self.heard) if plan else frame

    @property
    def command(self) -> object:
        """A word of call control, when it stands alone and was surely heard."""
        return None if self.requested or not self.sure else self.heard.get("command")

    @property
    def goes_back(self) -> bool:
        return self.command in ("go_back", "never_mind")

    @property
    def takes_back(self) -> str | None:
        """The last `step`, or only an `attempt` at one, which was refused or held and so changed nothing."""
        last = self.before.last_turn
        if self.goes_back:
            failed = self.before.pending or (self.command == "never_mind" and last == "failed")
            return "attempt" if failed else "step"
        return (
            "step" if self.sure and self.heard.get("command") == "never_mind" and last == "amended" else None
        )

    @property
    def sure(self) -> bool:
        return self.decision in ("accept", "mention")

    @property
    def agreed(self) -> bool:
        """A yes and nothing else. "Yes, but" is none, however long the pause after it."""
        alone = not any(f.fills or f.leftovers or f.problems or f.unfinished for f in self.frames)
        alone = alone and not (self.before.offer and self.talk)  # the yes may have been to someone else
        alone = alone and self.heard.keys().isdisjoint({"change", "beyond"})
        return alone and self._only_yes and self.heard.get("command") in (None, "thanks")

    @property
    def _only_yes(self) -> bool:
        answers = self.all_heard("answer")
        return bool(answers) and all(answer == "yes" for answer in answers)

    def all_heard(self, signal: str) -> list[object]:
        """Every value of a signal, where `heard` has only the last."""
        return [fill.plain for fill in self.reading.fills if fill.slot == signal]

    @property
    def fills(self) -> list[SlotValue]:
        return [fill for frame in self.frames for fill in frame.fills]

    @property
    def guesses(self) -> list[SlotValue]:
        """Every value that any reading has for the slot asked for, the likeliest first."""
        heard = (fill for reading in self.readings for fill in (*reading.fills, *reading.rejected))
        return [fill for fill in heard if fill.slot == self.before.expected]

    @property
    def requested(self) -> bool:
        """Whether the caller asked for something or gave a value."""
        return self.gave_values or any(frame.intent for frame in self.frames)

    @property
    def gave_values(self) -> bool:
        return any(frame.fills or frame.problems for frame in self.frames)

    @property
    def amends(self) -> bool:
        """Whether the caller is putting a part of the request right, and not making it anew."""
        return not self.names_subject and self._is_correction

    @property
    def names_subject(self) -> bool:
        """Whether the turn alone gives every slot of the domain's `subject`."""
        return bool(self._spec.subject) and slots_in(self.fills).issuperset(self._spec.subject)

    @property
    def _is_correction(self) -> bool:
        return "amend" in self.heard or "move" in self.heard or self.heard.get("answer") == "no"

    @property
    def displaced(self) -> list[SlotValue]:
        """Values of the subject that a bare word would replace, where something else was asked for."""
        before = self.before
        if not before.expected or before.expected in slots_in(self.fills) or self._is_correction:
            return []
        unmarked = {slot for frame in self.frames if not frame.intent for slot in frame.unmarked}
        slots = slots_in(self.fills) & unmarked.intersection(self._spec.subject)
        if any(fill.negated for fill in self.fills):
            return []
        earlier = (fill for slot in sorted(slots) for fill in values_of(before.topic.fills, slot))
        return [fill for fill in earlier if fill not in self.fills]

    @property
    def problems(self) -> list[ValueProblem]:
        return [problem for frame in self.frames for problem in frame.problems]

    @property
    def leftovers(self) -> list[str]:
        return [words for frame in self.frames for words in frame.leftovers]

    @property
    def talk(self) -> list[str]:
        """The kinds of talk that were passed over."""
        return [kind for frame in self.reading.frames for kind in frame.talk]

    @property
    def bad_pick(self) -> bool:
        """The caller pointed at a row that was not read out."""
        pick = self.heard.get("pick")
        return isinstance(pick, int | dict) and picked_row(pick, self.before, self._spec) is None

    # What it would mean for the request.

    @cached_property
    def _proposed(self) -> list[Topic]:
        topics = [self.after.topic]
        for frame in self.frames:
            if frame.intent or frame.fills or frame.problems:
                topics.append(self._topics.merged(topics[-1], with_best_guesses(frame), self._is_correction))
        return topics[1:] or topics

    @property
    def topic(self) -> Topic:
        return self._proposed[-1]

    @cached_property
    def answers(self) -> list[Answer]:
        found: list[Answer] = []
        try:
            for topic in self._proposed:
                found += self._searches.answers(topic, len(found))
        except Inexpressible as error:
            self.inexpressible = error.fill
            return []
        return found

    @property
    def main(self) -> Answer | None:
        """The answer that is read in full, and that the next turn follows on from."""
        return next((answer for answer in reversed(self.answers) if answer.second == self.topic.second), None)

    @property
    def transaction(self) -> str | None:
        """The name of the one that the turn is about."""
        told = self.outcome and self.outcome.booking
        return told.kind if told else self._spec.transaction_at(self.topic.task)

    @property
    def was_in(self) -> str | None:
        """The name of the form that the turn began in."""
        return self._spec.form_at(self.before.topic.task)

    @property
    def changed(self) -> list[SlotValue]:
        """The values that have taken the place of others in this turn."""
        earlier = self.request_before.fills if self.request_before.task == self.topic.task else ()
        fills = self.wholes(self.topic.fills)
        return [fill for fill in fills if values_of(earlier, fill.slot) and fill not in earlier]

    def wholes(self, fills: Sequence[SlotValue]) -> list[SlotValue]:
        """Without those that only repeat a part of another, as a first name does."""
        return list(without(fills, (part for parts in self._topics.parts.values() for part in parts)))

    @property
    def collecting(self) -> bool:
        """The turn is in a frame that a transaction has to itself."""
        return bool(self._spec.form_at(self.topic.task))

    @property
    def in_diary(self) -> bool:
        """And that transaction books a time in a diary."""
        spec = self._spec.transactions.get(self._spec.form_at(self.topic.task) or "")
        return bool(spec and spec.diary)

    @property
    def transactions(self) -> Mapping[str, TransactionSpec]:
        return self._spec.transactions

    def can_start(self, transaction: str) -> bool:
        return transaction in self._spec.transactions

    @cached_property
    def plan(self) -> TransactionPlan | None:
        return plan_for(self._spec.transaction_at(self.topic.task), self._searches, self.topic, self.after)

    @property
    def goes_on(self) -> bool:
        """The second item is not the way back."""
        return self._topics.pair.goes_on(self.topic.fills)

    @property
    def has_request(self) -> bool:
        """There is a request in hand, beyond a claim to a booking."""
        topic, claim = self.topic, [slot for spec in self._spec.transactions.values() for slot in spec.claim]
        return bool(topic.task and (topic.aside or without(topic.fills, claim)))

    @property
    def missing(self) -> list[str]:
        return self._topics.missing(self.topic)

    @property
    def few(self) -> bool:
        """The rows are so few that reading them is quicker than asking for more."""
        return self.main is not None and 0 < len(self.main.rows) <= self._spec.page

    @property
    def page(self) -> int:
        return self._topics.task(self.topic).page or self._spec.page

    @property
    def narrowing(self) -> str | None:
        """The slot to ask for in place of reading out a long result."""
        # One question in a row is enough, unless the result is still very long.
        before = self.before
        just_narrowed = before.listed and not before.next_row and before.topic.second == self.topic.second
        answered = just_narrowed and slots_in(self.reading.fills).isdisjoint(self._spec.subject)
        if not self.main or len(self.main.rows) <= self._spec.many * (3 if answered else 1) or self.first_row:
            return None
        return None if self.heard.keys() & {"command", "shift"} else self.main.narrowing

    @property
    def has_more(self) -> bool:
        return self.main is not None and self.before.next_row < len(self.main.rows)

    def rows_to_read(self, answer: Answer) -> list[Row]:
        if answer is not self.main:
            return list(answer.rows[:1])
        page = answer.rows[self.first_row : self.first_row + self.page]
        return [row for row in page if row is not self.left_out]

    def reconsider(self) -> None:
        """For effects that change what the attributes above rest on."""
        for name in ("_proposed", "answers", "plan"):
            self.__dict__.pop(name, None)

    @property
    def _costs(self) -> Costs:
        """The booking's own, for a turn that only works towards the read-back."""
        spec, heard = self._spec, self.heard
        booking = spec.transactions.get(spec.transaction_at(self.before.topic.task) or "")
        if not booking or heard.get("goal", self.before.topic.goal) != "book" or "command" in heard:
            return self._spec.costs
        may_commit = self.before.offer and heard.get("answer") == "yes"
        return self._spec.costs if may_commit else booking.costs


def with_best_guesses(frame: Frame) -> Frame:
    """A name that is not known still takes its slot, so that an old value cannot answer in its place."""
    unknown = [SlotValue(item.slot, UNKNOWN, item.words) for item in frame.problems if item.reason == UNKNOWN]
    nearest = [fill for item in frame.problems for fill in item.nearest]
    return replace(frame, fills=(*frame.fills, *unknown, *nearest))
