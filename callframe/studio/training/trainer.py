"""Takes up the trainings that are asked for. Every server does so, and the store lets one run at a time."""

import asyncio
from contextlib import suppress

from callframe.call.services import Services
from callframe.db.store.versions.model_cache import version_at
from callframe.db.store.versions.training import INTERRUPTED, RENEW_SECONDS, Trainings
from callframe.db.store.versions.versions import Version, Versions
from callframe.errors import CallframeError, StoreError
from callframe.server.call_manager import CallManager
from callframe.server.subprocesses import run_in_subprocess
from callframe.server.tasks import background_tasks
from callframe.settings import Settings

POLL_SECONDS = 1.0


def versions_of(services: Services) -> Versions:
    folder = services.agent.lexicon.folder
    return Versions(services.store, folder.root.name, folder.language)


def is_pinned(services: Services) -> bool:
    """Whether the server was started with a trained folder of its own."""
    trained = services.agent.settings.trained
    return trained is not None and version_at(trained) is None


async def train_when_asked(call_manager: CallManager) -> None:
    while not is_pinned(call_manager.services):
        await asyncio.sleep(POLL_SECONDS)
        trainings = Trainings(versions_of(call_manager.services))  # a line may take the demonstration's place
        with suppress(StoreError):  # one that is left under way lapses, since nobody renews it
            if version := await asyncio.to_thread(trainings.claim):
                await _train(trainings, call_manager.services.agent.settings, version)


async def _train(trainings: Trainings, settings: Settings, version: Version) -> None:
    problem = INTERRUPTED
    try:
        async with background_tasks(run_in_subprocess(_retrain, settings, version)) as [work]:
            while not (await asyncio.wait([work], timeout=RENEW_SECONDS))[0]:
                await asyncio.to_thread(trainings.renew, version.id)
        work.result()
    except CallframeError as error:
        problem = str(error)
    finally:
        await asyncio.to_thread(trainings.fail, version, problem)  # nothing, if it has finished


def _retrain(settings: Settings, version: Version) -> None:
    """Imported here, since it brings scikit-learn, which a server never loads."""
    from callframe.learn.training.retraining import retrain

    retrain(settings, version)
