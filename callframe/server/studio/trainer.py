"""Takes up the trainings that are asked for. Every server does so, and the store lets one run at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import web

from callframe.db.store import StoreError
from callframe.db.versions.shelf import version_at
from callframe.db.versions.training import INTERRUPTED, RENEW_SECONDS, Trainings
from callframe.db.versions.versions import Version, Versions
from callframe.errors import CallframeError
from callframe.server.apart import run_apart
from callframe.server.services import Services
from callframe.server.studio.shell import SWITCHBOARD
from callframe.server.switchboard import Switchboard
from callframe.settings import Settings

POLL_SECONDS = 1.0


def versions_of(services: Services) -> Versions:
    folder = services.agent.lexicon.folder
    return Versions(services.store, folder.root.name, folder.language)


def is_pinned(services: Services) -> bool:
    """Whether the server was started with a trained folder of its own."""
    trained = services.agent.settings.trained
    return trained is not None and version_at(trained) is None


async def train_when_asked(studio: web.Application) -> AsyncIterator[None]:
    task = asyncio.create_task(_take_up(studio[SWITCHBOARD]))
    yield
    task.cancel()
    await asyncio.wait([task])


async def _take_up(switchboard: Switchboard) -> None:
    trainings = Trainings(versions_of(switchboard.services))
    while not is_pinned(switchboard.services):
        await asyncio.sleep(POLL_SECONDS)
        with suppress(StoreError):  # one that is left under way lapses, since nobody renews it
            if version := await asyncio.to_thread(trainings.take_up):
                await _train(trainings, switchboard.services.agent.settings, version)


async def _train(trainings: Trainings, settings: Settings, version: Version) -> None:
    work, problem = asyncio.create_task(run_apart(_retrain, settings, version)), INTERRUPTED
    try:
        while not (await asyncio.wait([work], timeout=RENEW_SECONDS))[0]:
            await asyncio.to_thread(trainings.renew, version.id)
        work.result()
    except CallframeError as error:
        problem = str(error)
    finally:
        work.cancel()
        await asyncio.wait([work])
        await asyncio.to_thread(trainings.fail, version, problem)  # nothing, if it has finished


def _retrain(settings: Settings, version: Version) -> None:
    from callframe.learn.retraining import retrain  # it brings scikit-learn, which a server never loads

    retrain(settings, version)
