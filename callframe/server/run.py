"""Loads a domain once, and serves it from this process or from forks of it."""

import asyncio
import gc
import logging
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from callframe.audio.vad import VoiceActivityDetector
from callframe.call.limits import Limits
from callframe.call.services import Services
from callframe.realtime.fetching import read_key
from callframe.realtime.polling import Poller
from callframe.server.call_manager import CallManager
from callframe.server.lines import browser
from callframe.server.listeners import Listeners
from callframe.server.monitoring.logs import LogFormat, start_log
from callframe.server.monitoring.metrics import FailureCounter, open_metrics
from callframe.server.rehearsing import rehearsing
from callframe.server.reloading import Reloader
from callframe.server.webhook import delivering, read_signers
from callframe.server.workers.serving import serve
from callframe.server.workers.supervisor import Supervisor, WorkerContext
from callframe.settings import Settings


def run_server(
    settings: Settings,
    lines: Listeners,
    limits: Limits,
    *,
    end_silence: float,
    reload: bool,
    successor: Path | None,
    log_format: LogFormat | None,
    loaded: Callable[[], object],
) -> None:
    log = start_log(log_format)
    reloader = Reloader(settings, edits=reload, successor=successor)
    openers = [
        *lines.openers,
        lambda call_manager, _: rehearsing(call_manager),
        lambda call_manager, _: reloader.watching(call_manager),
    ]

    def work(worker: WorkerContext) -> None:
        services.recogniser.load()  # Whisper cannot be shared across a fork
        call_manager = CallManager(services, limits.share(worker.number, lines.workers), end_silence, metrics)
        poller = Poller(lambda: call_manager.services.agent)
        with log.in_background(worker.number), closing(poller):
            asyncio.run(serve(call_manager, openers, worker))

    with ExitStack() as stack:
        metrics = stack.enter_context(open_metrics(lines.workers))
        logging.getLogger().addHandler(FailureCounter(metrics))
        services = reloader.load_first(stack)
        if services.agent.realtime:
            read_key(services.agent.realtime)
        signers = read_signers(services.agent.settings)
        openers.append(lambda call_manager, _: delivering(lambda: call_manager.services, signers))
        VoiceActivityDetector(browser.RATE)  # or the first call would wait for its network
        if lines.workers > 1:
            _prepare_to_fork(services)
        gc.freeze()  # what is loaded stays, so no collection need pause calls, or copy pages, to see it
        loaded()
        if lines.workers > 1:
            Supervisor(metrics, lines.shared, work, _announce).run()
        else:
            work(WorkerContext(0, {}, lambda notices: _announce([notices])))


def _prepare_to_fork(services: Services) -> None:
    """Closing only empties their pools, so each worker connects afresh."""
    services.agent.close()
    services.store.close()


def _announce(by_worker: list[list[str]]) -> None:
    """One line of text for each kind of line. Where workers differ, their addresses follow each other."""
    for notices in zip(*by_worker, strict=True):
        first, *others = dict.fromkeys(notices)
        print(first, *(other.partition(": ")[2] for other in others), flush=True)
