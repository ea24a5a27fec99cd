"""Fixtures for every test. Nothing here reaches the user's own store or the official model site."""

import gc
import os
import shutil
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path

import pytest
from corpora import ATIS_DATABASE, TEST_MODEL
from hypothesis import settings

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.folder import SHIPPED
from callframe.nbest import Hypothesis
from callframe.server.rehearsing import rehearsal_lock
from callframe.settings import Settings

pytest_plugins = ["tests.serving"]

CLOSED_LOOPBACK_PORT = "http://127.0.0.1:9"
LONG_FILES = Path(__file__).with_name("long_files.txt")
THOROUGH = 5  # times as many random cases
GC_THRESHOLD = 50_000  # the tests load and train much, and make little garbage

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="make more random calls, and run the slowest test"
    )


def pytest_configure(config):
    config.option.loadscopereorder = False  # or xdist begins with the files that have the most tests
    config.addinivalue_line("markers", "thorough: slow, so it runs only with --thorough")
    if not config.getoption("thorough"):
        config.option.markexpr = config.option.markexpr or "not thorough"
    gc.set_threshold(GC_THRESHOLD)


def pytest_collection_modifyitems(items):
    """The long files go first, so that the workers end together."""
    names = [line for line in LONG_FILES.read_text().splitlines() if line and not line.startswith("#")]
    places = {LONG_FILES.parent / name: place for place, name in enumerate(names)}
    items.sort(key=lambda item: places.get(item.path, len(places)))
    gc.freeze()  # what has been imported stays


@pytest.fixture(scope="session")
def effort(request):
    """What the number of random calls is multiplied by."""
    return THOROUGH if request.config.getoption("thorough") else 1


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CALLFRAME_")]:
            if name != "CALLFRAME_CACHE":
                patch.delenv(name)
        if "CALLFRAME_CACHE" not in os.environ:
            patch.setenv("CALLFRAME_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("CALLFRAME_MODELS_URL", CLOSED_LOOPBACK_PORT)
        with ExitStack() as stack:
            with suppress(TimeoutError):  # a server rehearses only when it can take this lock
                stack.enter_context(rehearsal_lock())
            yield


@pytest.fixture(scope="session")
def vosk_model():
    if not TEST_MODEL.is_dir():
        pytest.skip("no Vosk model: set CALLFRAME_MODEL to the folder of an English one")
    return TEST_MODEL


@pytest.fixture(scope="session")
def atis_database():
    if not ATIS_DATABASE.is_file():
        pytest.skip("no ATIS database: set CALLFRAME_CORPORA to the folder that holds atis/atis.sqlite")
    return ATIS_DATABASE


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything, so there a skip can only hide a test."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def flights(private_environment):
    """The shipped domain on its own timetable, at the start of Monday 1 March 2027."""
    agent = Agent(Settings(today=date(2027, 3, 1)))
    yield agent
    agent.close()


@pytest.fixture
def ask(flights):
    """Holds a call with the given turns, and gives the last one's record."""

    def hold(*texts, agent=flights, today=None):
        context = Context()
        for text in texts:
            context, turn = agent.respond(context, [Hypothesis(text)], today)
        return turn

    return hold


@pytest.fixture
def flights_copy(tmp_path):
    """A copy of the shipped folder, for tests that edit it."""
    return shutil.copytree(SHIPPED / "flights", tmp_path / "flights")
