"""Runs work in a child process that has only so much memory and processor time."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import psutil

MEGABYTES = 1500  # of address space, beyond what the process has already


@dataclass(frozen=True)
class Run:
    result: Any
    error: str | None  # what was raised, or how the process died
    seconds: float
    megabytes: int  # by which its peak passed its start


def capped(work: Callable[[], Any], seconds: int) -> Run:
    context = multiprocessing.get_context("fork")
    results, sender = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(work, seconds, sender))
    child.start()
    sender.close()
    try:
        return results.recv()
    except EOFError:
        child.join()
        return Run(None, f"died of signal {-child.exitcode}", seconds, 0)
    finally:
        child.join()


def _run(work: Callable[[], Any], seconds: int, sender: Connection) -> None:
    before, result, error = psutil.Process().memory_info(), None, None
    resource.setrlimit(resource.RLIMIT_AS, (before.vms + MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        result = work()
    except BaseException as raised:  # a panic in a library's Rust is no Exception
        error = f"{type(raised).__name__}: {raised!s:.300}"
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    sender.send(Run(result, error, time.process_time(), max(0, peak - before.rss) // 10**6))
