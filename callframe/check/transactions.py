"""Rehearses each transaction on a store that is thrown away, since only a call runs its rules and wording.

The caller is made of frames, so it needs no words of any language.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from callframe.agent import Agent, Step
from callframe.check.dialogs import scratch_booking_service
from callframe.db.store.bookings.service import BookingService
from callframe.db.transactions import BookingRequest, StoreErrand, TransactionResult
from callframe.dialog.context.state import Context
from callframe.dialog.rules.turn_state import DialogEvent
from callframe.dialog.spec import BOOKING, TransactionSpec
from callframe.domain.files import mistake
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.slu.frames.items import ITEM, ITEMS, OPTION
from callframe.slu.semantics.frames import VERBATIM, Frame, Reading, SlotValue

CALLS = 12  # the most that are tried, to make one record
TURNS = 16
# By the slot's type.
_DICTATED = {"text": "Lee", "phone": "020 7946 0958", "postcode": "SW1A 1AA", "email": "lee@example.org"}
_FAILURES = (TransactionResult("failed"), TransactionResult("unsure"), TransactionResult("sold_out"))


@dataclass
class Rehearsals:
    errors: list[CallframeError] = field(default_factory=list)
    warnings: list[CallframeError] = field(default_factory=list)


def rehearse(agent: Agent) -> Rehearsals:
    found, dialog = Rehearsals(), agent.manager.rule_set.spec
    for name, spec in dialog.transactions.items():
        keys = [BOOKING] if name == BOOKING and dialog.booking else ["transactions", name]
        paths = agent.lexicon.folder.dialog_files()
        with scratch_booking_service() as store:
            caller = _Caller(agent, spec, store)
            try:
                if not caller.goes_through():
                    problem = f"no trial call got {name} as far as the store. The last reply: {caller.reply}"
                    found.warnings.append(mistake(paths, keys, problem))
            except CallframeError as error:
                found.errors.append(error)
            except Exception as error:  # such as rows that lack a column which the plan reads
                problem = f'{name} fails after "{caller.reply}", with {type(error).__name__}: {error}'
                found.errors.append(mistake(paths, keys, problem))
    return found


class _Caller:
    def __init__(self, agent: Agent, spec: TransactionSpec, store: BookingService) -> None:
        self._agent, self._spec, self._store = agent, spec, store
        self._rules, self._random = agent.parser.rules, Random(0)
        self._calls = 0
        self._forced: TransactionResult | None = None
        self.reply = ""

    def goes_through(self) -> bool:
        """Makes a record, with each thing that can go wrong at the yes. Then finds, moves and cancels it."""
        offer = next(filter(None, (self._to_read_back(self._opening()) for _ in range(CALLS))), None)
        if offer is None:
            return False
        for signal in ({"answer": "no"}, *({"command": one} for one in ("so_far", "never_mind", "goodbye"))):
            self._signal(offer, **signal)
        for self._forced in _FAILURES:
            self._signal(offer, answer="yes")
        made = self._signal(offer, answer="yes")
        if self._spec.claim and made.bookings:
            self._signal(made, command="so_far")
            self._signal(self._later(made, goal="find"), goal="cancel")
            if "move" in self._rules.slots:
                self._later(made, move="move")
            self._signal(self._later(made, goal="cancel"), answer="yes")
            self._later(made, goal="find")
        return bool(made.bookings_made)

    def _opening(self) -> Context:
        self._calls += 1
        return self._say(Context(), Frame(self._spec.task, (SlotValue("goal", "goal", "book"),)))

    def _to_read_back(self, context: Context) -> Context | None:
        for _ in range(TURNS):
            if isinstance(context.offer, BookingRequest):
                return context
            context = self._answer(context)
        return None

    def _answer(self, context: Context) -> Context:
        slot, agent = context.expected or "", self._agent
        kind = self._rules.slots[slot].type if slot in self._rules.slots else ""
        if context.pending or context.asked:
            return self._signal(context, answer="yes")
        if slot in self._spec.verbatim or kind in _DICTATED:
            fill = SlotValue(slot, kind if kind in _DICTATED else VERBATIM, _DICTATED.get(kind, "Lee"))
            return self._say(context, Frame(None, (fill,)))
        if kind == ITEMS and (ended := self._signal(context, answer="no")).expected != slot:
            return ended
        if context.listed and context.next_row:
            return self._signal(context, pick=1)
        # Of the ways to give the slot, the first that the line takes.
        tries = (
            self._settled(agent.respond(context, [Hypothesis(text)])) for text in self._values(slot, kind)
        )
        taken = (
            after for after in islice(tries, TURNS) if after.topic != context.topic and not after.failures
        )
        return next(taken, None) or self._settled(agent.press(context, "1"))

    def _values(self, slot: str, kind: str) -> Iterator[str]:
        cases = [
            case for case in self._rules.cases[self._spec.task] if case.slot == slot and not case.constant
        ]
        concepts = [concept for case in cases for concept, _ in case.pattern.head.options]
        lexicon = self._agent.lexicon
        concepts = [ITEM, OPTION] if kind == ITEMS else concepts
        sayable = [one for one in concepts if one in (*lexicon.entities, *lexicon.cues)]
        sayable = [one for one in dict.fromkeys(sayable) if lexicon.acceptor(one).num_states()]
        while sayable:
            yield " ".join(lexicon.sample(self._random.choice(sayable), self._random))

    def _later(self, made: Context, **signals: str) -> Context:
        """Another call, about the record that was made."""
        self._calls += 1
        record, (code, holder) = made.bookings[-1].booking, self._spec.claim
        fills = tuple(SlotValue(slot, slot, value) for slot, value in signals.items())
        context = self._say(Context(), Frame(self._spec.task, fills))
        for fill in (SlotValue(code, code, record.code), SlotValue(holder, "text", record.holder)):
            context = self._say(context, Frame(None, (fill,)))
        return context

    def _signal(self, context: Context, **signals: str | int) -> Context:
        return self._say(
            context, Frame(None, tuple(SlotValue(slot, slot, one) for slot, one in signals.items()))
        )

    def _say(self, context: Context, frame: Frame) -> Context:
        return self._settled(self._agent.react(context, DialogEvent("speech", [Reading("", (frame,))])))

    def _settled(self, step: Step) -> Context:
        context, turn = self._agent.settle(step, self._run)
        if "no_database" in turn.events:
            paths = self._agent.lexicon.folder.shared_files("sql.yaml")
            raise mistake(paths, ["lookups"], f'the database refuses the SQL that follows "{self.reply}"')
        self.reply = turn.reply
        return context

    def _run(self, errand: StoreErrand) -> TransactionResult:
        forced, self._forced = self._forced, None
        return forced or self._store.run(f"check:{self._calls}", errand)
