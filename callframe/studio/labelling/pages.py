"""The studio's labelling pages, and the requests that their scripts make."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from callframe.db.store.labels.audio import caller_wav
from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS
from callframe.db.store.labels.queues import QueueName
from callframe.db.store.labels.utterances import turn_key_of, utterance_id
from callframe.errors import CallframeError
from callframe.learn.labelling.suggestions import SlotMark
from callframe.studio.labelling.labeller import Labeller, Page
from callframe.studio.labelling.reviewer import REVIEWER
from callframe.studio.shell import AUTHOR, render, services_of
from callframe.util.validation import first_mistake

MAX_AT_ONCE = 1000  # utterances that one request labels or takes back

routes = web.RouteTableDef()

_Id = Annotated[str, Field(max_length=100)]
_Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Body = TypeVar("Body", bound=BaseModel)
T = TypeVar("T")


class UtteranceRef(BaseModel):
    queue: QueueName = QueueName.LABEL
    id: _Id | None = None


class ReadingRequest(BaseModel):
    id: _Id
    text: _Text


class OneLabel(ReadingRequest):
    queue: QueueName
    version: int
    intents: list[str]
    marks: list[SlotMark]


class ManyLabels(BaseModel):
    versions: Annotated[dict[_Id, int], Field(max_length=MAX_AT_ONCE)]
    intent: str


class UndoRequest(BaseModel):
    ids: Annotated[list[_Id], Field(max_length=MAX_AT_ONCE)]


@routes.get("/label")
async def editor(request: web.Request) -> web.Response:
    queue = request.query.get("queue", QueueName.LABEL.value)
    if queue not in list(QueueName):
        raise CallframeError(f"there is no such queue: choose one of {', '.join(QueueName)}")
    wanted = _turn_id(request) if "call" in request.query else request.query.get("id", "")
    page = await _with_labeller(request, Labeller.editor)
    return await render(request, "label.html", tab=queue, wanted=wanted, max_text=MAX_TEXT_CHARACTERS, **page)


@routes.get("/label/clusters")
async def clusters(request: web.Request) -> web.Response:
    page = await _with_labeller(request, Labeller.clusters)
    return await render(request, "label_clusters.html", tab="clusters", **page)


@routes.get("/label/agreement")
async def agreement(request: web.Request) -> web.Response:
    page = await _with_labeller(request, Labeller.agreement)
    return await render(request, "label_agreement.html", tab="agreement", **page)


@routes.get("/label/guide")
async def guide(request: web.Request) -> web.Response:
    return web.json_response(await _with_labeller(request, Labeller.guide))


@routes.get("/label/audio")
async def audio(request: web.Request) -> web.Response:
    key = turn_key_of(request.query.get("id", "")) or ("", 0)
    wav = await _with_labeller(request, lambda labeller: caller_wav(labeller.utterances, *key))
    if not wav:
        raise web.HTTPNotFound(text="This turn was not recorded.")
    return web.Response(body=wav, content_type="audio/wav")


def _json_route(path: str, model: type[Body]) -> Callable[[Callable[[Labeller, Body], Page]], None]:
    """For a script's request: the body is checked, and the function runs in a thread."""

    def add(work: Callable[[Labeller, Body], Page]) -> None:
        @routes.post(path)
        async def handle(request: web.Request) -> web.Response:
            try:
                body = model.model_validate_json(await request.read())
            except ValidationError as error:
                raise first_mistake(error) from error
            return web.json_response(await _with_labeller(request, lambda labeller: work(labeller, body)))

    return add


@_json_route("/label/next", UtteranceRef)
def next_utterance(labeller: Labeller, asked: UtteranceRef) -> Page:
    return labeller.show(asked.queue, asked.id)


@_json_route("/label/read", ReadingRequest)
def read(labeller: Labeller, asked: ReadingRequest) -> Page:
    return labeller.reread(asked.id, asked.text)


@_json_route("/label/save", OneLabel)
def save(labeller: Labeller, given: OneLabel) -> Page:
    state = labeller.save(given.id, given.version, given.text, given.intents, given.marks)
    return labeller.show(given.queue, None if state else given.id) | {"saved": state}


@_json_route("/label/cluster", ManyLabels)
def save_many(labeller: Labeller, given: ManyLabels) -> Page:
    return {"ids": labeller.save_many(given.versions, given.intent)}


@_json_route("/label/undo", UndoRequest)
def undo(labeller: Labeller, asked: UndoRequest) -> Page:
    return {"undone": labeller.undo(asked.ids)}


@_json_route("/label/skip", UtteranceRef)
def skip(labeller: Labeller, asked: UtteranceRef) -> Page:
    labeller.queues.skip(asked.id or "")
    return labeller.show(asked.queue)


@_json_route("/label/unskip", UtteranceRef)
def unskip(labeller: Labeller, asked: UtteranceRef) -> Page:
    labeller.queues.unskip(asked.id)
    return labeller.show(asked.queue, asked.id)


def _turn_id(request: web.Request) -> str:
    key = turn_key_of(f"{request.query['call']}-{request.query.get('turn')}")
    if key is None:
        raise CallframeError("give the call's id and the turn's number")
    return utterance_id(key)


async def _with_labeller(request: web.Request, work: Callable[[Labeller], T]) -> T:
    request.config_dict[REVIEWER].wake()
    return await asyncio.to_thread(work, Labeller(services_of(request), request[AUTHOR]))
