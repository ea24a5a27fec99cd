"""Answers a JSON Lines file of turns. A bad line gets an error, and the rest go on."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat, ValidationError

from callframe.api import Conversation, Service
from callframe.errors import CallframeError
from callframe.nbest import MAX_HYPOTHESES
from callframe.tables.reading.fields import WrittenDateOrTime
from callframe.turn import Turn
from callframe.util.jsonlines import read_objects
from callframe.util.validation import first_mistake

READING = ("transcript", "intents", "slots", "confidence", "reliability", "opinion")
PRINTED = (*READING, "act", "reply", "state", "sql", "params", "rows")


class BatchLine(BaseModel):
    audio: str | None = None
    nbest: Annotated[list[tuple[str, FiniteFloat]], Field(max_length=MAX_HYPOTHESES)] | None = None
    text: str | None = None
    today: Annotated[
        WrittenDateOrTime | None, BeforeValidator(lambda given: None if given == "" else given)
    ] = None
    session: Any = None


def answer_file(service: Service, path: Path) -> Iterator[dict[str, Any]]:
    sessions: dict[str, Conversation] = {}
    service.store  # noqa: B018  (a store that cannot be opened is not the fault of any one line)
    try:
        for number, content in read_objects(path):
            identity = content.get("id") if isinstance(content, dict) else None
            try:
                if isinstance(content, CallframeError):
                    raise content
                turn = _answer(service, _checked(content), path.parent, sessions)
                record = turn.to_json()
                yield {"id": identity} | {key: record[key] for key in PRINTED}
            except CallframeError as error:
                yield {"id": identity, "error": f"line {number}: {error}"}
    finally:
        for conversation in sessions.values():
            conversation.end()


def _checked(content: dict[str, Any]) -> BatchLine:
    try:
        line = BatchLine.model_validate(content)
    except ValidationError as error:
        raise first_mistake(error) from error
    if not line.audio and line.nbest is None and line.text is None:
        raise CallframeError("the line has no audio, nbest or text")
    return line


def _answer(service: Service, line: BatchLine, folder: Path, sessions: dict[str, Conversation]) -> Turn:
    key = None if line.session in (None, "") else json.dumps(line.session, sort_keys=True)
    conversation = sessions.get(key or "") or service.conversation("batch")
    if key:
        sessions[key] = conversation
    try:
        if line.audio:
            return conversation.hear(folder / line.audio, line.today)
        if line.nbest is not None:
            return conversation.consider(line.nbest, line.today)
        return conversation.say(line.text or "", line.today)
    finally:
        if not key:
            conversation.end()
