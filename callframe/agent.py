"""A domain with its database, ready to take turns: hypotheses in, a turn's record out.

A turn is `Interpreter.interpret` and then `DialogManager.step`. Neither does I/O: `look_up` runs their SQL.
"""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache, partial
from typing import cast

from callframe.db.caller_records import judge_records
from callframe.db.query.builder import QueryBuilder
from callframe.db.query.database import Database, QueryError
from callframe.db.query.evidence import read_evidence
from callframe.db.query.fetching import NeedsRows, T, with_rows
from callframe.db.query.names import Names
from callframe.db.query.results import LongRows
from callframe.db.query.rules import SqlRules
from callframe.db.query.schema import check_schema
from callframe.db.transactions import StoreErrand, TransactionResult
from callframe.dialog.card_numbers import CardNumberFilter
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context
from callframe.dialog.expectations import Expectations
from callframe.dialog.identity.gate import IdentityGate, PlainDialog
from callframe.dialog.interpreter import Interpreter
from callframe.dialog.manager import DialogManager
from callframe.dialog.operator_settings import OperatorSettings
from callframe.dialog.rules.turn_state import DialogEvent
from callframe.dialog.wording.phrases import About, Wording
from callframe.domain.files import read_spec
from callframe.domain.folder import Folder
from callframe.domain.lexicon import Lexicon
from callframe.domain.line_file import LineFile, read_line
from callframe.domain.webhook_address import checked_address
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis, is_typed
from callframe.settings import Settings
from callframe.slu.departments import DepartmentSpotter
from callframe.slu.faq.matcher import FaqMatcher
from callframe.slu.faq.routing import FaqRouter
from callframe.slu.frames.rules import FrameRules
from callframe.slu.identity.records import read_identity
from callframe.slu.identity.words import AnswerReader
from callframe.slu.models import load_models
from callframe.slu.parser import Parse, Parser
from callframe.slu.semantics.frames import by_slot
from callframe.slu.talk.separation import TalkSeparator
from callframe.slu.understanding import Understander
from callframe.tables.deriving.derived import open_folder
from callframe.tables.embedded import embedded_database
from callframe.tables.faq import read_faq
from callframe.transit.live import LiveTimes
from callframe.transit.network import Network
from callframe.turn import HEARD, Row, Turn

MAX_READINGS_KEPT = 5
MAX_REWORDINGS_KEPT = 32

Step = tuple[Context, Turn]  # the context after a turn, and the turn

logger = logging.getLogger(__name__)


def open_lexicon(settings: Settings) -> Lexicon:
    """The domain's grammars with the database's names, for work that needs nothing more."""
    folder = open_folder(settings.domain, settings.language)
    database, _, names = _open_data(folder, settings)
    database.close()
    return Lexicon(folder, read_evidence(folder, names.heard).heard, read_faq(folder).wordings)


