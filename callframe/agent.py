"""A domain with its database, ready to take turns: hypotheses in, a turn's record out."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from callframe.db.query.builder import QueryBuilder
from callframe.db.query.database import Database, QueryError
from callframe.db.query.evidence import read_evidence
from callframe.db.query.names import Names
from callframe.db.query.results import joined
from callframe.db.query.rules import SqlRules
from callframe.db.query.schema import check_schema
from callframe.db.transactions import Transaction, TransactionResult
from callframe.dialog.card_numbers import CardNumberFilter
from callframe.dialog.context.state import Context, DigitCount
from callframe.dialog.lookup.answers import Answer, DataSource
from callframe.dialog.manager import DialogManager
from callframe.dialog.operator_settings import OperatorSettings
from callframe.dialog.rules.result_table import alike
from callframe.dialog.rules.turn_state import DialogEvent
from callframe.dialog.wording.phrases import About, Wording
from callframe.domain.files import read_spec
from callframe.domain.folder import Folder, find_folder
from callframe.domain.lexicon import Lexicon
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.frames.rules import FrameRules
from callframe.slu.masking import masked
from callframe.slu.models import load_models
from callframe.slu.parser import Parse, Parser
from callframe.slu.semantics.frames import Reading, by_slot
from callframe.slu.understanding import Understander, Understanding
from callframe.tables.embedded import embedded_database
from callframe.turn import Turn

MAX_WORDS = 600  # in one turn; several minutes of speech
MAX_CHARACTERS = 6000
MAX_READINGS_KEPT = 5
HYPOTHESES_SEARCHED_FOR_CARDS = 3
MAX_REWORDINGS_KEPT = 32

Step = tuple[Context, Turn]

logger = logging.getLogger(__name__)


def open_lexicon(settings: Settings) -> Lexicon:
    """The domain's grammars with the database's names, for work that needs nothing more."""
    folder, database, _, names = _open_data(settings)
    database.close()
    return Lexicon(folder, read_evidence(folder, names.heard).heard)


class Agent:
    """It keeps nothing of any call, so many calls can share it, from any thread.

    Where a method takes `today`, a date means the start of that day and a datetime that moment.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._operator_settings = OperatorSettings(settings)
        folder, self._database, sql_rules, names = _open_data(settings)
        evidence = read_evidence(folder, names.heard)
        self.lexicon = Lexicon(folder, evidence.heard)
        frames = FrameRules(folder, (*self.lexicon.entities, *self.lexicon.cues))
        builder = QueryBuilder(sql_rules, self._database.backend, evidence)
        check_schema(folder, builder, self._database)
        self.parser = Parser(self.lexicon, frames, load_models(self.lexicon, settings.trained))
        self._understander = Understander(self.parser, settings.trained)
        self.wording = Wording(folder, names)
        self.manager = DialogManager(
            folder, frames, DataSource(builder, self._database.rows, names.say), self.wording
        )
        dialog = self.manager.rule_set.spec
        ranking = {
            sql_rules.order_slot,
            sql_rules.top_slot,
            *([dialog.timetable.next] if dialog.timetable else []),
        }
        self._cards = CardNumberFilter(self.parser, dialog, ranking)
        spec = self.wording.spec
        self.about = About(spec.title, "" if settings.db else spec.notice, spec.suggestions)
        self._rewordings = lru_cache(MAX_REWORDINGS_KEPT)(self._reword)

    def reworded(self, prompts: Mapping[str, str]) -> "Agent":
        """A copy with these templates in place of the named phrases. It shares all else: do not close it.

        The first use of a set of prompts compiles the wording, which is work for a thread.
        """
        return self._rewordings(frozenset(prompts.items())) if prompts else self

    def greet(self, can_transfer: bool = True, today: date | None = None) -> Step:
        return self._step(Context(can_transfer=can_transfer), DialogEvent("start"), today)

    def prompt_after_silence(self, context: Context, today: date | None = None) -> Step:
        """The reply is empty while the line is waiting at the caller's request."""
        return self._step(context, DialogEvent("silence"), today)

    def after_failed_transfer(self, context: Context, today: date | None = None) -> Step:
        return self._step(replace(context, can_transfer=False), DialogEvent("no_transfer"), today)

    def respond(self, context: Context, hypotheses: Sequence[Hypothesis], today: date | None = None) -> Step:
        typed = hypotheses[0].text.strip(" .!") if len(hypotheses) == 1 and not hypotheses[0].words else ""
        if len(typed) == 1 and self.manager.asks_yes_or_no(context):
            key = self.wording.key_for_typed(typed)
            if key and not (context.candidates and key != typed):
                return self.press(context, key, today)
        return self._respond(context, hypotheses, today)

    def press(self, context: Context, keys: str, today: date | None = None) -> Step:
        """Keys stand for words, which depend on what was asked. A closing hash key is left out."""
        words = self.wording.words_for_keys(keys, context, self._operator_settings.now(today).date())
        return self._respond(context, [Hypothesis(words)], today, keys)

    def settle(
        self, step: Step, run: Callable[[Transaction], TransactionResult], today: date | None = None
    ) -> Step:
        """Finishes a turn that `needs_store`. Call it only once the turn can no longer be taken back."""
        context, turn = step
        if context.errand is None:
            return step
        context, result = self._step(context, DialogEvent("outcome", outcome=run(context.errand)), today)
        heard = (
            "transcript",
            "intents",
            "slots",
            "confidence",
            "reliability",
            "hypotheses",
            "readings",
            "masked",
            "timings",
        )
        return context, replace(
            result,
            rules=turn.rules + result.rules,
            events=turn.events + result.events,
            **{name: getattr(turn, name) for name in heard},
        )

    def explain(self, context: Context, text: str) -> Parse:
        moment = self.manager.moment(context, self._operator_settings.now(None))
        return self.parser.parse(self.parser.words(text), moment, text)

    def today(self) -> date:
        """On the line's own clock."""
        return self._operator_settings.now(None).date()

    def fixed_phrases(self) -> list[str]:
        return [self.greet()[1].reply, *self.wording.fixed_phrases()]

    def close(self) -> None:
        self._database.close()

    def _reword(self, pairs: frozenset[tuple[str, str]]) -> "Agent":
        prompts, other = dict(sorted(pairs)), copy(self)
        other.wording = self.wording.reworded(prompts)
        other.manager = self.manager.worded(other.wording)
        other._rewordings = lru_cache(MAX_REWORDINGS_KEPT)(other._reword)
        if "greeting" in prompts:
            other._operator_settings = OperatorSettings(replace(self.settings, greeting=None))
        return other

    def _respond(
        self, context: Context, hypotheses: Sequence[Hypothesis], today: date | None, keys: str | None = None
    ) -> Step:
        started = time.perf_counter()
        if any(len(item.text) > MAX_CHARACTERS or len(item.text.split()) > MAX_WORDS for item in hypotheses):
            return self._step(context, DialogEvent("too_long", [Reading("", (), 1.0, 0.0, 4)]), today)
        if hidden := self._without_card(hypotheses):
            return self._refuse_card(
                replace(context, digits=DigitCount(in_card=True)), Reading(hidden, ()), today
            )
        try:
            resumed, understanding = self._understand(context, hypotheses, self._operator_settings.now(today))
        except QueryError as error:
            logger.error("the database did not answer: %s", error)
            return self._step(context, DialogEvent("no_database"), today)
        readings, heard = understanding.readings, list(hypotheses)
        if self.manager.rule_set.spec.mask_cards:
            screening = self._cards.screen(readings[0], resumed, keys)
            context, resumed = (replace(each, digits=screening.count) for each in (context, resumed))
            if screening.masked and screening.is_card:
                return self._refuse_card(context, screening.masked, today)
            if screening.masked:
                readings, heard = [screening.masked], []
        understood = _milliseconds_since(started)
        context, turn = self._step(
            replace(resumed, beliefs=understanding.beliefs), DialogEvent("speech", readings), today
        )
        return context, replace(
            turn,
            hypotheses=heard,
            readings=[reading.to_json() for reading in readings[:MAX_READINGS_KEPT]],
            masked=readings is not understanding.readings,
            timings={"slu": understood} | turn.timings,
        )

    def _refuse_card(self, context: Context, masked: Reading, today: date | None) -> Step:
        context, turn = self._step(context, DialogEvent("card", [masked]), today)
        return context, replace(turn, masked=True)

    def _understand(
        self, context: Context, hypotheses: Sequence[Hypothesis], now: datetime
    ) -> tuple[Context, Understanding]:
        """A fragment that makes no sense after a side question may go on with the main one."""
        understanding = self._understand_in(context, hypotheses, now)
        if context.topic.left and _is_stray(understanding.readings[0]):
            resumed = replace(context, topic=self.manager.topics.on_task(context.topic, context.topic.left))
            other = self._understand_in(resumed, hypotheses, now)
            if not _is_stray(other.readings[0]):
                return resumed, other
        return context, understanding

    def _understand_in(
        self, context: Context, hypotheses: Sequence[Hypothesis], now: datetime
    ) -> Understanding:
        """The turn may name a place where it is already tomorrow, or still yesterday."""
        moment = self.manager.moment(context, now)
        understanding = self._understander.understand(hypotheses, moment)
        there = self.manager.moment(context, now, understanding.readings[0].frames)
        return (
            understanding if there.today == moment.today else self._understander.understand(hypotheses, there)
        )

    def _without_card(self, hypotheses: Sequence[Hypothesis]) -> str | None:
        searched = hypotheses[:HYPOTHESES_SEARCHED_FOR_CARDS] if self.manager.rule_set.spec.mask_cards else ()
        return next(filter(None, (masked(hypothesis.text, self.lexicon) for hypothesis in searched)), None)

    def _step(self, context: Context, event: DialogEvent, today: date | None) -> Step:
        started, now = time.perf_counter(), self._operator_settings.now(today)
        try:
            move = self.manager.step(context, event, now, self._operator_settings.operator(now))
            result = _result(move.answers)
        except QueryError as error:
            logger.error("the database did not answer: %s", error)
            move, result = (
                self.manager.step(
                    context, DialogEvent("no_database"), now, self._operator_settings.operator(now)
                ),
                {},
            )
        reading = event.readings[0]
        return move.context, Turn(
            act=move.act,
            reply=move.reply.spoken,
            written="" if move.reply.written == move.reply.spoken else move.reply.written,
            transcript=reading.text,
            intents=self.parser.rules.intents(reading.frames, self.parser.rules.spec.default),
            slots=by_slot(reading.fills),
            confidence=round(reading.confidence, 4),
            reliability=reading.reliability,
            rules=move.rules,
            events=tuple(dict.fromkeys([event.name, move.event])),
            state=move.context.to_json(),
            table=self.wording.table(move.table.lookup, move.table.rows) if move.table.rows else [],
            table_length=move.table.length,
            picks=self.wording.words_for_rows(move.table.choices),
            unfinished=bool(reading.frames) and reading.frames[-1].unfinished,
            needs_store=move.context.errand is not None,
            keys_wanted=self.manager.keys_wanted(move.context),
            slow=move.context.slow,
            ends_call=move.ends_call,
            transfers=move.transfers,
            timings={"dialog": _milliseconds_since(started)},
            **result,
        )


def _open_data(settings: Settings) -> tuple[Folder, Database, SqlRules, Names]:
    folder = find_folder(settings.domain, settings.language)
    rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
    database = Database(settings.db or str(embedded_database(folder)))
    return folder, database, rules, Names(folder, rules, database)


def _is_stray(reading: Reading) -> bool:
    return any(frame.leftovers and not frame.intent for frame in reading.frames)


def _result(answers: list[Answer]) -> dict[str, Any]:
    if not (answers := alike(answers)):
        return {}
    parts = [f"SELECT * FROM ({answer.query.sql}) AS part" for answer in answers]
    return {
        "sql": " UNION ALL ".join(parts) if len(answers) > 1 else answers[0].query.sql,
        "params": {name: value for answer in answers for name, value in answer.query.params.items()},
        "rows": joined([answer.result for answer in answers]),
    }


def _milliseconds_since(started: float) -> float:
    return round(1000 * (time.perf_counter() - started), 2)
