"""Carries each change of a booking to the owner's system, signed as Standard Webhooks describes."""

import asyncio
import base64
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp
from standardwebhooks import Webhook

from callframe.call.services import Services
from callframe.db.store.bookings.listing import Entry, Listing
from callframe.db.store.bookings.outbox import Delivery, Outbox
from callframe.db.store.core import Store, domain_name
from callframe.errors import CallframeError, StoreError
from callframe.server.tasks import background_tasks
from callframe.settings import Settings
from callframe.util.http import request_problem, status_problem
from callframe.util.secrets import read_secret
from callframe.util.threads import log_failure

SECRET = "CALLFRAME_WEBHOOK_SECRET"
SECRET_BYTES = range(24, 65)
POLL_SECONDS = 1.0
ANSWER_SECONDS = 15.0
AT_ONCE = 8

_ADVICE = 'make one with: echo "whsec_$(openssl rand -base64 32)"'
_log = logging.getLogger("callframe.server")


def read_signers(settings: Settings) -> list[Webhook]:
    """While a secret is being replaced there are two, and a receiver may know either."""
    secrets = (read_secret(SECRET) or "").split()
    if settings.notify and not secrets:
        raise CallframeError(f"the webhook needs a secret in {SECRET}: {_ADVICE}")
    with suppress(ValueError):
        keys = [base64.b64decode(secret.removeprefix("whsec_"), validate=True) for secret in secrets]
        if all(len(key) in SECRET_BYTES for key in keys):
            return list(map(Webhook, keys))
    raise CallframeError(f"{SECRET} is whsec_ and then 24 to 64 bytes in base64: {_ADVICE}")


@asynccontextmanager
async def delivering(services: Callable[[], Services], signers: list[Webhook]) -> AsyncIterator[None]:
    """Every worker does this. The services are asked for each time, since a reload may change the address."""

    async def keep_delivering() -> None:
        while True:
            sent, settings = 0, services().agent.settings
            try:
                sent = await deliver_due(services().store, settings, signers) if settings.notify else 0
            except StoreError:  # calls report a store that is down, and it is asked again
                pass
            except Exception as error:
                log_failure("the webhook", error)
            await asyncio.sleep(0 if sent else POLL_SECONDS)

    async with background_tasks(keep_delivering()):
        yield


async def deliver_due(store: Store, settings: Settings, signers: list[Webhook]) -> int:
    """Tries a few, and says how many."""
    outbox = Outbox(store, settings.domain)

    async def deliver(delivery: Delivery) -> None:
        if not (body := await asyncio.to_thread(_body, store, settings, delivery)):
            return
        if problem := await _post(str(settings.notify), f"msg_{delivery.id}", body, signers):
            _log.warning("the webhook was not delivered: %s", problem)
            await asyncio.to_thread(outbox.failed, delivery, problem)
        else:
            await asyncio.to_thread(outbox.delivered, delivery)

    due = await asyncio.to_thread(outbox.claim, AT_ONCE)
    await asyncio.gather(*map(deliver, due))
    return len(due)


async def _post(url: str, message_id: str, body: str, signers: list[Webhook]) -> str | None:
    """What went wrong, in words that hold nothing of the address or of the answer's body."""
    if not signers:
        return f"{SECRET} is not set"
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "callframe",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signer.sign(message_id, now, body) for signer in signers),
    }
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ANSWER_SECONDS)) as session,
            session.post(url, data=body.encode(), headers=headers, allow_redirects=False) as answer,
        ):
            status = answer.status
    except (TimeoutError, aiohttp.ClientError) as error:
        return request_problem(error, ANSWER_SECONDS)
    return status_problem(status)


def _body(store: Store, settings: Settings, delivery: Delivery) -> str | None:
    """None if its booking has just been deleted."""
    listing, zone = (
        Listing(store, settings.domain),
        ZoneInfo(settings.timezone) if settings.timezone else None,
    )
    if not (entry := listing.get(delivery.code)):
        return None

    def local(at: datetime | None) -> str | None:
        return at.astimezone(zone).isoformat(timespec="seconds") if at else None

    def code_and_times(of: Entry) -> dict[str, Any]:
        return {"code": of.told_code, "starts_at": local(of.starts_at), "ends_at": local(of.ends_at)}

    before = listing.get(entry.moved_from) if entry.moved_from and delivery.event == "moved" else None
    data = {
        "id": entry.first_code,
        "line": domain_name(settings.domain),
        "kind": entry.kind,
        **code_and_times(entry),
        "name": entry.holder,
        "title": entry.title,
        "quantity": entry.quantity,
        "price": entry.price,
        "fields": entry.fields,
        "items": entry.rows,
        "previous": before and code_and_times(before),
    }
    event = {"type": f"{entry.kind}.{delivery.event}", "timestamp": local(delivery.created_at)}
    return json.dumps(event | {"data": data})