class Agent:
    """It keeps nothing of any call, so many calls can share it, from any thread.

    Where a method takes `today`, a date means the start of that day and a datetime that moment.
    """

    def __init__(self, settings: Settings) -> None:
        folder = open_folder(settings.domain, settings.language)
        self.line = line = read_line(folder.root) if folder.is_line else LineFile()
        notify = checked_address(settings.notify) or next(iter(line.webhooks), None)
        self.database, self.sql_rules, self.names = _open_data(folder, settings)
        self.network = Network(partial(self.database.rows, long=True)) if line.transit else None
        self.realtime = line.transit.realtime if line.transit else None
        if self.network and self.realtime:
            self.network.live = LiveTimes(is_expected=True)
        zone = self.network.calendar.zone.key if self.network else settings.timezone or folder.timezone
        greeting = settings.greeting or line.greeting
        self.settings = settings = replace(settings, timezone=zone, notify=notify, greeting=greeting)
        self._operator_settings = OperatorSettings(
            settings, [one.department(name) for name, one in line.transfer.items()]
        )
        self.departments = self._operator_settings.departments
        evidence = read_evidence(folder, self.names.heard)
        faq = read_faq(folder)
        self.lexicon = Lexicon(folder, evidence.heard, faq.wordings)
        frames = FrameRules(folder, (*self.lexicon.entities, *self.lexicon.cues))
        builder = QueryBuilder(self.sql_rules, self.database.backend, evidence)
        check_schema(folder, builder, self.database)
        models = load_models(self.lexicon, settings.trained)
        self.parser = Parser(self.lexicon, frames, models, TalkSeparator(self.lexicon, frames))
        self._understander = Understander(self.parser, settings.trained)
        self.wording = Wording(folder, self.names)
        self.manager = DialogManager(folder, frames, builder, self.wording, self.network)
        dialog = self.manager.rule_set.spec
        cards = CardNumberFilter(self.parser, dialog, self.sql_rules) if dialog.mask_cards else None
        self.faq = FaqRouter(FaqMatcher(faq.entries, self.lexicon), self.parser) if faq.entries else None
        spotter = DepartmentSpotter(self.departments, self.lexicon) if line.transfer else None
        self._interpreter = Interpreter(self._understander, self.manager, cards, spotter, self.faq)
        identity = read_identity(folder)
        self._gate = identity and IdentityGate(identity, AnswerReader(folder), self.database.closed)
        self._expectations = Expectations(self.lexicon, frames, dialog, identity)
        spec = self.wording.spec
        self.about = About(spec.title, "" if settings.db else spec.notice, spec.suggestions)
        self._rewordings = lru_cache(MAX_REWORDINGS_KEPT)(self._reword)
        self._has_screen = True

    def prepare_for_speech(self) -> None:
        """Compiles what only spoken or unusual turns need. Otherwise the first of them waits for it."""
        self.parser.load()
        self.wording.phrases.compile()
        self.manager.rule_set.compile()
        self._understander.confidence_model()

    def reworded(self, prompts: Mapping[str, str]) -> "Agent":
        """A copy with these templates in place of the named phrases. It shares all else: do not close it.

        The first use of a set of prompts compiles the wording, which is work for a thread.
        """
        return self._rewordings(frozenset(prompts.items())) if prompts else self

    def without_screen(self) -> "Agent":
        """A copy that words a turn's table only if it is read. It shares all else: do not close it."""
        other = copy(self)
        other._has_screen = False
        return other

    def greet(
        self, can_transfer: bool = True, today: date | None = None, caller_id: str | None = None
    ) -> Step:
        step = self._step(
            Context(can_transfer=can_transfer, caller_id=caller_id or ""), DialogEvent("start"), today
        )
        return self._gate.greet(self._plain(today), step, caller_id) if self._gate else step

    def prompt_after_silence(self, context: Context, today: date | None = None) -> Step:
        """The reply is empty while the line is waiting at the caller's request."""
        return self._step(context, DialogEvent("silence"), today)

    def after_failed_transfer(self, context: Context, today: date | None = None) -> Step:
        unreached = (*context.unreached, context.department)
        others = context.can_transfer and any(one.name not in unreached for one in self.departments)
        context = replace(context, can_transfer=others, unreached=unreached)
        return self._step(context, DialogEvent("no_transfer"), today)

    def expectation(self, context: Context) -> Expectation | None:
        """What the recogniser should listen for next."""
        return self._expectations.after(context)

    def respond(self, context: Context, hypotheses: Sequence[Hypothesis], today: date | None = None) -> Step:
        typed = hypotheses[0].text.strip(" .!") if is_typed(hypotheses) else ""
        if len(typed) == 1 and self.manager.asks_yes_or_no(context):
            key = self.wording.key_for_typed(typed)
            if key and not (context.candidates and key != typed):
                return self.press(context, key, today)
        return self._respond(context, hypotheses, today)

    def press(self, context: Context, keys: str, today: date | None = None) -> Step:
        """Keys stand for words, which depend on what was asked. A closing hash key is left out."""
        words = self.wording.words_for_keys(keys, context, self._operator_settings.now(today).date())
        if context.asked == ASKS_DEPARTMENT or not (words or context.expected):
            named = [one.name for one in self.departments if one.name][:9]
            words = {str(key): name for key, name in enumerate(named, 1)}.get(keys, words)
        return self._respond(context, [Hypothesis(words)], today, keys)

    def react(self, context: Context, event: DialogEvent) -> Step:
        """A turn that is already understood."""
        return self._step(context, event, None)

    def settle(
        self, step: Step, run: Callable[[StoreErrand], TransactionResult], today: date | None = None
    ) -> Step:
        """Finishes a turn that `needs_store`. Call it only once the turn can no longer be taken back."""
        context, turn = step
        if self._gate and context.identity.step == "checking":
            judge = partial(judge_records, self.lexicon.folder)
            context, told = self._gate.settle(self._plain(today), step, judge, run)
            context, turn = step = context, replace(told, opinion=turn.opinion)
        if context.errand is None:
            return step
        context, result = self._step(context, DialogEvent("outcome", outcome=run(context.errand)), today)
        heard = {name: getattr(turn, name) for name in (*HEARD, "opinion", "timings")}
        result = replace(result, rules=turn.rules + result.rules, events=turn.events + result.events, **heard)
        return self.settle((context, result), run, today)  # one answer may call for another

    def look_up(
        self, work: NeedsRows[T], timings: dict[str, float] | None = None, caller: str | None = None
    ) -> T:
        """Runs each query that the work asks for, and gives its result. Only `settle` runs other SQL.

        Closed tables hold the rows of the record whose key is `caller`, and no others.
        """
        spent = 0.0
        try:
            request = next(work)
            while True:
                started = time.perf_counter()
                rows = self.database.rows(request.sql, request.params, long=request.long, caller=caller)
                spent += _milliseconds_since(started)
                request = work.send(rows)
        except StopIteration as done:
            if timings is not None:
                timings["lookup"] = round(spent, 2)
            return cast(T, done.value)

    def explain(self, context: Context, text: str) -> Parse:
        state = self.look_up(with_rows(self.manager.dialog_state, context, self._operator_settings.now(None)))
        return self.parser.parse(self.parser.words(text), state, text)

    @property
    def can_transfer(self) -> bool:
        """A telephone line has somewhere to put a call through to."""
        return any(one.to for one in self.departments)

    def now(self) -> datetime:
        """On the line's own clock."""
        return self._operator_settings.now(None)

    def today(self) -> date:
        return self.now().date()

    def fixed_phrases(self) -> list[str]:
        return [self.greet()[1].reply, *self.wording.fixed_phrases()]

    def close(self) -> None:
        self.database.close()

    def _reword(self, pairs: frozenset[tuple[str, str]]) -> "Agent":
        prompts, other = dict(sorted(pairs)), copy(self)
        other.wording = self.wording.reworded(prompts)
        other.manager = self.manager.worded(other.wording)
        other._rewordings = lru_cache(MAX_REWORDINGS_KEPT)(other._reword)
        if "greeting" in prompts:
            other._operator_settings = OperatorSettings(
                replace(self.settings, greeting=None), self.departments
            )
        return other

    def _respond(
        self, context: Context, hypotheses: Sequence[Hypothesis], today: date | None, keys: str | None = None
    ) -> Step:
        if self._gate:
            return self._gate.respond(self._plain(today), context, hypotheses, keys)
        return self._take_turn(context, hypotheses, keys, today)

    def _plain(self, today: date | None) -> PlainDialog:
        day = self._operator_settings.now(today).date()
        return PlainDialog(partial(self._take_turn, today=today), partial(self._step, today=today), day)

    def _take_turn(
        self, context: Context, hypotheses: Sequence[Hypothesis], keys: str | None, today: date | None
    ) -> Step:
        started, now = time.perf_counter(), self._operator_settings.now(today)
        try:
            context, event = self.look_up(self._interpreter.interpret(context, hypotheses, now, keys))
        except QueryError as error:
            event = _no_database(error)
        return self._step(context, event, today, slu=_milliseconds_since(started))

    def _step(self, context: Context, event: DialogEvent, today: date | None, slu: float = 0) -> Step:
        started, now = time.perf_counter(), self._operator_settings.now(today)
        operator, timings = self._operator_settings.operator(now), dict[str, float]()
        caller = context.caller.key if context.caller else None
        try:
            context, turn = self.look_up(self.manager.step(context, event, now, operator), timings, caller)
        except QueryError as error:
            context, turn = self.look_up(self.manager.step(context, _no_database(error), now, operator))
        reading, is_speech = event.readings[0], event.name == "speech"
        return context, replace(
            turn,
            transcript=reading.text,
            intents=self.parser.rules.intents(reading.frames, self.parser.rules.spec.default),
            slots=by_slot(reading.fills),
            confidence=round(reading.confidence, 4),
            reliability=reading.reliability,
            hypotheses=list(event.hypotheses),
            readings=[one.to_json() for one in event.readings[:MAX_READINGS_KEPT] if is_speech],
            masked=event.masked,
            unfinished=bool(reading.frames) and reading.frames[-1].unfinished,
            events=tuple(dict.fromkeys([event.name, *turn.events])),
            table=list(turn.table) if self._has_screen else turn.table,
            rows=self._fetching_on_demand(turn.rows, caller),
            timings=({"slu": slu} if is_speech else {}) | {"dialog": _milliseconds_since(started)} | timings,
        )

    def _fetching_on_demand(self, rows: Sequence[Row] | None, caller: str | None) -> Sequence[Row] | None:
        """The rest of a long result may take seconds to fetch, and a call never reads it."""
        if not isinstance(rows, LongRows):
            return rows
        return LongRows(rows.first, len(rows), lambda: self.look_up(with_rows(rows.fetch_all), caller=caller))


def _no_database(error: QueryError) -> DialogEvent:
    logger.error("the database did not answer: %s", error)
    return DialogEvent("no_database")


def _open_data(folder: Folder, settings: Settings) -> tuple[Database, SqlRules, Names]:
    rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
    identity = read_identity(folder)
    database = Database(settings.db or str(embedded_database(folder)), identity.closed if identity else ())
    return database, rules, Names(folder, rules, database)


def _milliseconds_since(started: float) -> float:
    return round(1000 * (time.perf_counter() - started), 2)
