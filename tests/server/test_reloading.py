"""Changes to a domain, while the server runs."""

import asyncio
import shutil
from contextlib import ExitStack, asynccontextmanager, nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

from callframe.call.limits import Limits
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.errors import CallframeError, StoreUnavailable
from callframe.nbest import Hypothesis
from callframe.server import reloading
from callframe.server.call_manager import CallManager


@pytest.fixture
def domain(tmp_path):
    return shutil.copytree(SHIPPED / "restaurants", tmp_path / "restaurants")


@pytest.fixture
def serving(domain, services, monkeypatch):
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0.02)

    @asynccontextmanager
    async def start(edits):
        settings = replace(services.agent.settings, domain=str(domain))
        reloader = reloading.Reloader(settings, edits=edits)
        with ExitStack() as stack:
            async with reloader.watching(call_manager := CallManager(reloader.load_first(stack), Limits())):
                yield call_manager

    return start


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def phone_number(services, name="amber lantern"):
    _, turn = services.agent.respond(Context(), [Hypothesis(f"what is the phone number of {name}")])
    return turn.rows[0]["phone"]


def can_hear(services, samples):
    try:
        services.recogniser.transcribe(samples, 8000)
    except CallframeError:
        return False
    return True


async def test_a_wrong_edit_keeps_the_last_good_version_and_a_right_one_is_applied(
    serving, domain, until, capsys
):
    wording, said = domain / "en" / "wording.yaml", []
    async with serving(edits=True) as call_manager:
        first = call_manager.services
        change(wording, "title: Restaurant guide", "title: [1, 2]")
        await until(lambda: said.append(capsys.readouterr().err) or "last good version" in "".join(said))
        assert f"{wording}:3: " in "".join(said)
        assert call_manager.services is first
        change(wording, "title: [1, 2]", "title: Where to eat")
        await until(lambda: call_manager.services is not first)
        assert (call_manager.services.agent.about.title, call_manager.services.store) == (
            "Where to eat",
            first.store,
        )
        assert call_manager.services.backlog is first.backlog


async def test_changed_data_needs_no_option_and_calls_in_progress_keep_theirs(
    serving, domain, until, monkeypatch
):
    monkeypatch.setattr(reloading, "run_in_subprocess", lambda *_: pytest.fail("it compiled"))
    async with serving(edits=False) as call_manager:
        with call_manager.admit() as admission:
            change(domain / "data" / "restaurant.csv", "01632 960341", "01632 960999")
            await until(lambda: call_manager.services is not admission.services)
            old, new = admission.services, call_manager.services
            assert (phone_number(old), phone_number(new)) == ("01632 960341", "01632 960999")
        assert (new.recogniser, new.voice, new.rehearsal) == (old.recogniser, old.voice, old.rehearsal)


async def test_a_new_name_is_understood_at_once_and_the_recogniser_follows(
    serving, domain, until, speech, monkeypatch
):
    samples, compiled = speech("Thank you, goodbye.", 8000)[:4000], asyncio.Event()
    rebuilt = SimpleNamespace(load=lambda: None, close=lambda: None)
    monkeypatch.setattr(reloading, "run_in_subprocess", lambda *_: compiled.wait())
    monkeypatch.setattr(reloading, "Recogniser", lambda *_: rebuilt)
    async with serving(edits=False) as call_manager:
        first = call_manager.services
        change(domain / "data" / "restaurant.csv", "Amber Lantern", "Amber Torch")
        await until(lambda: call_manager.services is not first)
        assert phone_number(call_manager.services, "amber torch") == "01632 960341"
        with call_manager.admit() as admission:
            compiled.set()
            await until(lambda: call_manager.services.recogniser is rebuilt)
            assert can_hear(admission.services, samples)
        await until(lambda: not can_hear(first, samples))
        assert phone_number(call_manager.services, "amber torch") == "01632 960341"


async def test_the_store_is_read_once_at_the_start_and_a_worker_is_replaced_without_it(services, monkeypatch):
    agent = SimpleNamespace(settings=services.agent.settings, close=lambda: None)
    light, sweeps = replace(services, agent=agent, recogniser=agent), []

    def sweep(_):
        sweeps.append(True)
        if len(sweeps) > 1:
            raise StoreUnavailable("the store is away")
        return []

    monkeypatch.setattr(reloading, "load_services", lambda _, store: nullcontext(replace(light, store=store)))
    monkeypatch.setattr(reloading.ModelCache, "sweep", sweep)
    reloader = reloading.Reloader(agent.settings, edits=False)
    with ExitStack() as stack:
        call_manager = CallManager(reloader.load_first(stack), Limits())
        async with reloader.watching(call_manager):
            assert len(sweeps) == 1
        monkeypatch.setattr(reloading, "os", SimpleNamespace(getpid=lambda: 0))
        async with reloader.watching(call_manager):
            assert len(sweeps) == 2
