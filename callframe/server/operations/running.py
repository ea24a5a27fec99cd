"""Loads a domain once, and serves it from this process or from forks of it."""

import asyncio
import gc
import logging
from collections.abc import Callable
from contextlib import ExitStack

from callframe.audio.voice_detector import VoiceDetector
from callframe.server.limits import Limits
from callframe.server.lines import browser
from callframe.server.operations.logs import LogFormat, start_log
from callframe.server.operations.metrics import FailureCounter, Meters
from callframe.server.operations.openings import Openings
from callframe.server.operations.serving import serve
from callframe.server.operations.supervisor import Post, Supervisor
from callframe.server.reloading import Reloader
from callframe.server.services import Services, warming
from callframe.server.switchboard import Switchboard
from callframe.settings import Settings


def run_server(
    settings: Settings,
    lines: Openings,
    limits: Limits,
    *,
    end_silence: float,
    reload: bool,
    log_format: LogFormat | None,
    loaded: Callable[[], object],
) -> None:
    log, meters = start_log(log_format), Meters(lines.workers)
    logging.getLogger().addHandler(FailureCounter(meters))
    reloader = Reloader(settings, browser.RATE, edits=reload)

    def work(post: Post) -> None:
        switchboard = Switchboard(services, limits.share(post.number, lines.workers), end_silence, meters)
        with log.in_background(post.number), warming(services, browser.RATE):
            asyncio.run(serve(switchboard, [*lines.openers(post), reloader.watching], post))

    with ExitStack() as stack:
        services = reloader.load_first(stack)
        if lines.workers > 1:
            _prepare_to_fork(services)
        gc.freeze()  # what is loaded stays, so no collection need pause calls, or copy pages, to see it
        loaded()
        if lines.workers > 1:
            Supervisor(meters, lines.shared, work, _announce).run()
        else:
            work(Post(0, {}, lambda notices: _announce([notices])))


def _prepare_to_fork(services: Services) -> None:
    """Loads what would otherwise be loaded in each worker. Neither network starts a thread of its own."""
    services.voice.load()
    VoiceDetector(browser.RATE)
    services.agent.fixed_phrases()
    services.agent.close()  # this and the next only empty their pools, so each worker connects afresh
    services.store.close()


def _announce(by_worker: list[list[str]]) -> None:
    """One line of text for each kind of line. Where workers differ, their addresses follow each other."""
    for notices in zip(*by_worker, strict=True):
        first, *others = dict.fromkeys(notices)
        print(first, *(other.partition(": ")[2] for other in others), flush=True)
