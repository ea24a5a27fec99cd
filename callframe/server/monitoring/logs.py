"""The server's log: a line for each event, with its call's id, and nothing that anybody said."""

import io
import json
import logging
import os
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from enum import StrEnum
from threading import Thread
from typing import IO, Any, cast

MAX_WAITING_LINES = 10_000  # past this nobody is reading the log, and lines are dropped
FLUSH_SECONDS = 2

call_id: ContextVar[str | None] = ContextVar("call_id", default=None)

_log = logging.getLogger("callframe.server")


class LogFormat(StrEnum):
    JSON = "json"
    TEXT = "text"


def log_event(event: str, **fields: object) -> None:
    _log.info(event, extra={"fields": fields})


class Log(logging.Handler):
    """Writes to standard error."""

    def __init__(self, style: LogFormat) -> None:
        super().__init__()
        self.style = style
        self._worker: int | None = None
        self._waiting: queue.Queue[str | None] | None = None
        self._dropped = 0

    @contextmanager
    def in_background(self, worker: int) -> Iterator[None]:
        """For a process that takes calls, which a stuck reader of the log must not hold up."""
        waiting: queue.Queue[str | None] = queue.Queue()

        def write_all() -> None:
            for line in iter(waiting.get, None):
                _write(line)

        writer = Thread(target=write_all, name="log", daemon=True)
        writer.start()
        self._worker, self._waiting = worker, waiting
        try:
            yield
        finally:
            waiting.put(None)
            writer.join(FLUSH_SECONDS)

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting is None:
            _write(self.format(record))
        elif self._waiting.qsize() < MAX_WAITING_LINES:
            self._waiting.put(self.format(record))
            self._dropped = 0
        else:
            self._dropped += 1

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC)
        details: dict[str, Any] = {"call": call_id.get(), "worker": self._worker}
        details |= {"part": getattr(record, "part", None), "lines_dropped": self._dropped or None}
        details |= getattr(record, "fields", {})
        details = {name: value for name, value in details.items() if value is not None}
        level, message = record.levelname.lower(), _message(record)
        if self.style is LogFormat.JSON:
            head = {"time": at.isoformat(timespec="milliseconds"), "level": level, "message": message}
            return json.dumps(head | details, default=str)
        pairs = [f"{name}={value}" for name, value in details.items() if name != "part"]
        return " ".join([f"{at.astimezone():%H:%M:%S}", level, message, *pairs])


def start_log(style: LogFormat | None) -> Log:
    """With no style, a terminal gets text and anything else JSON."""
    from callframe.util.progress import console

    style = style or (LogFormat.TEXT if sys.stderr.isatty() else LogFormat.JSON)
    logging.getLogger().addHandler(log := Log(style))
    logging.getLogger("callframe").setLevel(logging.INFO)
    if style is LogFormat.JSON:
        console.file = cast(IO[str], _Notes())
    return log


def log_style() -> LogFormat | None:
    """That of the log which this process has started, if any."""
    return next((one.style for one in logging.getLogger().handlers if isinstance(one, Log)), None)


class _Notes(io.TextIOBase):
    """Takes what would be shown to someone who waits at a terminal."""

    def write(self, text: str) -> int:
        if text.strip():
            _log.info("%s", text.strip())
        return len(text)


def _message(record: logging.LogRecord) -> str:
    """A library may quote what it was given, so the details of its messages are left out."""
    if record.exc_info and record.exc_info[1]:
        from callframe.util.threads import kind_and_place

        return f"{record.name}: {kind_and_place(record.exc_info[1])}"
    if record.name.partition(".")[0] == "callframe":
        return record.getMessage()
    return f"{record.name}: {str(record.msg).partition(chr(10))[0]}"


def _write(line: str) -> None:
    """In one piece, so that workers' lines do not mix."""
    with suppress(OSError):
        os.write(2, f"{line}\n".encode(errors="replace"))
