"""Gets one GTFS Realtime message, within a limit on its size and on the wait."""

import aiohttp
from google.protobuf.message import DecodeError
from google.transit.gtfs_realtime_pb2 import FeedHeader, FeedMessage
from yarl import URL

from callframe.domain.realtime_entry import KEY, RealtimeEntry
from callframe.errors import CallframeError
from callframe.util.http import request_problem, status_problem
from callframe.util.secrets import read_secret

ANSWER_SECONDS = 10.0
MAX_MEGABYTES = 32  # once it is unpacked


class NoMessageError(CallframeError):
    """Its words hold nothing of the address, which may have a key in it."""


def read_key(entry: RealtimeEntry) -> str | None:
    if not (entry.key_header or entry.key_parameter):
        return None
    if not (key := read_secret(KEY)) or not key.isprintable():
        raise CallframeError(f"`realtime` names a key: put it in {KEY}, on one line")
    return key


async def fetch(address: str, entry: RealtimeEntry, key: str | None) -> FeedMessage:
    url, headers = URL(address), {"User-Agent": "callframe"}
    if key and entry.key_parameter:
        url = url.update_query({entry.key_parameter: key})
    if key and entry.key_header:
        headers[entry.key_header] = key
    body = bytearray()
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ANSWER_SECONDS)) as session,
            session.get(url, headers=headers, allow_redirects=False) as answer,
        ):
            if problem := status_problem(answer.status):
                raise NoMessageError(problem)
            async for piece in answer.content.iter_any():
                body += piece
                if len(body) > MAX_MEGABYTES * 2**20:
                    raise NoMessageError(f"its answer is larger than {MAX_MEGABYTES} MB")
    except (TimeoutError, aiohttp.ClientError) as error:
        raise NoMessageError(request_problem(error, ANSWER_SECONDS)) from None
    return _parsed(bytes(body))


def _parsed(body: bytes) -> FeedMessage:
    try:
        message: FeedMessage = FeedMessage.FromString(body)
    except DecodeError:
        message = FeedMessage()
    if not message.header.gtfs_realtime_version:
        raise NoMessageError("its answer is not GTFS Realtime, as a protocol buffer")
    if message.header.incrementality != FeedHeader.FULL_DATASET:
        raise NoMessageError("it is a DIFFERENTIAL feed, which GTFS Realtime leaves undefined")
    return message
