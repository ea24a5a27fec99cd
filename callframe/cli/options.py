"""Options that several commands share. Each is also an environment variable."""

from collections.abc import Callable
from dataclasses import fields
from datetime import date
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from callframe.settings import Answerer, Engine, Settings


def option(name: str, help_text: str, **details: Any) -> Any:
    variable = "CALLFRAME_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=help_text, **details)


_SHARED = {
    "domain": Annotated[str, option("domain", "A shipped domain or a domain folder.", metavar="NAME|DIR")],
    "language": Annotated[str, option("language", "One of the domain's languages.", metavar="CODE")],
    "db": Annotated[str | None, option("db", "The database to answer from.", metavar="FILE|URL")],
    "today": Annotated[
        date | None,
        option("today", "The date that 'today' means.", metavar="YYYY-MM-DD", parser=date.fromisoformat),
    ],
    "trained": Annotated[Path | None, option("trained", "A folder written by `train`.", metavar="DIR")],
    "engine": Annotated[Engine, option("engine", "What listens: auto is Vosk, then Whisper if in doubt.")],
    "model": Annotated[Path | None, option("model", "A Vosk model folder.", metavar="DIR")],
    "models_url": Annotated[str, option("models-url", "Where Vosk models are downloaded.", metavar="URL")],
    "voice": Annotated[str | None, option("voice", "A Piper voice.", metavar="NAME|FILE")],
    "store": Annotated[str | None, option("store", "Where calls are kept.", metavar="FILE|URL")],
    "greeting": Annotated[str | None, option("greeting", "The line's first words.", metavar="TEXT")],
    "notice": Annotated[str | None, option("notice", "Said before the greeting.", metavar="TEXT")],
    "timezone": Annotated[str | None, option("timezone", "The line's time zone.", metavar="AREA/CITY")],
    "agent_hours": Annotated[
        str | None, option("agent-hours", "When a person is in: 'Mon-Fri 09:00-17:00'.", metavar="HOURS")
    ],
    "transfer_to": Annotated[
        str | None, option("transfer-to", "Where calls for a person go.", metavar="URI")
    ],
    "pronounce": Annotated[
        str | None, option("pronounce", "How the voice says names: 'Spokane=Spo can; ...'.", metavar="LIST")
    ],
    "booking_hook": Annotated[
        str | None, option("booking-hook", "Called to book and to cancel.", metavar="MODULE:FUNCTION")
    ],
    "notify": Annotated[
        str | None, option("notify", "Where bookings and messages are posted.", metavar="URL")
    ],
    "record": Annotated[bool, option("record", "Keep the audio of calls, and tell callers so.")],
    "keep_days": Annotated[
        int | None, option("keep-days", "Delete calls that are older than this.", metavar="DAYS", min=1)
    ],
    "answer": Annotated[Answerer, option("answer", "Who deals with a caller's first request.")],
}
DOMAIN = ("domain", "language", "db", "today", "timezone", "trained")
SPEECH = ("engine", "model", "models_url", "voice", "pronounce")
CALLS = ("store", "booking_hook", "notify", "greeting", "notice", "agent_hours", "transfer_to")
STUDIO = ("record", "keep_days", "answer")

EndSilence = Annotated[
    float, option("end-silence", "The least pause that ends a turn.", metavar="SECONDS", min=0, max=10)
]
CliCommand = Callable[..., None]


def with_settings(*names: str) -> Callable[[CliCommand], CliCommand]:
    """Gives a command these shared options, which it receives together as its `settings` argument."""
    defaults = {item.name: item.default for item in fields(Settings)}

    def decorate(command: CliCommand) -> CliCommand:
        @wraps(command)
        def run(**arguments: Any) -> None:
            settings = Settings(**{name: arguments.pop(name) for name in names})
            command(settings=settings, **arguments)

        own = [item for item in signature(command).parameters.values() if item.name != "settings"]
        shared = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=defaults[name], annotation=_SHARED[name])
            for name in names
        ]
        run.__signature__ = signature(command).replace(parameters=own + shared)  # type: ignore[attr-defined]
        run.__annotations__ = {item.name: item.annotation for item in own + shared}
        return run

    return decorate
