"""callframe puts a database on the phone."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from callframe.api import Conversation, Service
    from callframe.errors import CallframeError
    from callframe.settings import Settings
    from callframe.turn import Turn

# onnxruntime reports its use to its maker unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = ["CallframeError", "Conversation", "Service", "Settings", "Turn"]
_HOMES = {
    "CallframeError": "errors",
    "Conversation": "api",
    "Service": "api",
    "Settings": "settings",
    "Turn": "turn",
}


def __getattr__(name: str) -> Any:
    """Imports on first use: the recogniser's workers import this package, and must never load pynini."""
    if name not in _HOMES:
        raise AttributeError(f"module 'callframe' has no attribute {name!r}")
    return getattr(import_module(f"callframe.{_HOMES[name]}"), name)
