"""Retraining on a running server. The small restaurants domain keeps it quick. The speech is synthetic."""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from aiohttp.test_utils import TestServer

from callframe.call.limits import Limits
from callframe.db.store.calls.recordings import Recordings, encode_chunk
from callframe.db.store.deletion.deleting import delete_calls
from callframe.db.store.labels.consensus import Label
from callframe.db.store.versions.training import TrainingResult, Trainings
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.learn.data.stored import is_held_out
from callframe.nbest import Hypothesis
from callframe.server import reloading
from callframe.server.app import make_app
from callframe.server.call_manager import CallManager
from callframe.server.network.access import AccessControl
from callframe.settings import Settings
from callframe.studio.training import trainer
from tests.browsers import STUDIO, studio_client
from tests.labelling import label_turn

SEARCH = "request(restaurant)"


@pytest.fixture
def serving(vosk_model, tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0.1)
    monkeypatch.setattr(trainer, "POLL_SECONDS", 0.1)
    settings = Settings(str(SHIPPED / "restaurants"), model=vosk_model, store=str(tmp_path / "calls.sqlite"))

    @asynccontextmanager
    async def start():
        reloader = reloading.Reloader(settings, edits=False)
        with ExitStack() as stack:
            first = reloader.load_first(stack)
            async with (
                reloader.watching(call_manager := CallManager(first, Limits())),
                TestServer(make_app(call_manager, AccessControl(), [], STUDIO)) as server,
                studio_client(server.make_url("")) as client,
            ):
                yield call_manager, client

    return start


def typed(services, text):
    return services.agent.respond(Context(), [Hypothesis(text)])[1]


def stored(services, turn, held_out=False):
    """In a call that is on the wanted side of the split."""
    domain = services.agent.settings.domain
    new = (services.store.start_call(line="browser", domain=domain, language="en") for _ in count())
    call_id = next(name for name in new if is_held_out(name) == held_out)
    services.store.add_turn(call_id, turn)
    return call_id


def label(services, call_id, text, *tags):
    label_turn(services.store, call_id, 1, Label("first", text, (SEARCH,), tags))


async def page(client):
    return " ".join((await (await client.get("/studio/train")).text()).split())


async def shows(client, words):
    async with asyncio.timeout(300):
        while words not in (html := await page(client)):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    return html


def fabricate(services, archive, objections):
    """A version like the newest real one, with other contents."""
    versions = trainer.versions_of(services)
    figures = next(version.figures for version in versions.all() if version.figures)
    Trainings(versions).ask("second")
    version = Trainings(versions).claim()
    result = TrainingResult(
        archive, figures | {"objections": objections}, {}, (), versions.live().id, not objections
    )
    Trainings(versions).finish(version, result)


async def test_the_life_of_a_version(serving, speech, until):
    async with serving() as (call_manager, client):
        shipped = call_manager.services
        assert "Nothing has been trained yet" in await page(client)
        assert typed(shipped, "starving for greek <b>grub").act != "answer"
        first = stored(shipped, typed(shipped, "starving for thai <b>grub"))
        label(shipped, first, "starving for thai <b>grub", "O", "O", "B-food", "O")
        label(
            shipped, stored(shipped, typed(shipped, "thai scran"), held_out=True), "thai scran", "B-food", "O"
        )
        wizard = {"name": "second", "mode": "paraphrase", "paraphrase": "goodbye"}
        stored(shipped, replace(typed(shipped, "goodbye"), transcript="toodles", wizard=wizard))
        stored(shipped, typed(shipped, "do find me a cheap indian restaurant"))
        pricey = stored(shipped, typed(shipped, "somewhere swanky"))
        label(shipped, pricey, "somewhere swanky", "O", "B-pricerange")
        refused = await client.post(
            "/studio/train/paraphrase", data={"id": f"{pricey}-1", "text": "somewhere posh-ish"}
        )
        assert "does not understand" in await refused.text()
        await client.post(
            "/studio/train/paraphrase", data={"id": f"{pricey}-1", "text": "somewhere expensive"}
        )

        samples = speech("I am starving for Greek grub.", 16000)
        heard = shipped.agent.respond(Context(), shipped.recogniser.transcribe(samples, 16000))[1]
        spoken = stored(
            shipped, replace(heard, times={"asked": 0, "asked_until": len(samples) / 16000}), True
        )
        Recordings(shipped.store).add_chunk(
            spoken, encode_chunk(0, np.column_stack([samples, 0 * samples]), 16000)
        )
        label(shipped, spoken, "i am starving for greek grub", "O", "O", "O", "O", "B-food", "O")

        with call_manager.admit() as call_in_progress:
            await client.post("/studio/train")
            await shows(client, "Training version 1")
            html = await shows(client, "Version 1 is live")
            assert call_in_progress.services is shipped
            assert shipped.recogniser.transcribe(samples, 16000)
        for words in ("too few held-out calls", "Word error", "perplexity", "Brier", "and 1 unlabelled turn"):
            assert words in html
        assert "&lt;b&gt;grub" in html
        live = call_manager.services
        turn = live.agent.respond(Context(), live.recogniser.transcribe(samples, 16000))[1]
        assert (turn.act, turn.transcript) == ("answer", "i am starving for greek grub")
        assert typed(live, "irish scran").confidence == 1  # of a held-out call
        assert typed(live, "somewhere swanky").slots == {"pricerange": "expensive"}
        assert typed(live, "toodles").ends_call

        fabricate(call_manager.services, b"cut short", ["Slot F1 got worse."])
        assert "did not go live by itself. Slot F1 got worse." in await page(client)
        assert (await client.post("/studio/train/live", data={"version": "2"})).status == 400
        await client.post("/studio/train/live", data={"version": "2", "insist": "yes"})
        assert "New calls here get version 1" in await shows(client, "could not load version 2")

    async with serving() as (call_manager, client):
        assert typed(call_manager.services, "toodles").ends_call  # from the very first call
        await client.post("/studio/train/live", data={"version": "1"})
        folder = call_manager.services.agent.settings.trained.parents[1]
        assert list(folder.rglob("Gr.fst"))
        store = call_manager.services.store
        await asyncio.to_thread(
            delete_calls, store, [call.id for call in store.calls(1000)], store.calls(1)[0].started_at.date()
        )
        await until(lambda: not folder.exists())
        html = await shows(client, "The line as shipped is live")
        assert "could not be trained: there are no labels to learn from" in html
        assert "scran" not in await (await client.get("/studio/train?version=1")).text()
        assert not typed(call_manager.services, "toodles").ends_call
