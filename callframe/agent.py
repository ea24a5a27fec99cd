"""A domain with its database, ready to take turns: hypotheses in, a turn's record out."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from callframe.db.database import Database
from callframe.db.embedded import embedded_database
from callframe.db.names import Names
from callframe.db.query import QueryBuilder
from callframe.db.rules import SqlRules
from callframe.db.schema import check_schema
from callframe.dialog.answers import Answer, Source
from callframe.dialog.context import Context
from callframe.dialog.manager import Manager
from callframe.dialog.wording import About, Wording
from callframe.domain.files import read_spec
from callframe.domain.folder import Folder, find_folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.frame_rules import FrameRules
from callframe.slu.frames import Reading, by_slot
from callframe.slu.lexicon import Lexicon
from callframe.slu.models import load_models
from callframe.slu.parser import Parse, Parser
from callframe.slu.understanding import Understander
from callframe.turn import Row, Turn

MAX_WORDS = 600  # in one turn; several minutes of speech
MAX_CHARACTERS = 6000
MAX_READINGS_KEPT = 5


def open_lexicon(settings: Settings) -> Lexicon:
    """The domain's grammars with the database's names, for work that needs nothing more."""
    folder, database, _, names = _open_data(settings)
    database.close()
    return Lexicon(folder, names.heard)


class Agent:
    """It keeps nothing of any call, so many calls can share it, from any thread."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        folder, self._database, sql_rules, names = _open_data(settings)
        self.lexicon = Lexicon(folder, names.heard)
        frames = FrameRules(folder, (*self.lexicon.entities, *self.lexicon.cues))
        builder = QueryBuilder(sql_rules)
        check_schema(folder, builder, self._database)
        self.parser = Parser(self.lexicon, frames, load_models(self.lexicon, settings.trained))
        self._understander = Understander(self.parser, settings.trained)
        self._wording = Wording(folder, names.say)
        self._manager = Manager(
            folder, frames, Source(builder, self._database.rows, names.say), self._wording
        )
        spec = self._wording.spec
        self.about = About(spec.title, "" if settings.db else spec.notice, spec.suggestions)

    def greet(self) -> tuple[Context, Turn]:
        return self._step(Context(), "start", Reading("", ()), self._today())

    def prompt_after_silence(self, context: Context) -> tuple[Context, Turn]:
        return self._step(context, "silence", Reading("", ()), self._today())

    def respond(
        self, context: Context, hypotheses: Sequence[Hypothesis], today: date | None = None
    ) -> tuple[Context, Turn]:
        started = time.perf_counter()
        today = today or self._today()
        if any(self._is_too_long(hypothesis.text) for hypothesis in hypotheses):
            return self._step(context, "too_long", Reading("", (), confidence=0.0, reliability=4), today)
        understanding = self._understander.understand(hypotheses, self._manager.moment(context, today))
        readings, context = understanding.readings, replace(context, beliefs=understanding.beliefs)
        understood = _milliseconds_since(started)
        context, turn = self._step(context, "speech", readings[0], today)
        return context, replace(
            turn,
            hypotheses=list(hypotheses),
            readings=[reading.to_json() for reading in readings[:MAX_READINGS_KEPT]],
            timings={"slu": understood} | turn.timings,
        )

    def explain(self, context: Context, text: str) -> Parse:
        return self.parser.parse(self.lexicon.words(text), self._manager.moment(context, self._today()))

    def fixed_phrases(self) -> list[str]:
        return self._wording.fixed_phrases()

    def close(self) -> None:
        self._database.close()

    def _today(self) -> date:
        return self.settings.today or date.today()

    def _is_too_long(self, text: str) -> bool:
        return len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS

    def _step(self, context: Context, event: str, reading: Reading, today: date) -> tuple[Context, Turn]:
        started = time.perf_counter()
        move = self._manager.step(context, event, reading, today)
        lookup, sql, params, rows = _result(move.answers)
        turn = Turn(
            act=move.act,
            reply=move.reply,
            transcript=reading.text,
            intents=self._intents(reading),
            slots=by_slot(reading.fills),
            confidence=round(reading.confidence, 4),
            reliability=reading.reliability,
            rule=move.rule,
            state=move.context.to_json(),
            sql=sql,
            params=params,
            rows=rows,
            unfinished=bool(reading.frames) and reading.frames[-1].unfinished,
            ends_call=move.ends_call,
            timings={"dialog": _milliseconds_since(started)},
        )
        shown = [
            row
            for answer in move.answers
            if answer.query.shape == move.answers[0].query.shape
            for row in answer.rows
        ]
        return move.context, replace(turn, table=self._wording.table(lookup, shown))

    def _intents(self, reading: Reading) -> list[str]:
        rules, intents = self.parser.rules, []
        for frame in reading.frames:
            slots = [rules.slots[fill.slot] for fill in frame.fills]
            implied = rules.spec.default if any(slot.type != "signal" for slot in slots) else None
            intents.append(next((slot.intent for slot in slots if slot.intent), frame.intent or implied))
        return [intent for intent in dict.fromkeys(intents) if intent]


def _open_data(settings: Settings) -> tuple[Folder, Database, SqlRules, Names]:
    folder = find_folder(settings.domain, settings.language)
    rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
    database = Database(settings.db or str(embedded_database(folder)))
    return folder, database, rules, Names(folder, rules, database)


def _result(answers: list[Answer]) -> tuple[str, str | None, dict[str, Any] | None, list[Row] | None]:
    """The first answer's query and rows, together with those of any others of the same kind."""
    if not answers:
        return "", None, None, None
    alike = [answer for answer in answers if answer.query.shape == answers[0].query.shape]
    parts = [f"SELECT * FROM ({answer.query.sql}) AS part" for answer in alike]
    sql = " UNION ALL ".join(parts) if len(alike) > 1 else alike[0].query.sql
    params = {name: value for answer in alike for name, value in answer.query.params.items()}
    return (
        "" if alike[0].query.counts else alike[0].query.lookup,
        sql,
        params,
        [row for answer in alike for row in answer.result],
    )


def _milliseconds_since(started: float) -> float:
    return round(1000 * (time.perf_counter() - started), 2)
