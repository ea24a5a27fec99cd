"""A wizard's connection to one call."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from time import monotonic
from typing import Annotated, Literal

from aiohttp import WSMessage, WSMsgType, web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from callframe.agent import Agent
from callframe.call.call import Call
from callframe.call.limits import TokenBucket
from callframe.call.line import EndReason
from callframe.call.wizard.session import (
    ConsoleMessage,
    Wizard,
    WizardCommand,
    WizardMode,
    WizardSession,
)
from callframe.server.call_manager import CallManager
from callframe.server.lines.browser import TypedWords
from callframe.server.network.websocket import WebSocketWriter

MAX_MESSAGE_BYTES = 8192
MAX_MESSAGES_A_SECOND, MESSAGE_BURST = 5, 30
LOGIN_CHECK_SECONDS = 0.5
LOGIN_ENDED = "Your login has ended, so the system has the call again."

LoginCheck = Callable[[], Awaitable[bool]]

_STOCK_PREFIXES = ("wizard_", "invite", "scope", "ask_")  # of phrases that are true whenever they are said


class _Words(BaseModel):
    type: Literal["paraphrase", "reply", "aside"]
    text: TypedWords
    news: int | None = None


class _Suggestion(BaseModel):
    type: Literal["suggestion"]
    news: int | None = None


class _ModeMessage(BaseModel):
    type: Literal["mode"]
    mode: WizardMode


_Message = _Words | _Suggestion | _ModeMessage
_MESSAGE: TypeAdapter[_Message] = TypeAdapter(Annotated[_Message, Field(discriminator="type")])


async def live_calls(call_manager: CallManager) -> list[ConsoleMessage]:
    for call in call_manager.calls:
        await call.wizard_session.note_listed()
    return [{"id": call.id} | call.wizard_session.summary() for call in call_manager.calls]


def find_call(call_manager: CallManager, call_id: str) -> Call | None:
    return next((call for call in call_manager.calls if call.id == call_id), None)


class LoginEnded(Exception):
    pass


async def frames_from(connection: WebSocketWriter, logged_in: LoginCheck | None) -> AsyncIterator[WSMessage]:
    """Raises LoginEnded before any frame that was sent after that, and soon even if none is."""
    while True:
        try:
            frame = await connection.socket.receive(LOGIN_CHECK_SECONDS)
        except TimeoutError:
            frame = None
        if frame is not None and frame.type in (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED):
            return
        if logged_in and not await logged_in():
            raise LoginEnded
        if frame is not None:
            yield frame


async def attend(
    request: web.Request, call: Call | None, name: str, logged_in: LoginCheck | None = None
) -> web.WebSocketResponse:
    """Makes the request's sender the call's wizard, until either leaves. A relay checks the login itself."""
    if request.query.get("mode") not in list(WizardMode):
        raise web.HTTPBadRequest(text=f"The mode is one of: {', '.join(WizardMode)}.")
    async with WebSocketWriter(request, MAX_MESSAGE_BYTES) as connection:
        if call is None:
            why = EndReason.HUNG_UP.message
        elif call.wizard_session.wizard:
            why = f"This call has been taken by {call.wizard_session.wizard.name}."
        else:
            wizard = Wizard(name, connection.send, WizardMode(request.query["mode"]))
            why = await _take_call(frames_from(connection, logged_in), call, wizard)
        connection.send({"type": "ended", "message": why})
        await connection.close(EndReason.HUNG_UP)
    return connection.socket


async def _take_call(frames: AsyncIterator[WSMessage], call: Call, wizard: Wizard) -> str:
    wizard.send(
        {"type": "taken", "replies": _stock_replies(call.agent), "condition": call.wizard_session.condition}
    )
    listening = asyncio.create_task(_listen(frames, call.wizard_session, wizard))
    ended = asyncio.create_task(call.ended())
    try:
        await call.wizard_session.enter(wizard)
        await asyncio.wait([listening, ended], return_when=asyncio.FIRST_COMPLETED)
        return ended.result().message if ended.done() else listening.result()
    except LoginEnded:
        return LOGIN_ENDED
    finally:
        listening.cancel()
        ended.cancel()
        await call.wizard_session.leave()


async def _listen(frames: AsyncIterator[WSMessage], wizard_session: WizardSession, wizard: Wizard) -> str:
    bucket = TokenBucket(MAX_MESSAGES_A_SECOND, MESSAGE_BURST, monotonic())
    async for frame in frames:
        try:
            message = _MESSAGE.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
        except ValidationError:
            return "A message could not be read, so the system has the call again."
        if not bucket.spend(1, monotonic()):
            return "Messages came too fast, so the system has the call again."
        if isinstance(message, _ModeMessage):
            await wizard_session.set_mode(message.mode)
        else:
            news = wizard_session.news if message.news is None else message.news
            await wizard_session.command(
                WizardCommand(message.type, wizard.name, getattr(message, "text", ""), news)
            )
    return "The system has the call again."


def _stock_replies(agent: Agent) -> list[str]:
    phrases = agent.wording.spec.phrases
    names = [name for prefix in _STOCK_PREFIXES for name in phrases if name.startswith(prefix)]
    plain = (" ".join(phrases[name].split()) for name in names if "{" not in phrases[name])
    return list(dict.fromkeys(filter(None, plain)))
