"""Fixtures for calls: one set of services and one `callframe serve`. Callers' speech is synthetic."""

import asyncio
from dataclasses import replace
from datetime import date
from functools import cache

import callers
import numpy as np
import pytest

from callframe.audio.samples import resample
from callframe.call.limits import Limits
from callframe.call.services import load_services
from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.settings import Engine, Settings
from callframe.tts.voice import Voice
from tests.phone import Phone

TODAY = date(2027, 3, 1)
TIMEOUT = 60  # seconds; only a failing test waits this long


@pytest.fixture(scope="session")
def services(vosk_model, tmp_path_factory):
    store = tmp_path_factory.mktemp("store") / "calls.sqlite"
    settings = Settings(model=vosk_model, engine=Engine.VOSK, store=str(store), today=TODAY)
    with load_services(settings) as opened:
        yield opened


@pytest.fixture(scope="session")
def speech():
    @cache
    def speak(text):
        # A new voice always says it the same way.
        return Voice(Settings(), read_language(find_folder("flights", "en"))).speak(text)

    def say(text, rate, before=0.3, after=0.6):
        silences = [np.zeros(round(seconds * rate), np.int16) for seconds in (before, after)]
        return np.concatenate([silences[0], resample(*speak(text), rate), silences[1]])

    return say


@pytest.fixture
def until():
    async def wait(condition):
        async with asyncio.timeout(TIMEOUT):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return found

    return wait


@pytest.fixture
async def dial(services, until):
    phones = []

    async def place_call(limits=None, options=None, **parts):
        phones.append(phone := Phone(replace(services, **parts), limits or Limits(), **options or {}))
        await until(lambda: phone.answers(0))
        return phone

    yield place_call
    for phone in phones:
        await phone.put_down()


@pytest.fixture(scope="session")
def start_server(tmp_path_factory):
    def start(*options, **environment):
        return callers.start_server(
            tmp_path_factory.mktemp("server"), f"--today={TODAY}", *options, **environment
        )

    return start


@pytest.fixture(scope="session")
def server(start_server, vosk_model):
    with start_server(f"--model={vosk_model}", "--max-calls=4", "--allow-host=line.example") as started:
        yield started
