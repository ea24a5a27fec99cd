"""Finds a Piper voice's files, and downloads them the first time."""

import json
import re
from pathlib import Path
from typing import Any

from callframe.errors import CallframeError
from callframe.util.cache import cached_folder
from callframe.util.hub import download

REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")


def find_voice(voice: str) -> Path:
    """The network's file, for a voice given by name or by path."""
    if voice.endswith(".onnx"):
        network = Path(voice).expanduser().resolve()
        if not network.is_file():
            raise CallframeError(f"no voice at {network}")
        return network
    name = _NAME.fullmatch(voice)
    if name is None:
        raise CallframeError(f"no voice {voice!r}: give a name such as en_US-john-medium, or an .onnx file")
    return cached_folder("voices", voice, lambda folder: _download(name, folder)) / f"{voice}.onnx"


def read_config(network: Path) -> dict[str, Any]:
    """The settings that Piper keeps beside each network."""
    path = network.with_name(f"{network.name}.json")
    try:
        config: dict[str, Any] = json.loads(path.read_bytes())
        config["audio"]["sample_rate"] = int(config["audio"]["sample_rate"])
    except OSError as error:
        raise CallframeError(f"cannot read the voice's settings, {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise CallframeError(f"{path} does not hold a Piper voice's settings") from error
    return config


def _download(name: re.Match[str], folder: Path) -> None:
    voice, place = name[0], name.expand(r"\g<language>/\g<locale>/\g<speaker>/\g<quality>")
    files = [f"{place}/{voice}.onnx.json", f"{place}/{voice}.onnx"]
    download(REPOSITORY, files, folder, "voice", voice, "give --voice an .onnx file")
