"""Finds a Piper voice's files, and downloads them the first time."""

import json
import re
from pathlib import Path
from typing import Any

from callframe.errors import CallframeError
from callframe.util.cache import cached_folder
from callframe.util.progress import working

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
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    voice, place = name[0], name.expand(r"\g<language>/\g<locale>/\g<speaker>/\g<quality>")
    with working(f"Downloading the voice {voice}"):
        for file in (f"{voice}.onnx.json", f"{voice}.onnx"):
            try:
                # With no network this fails at once, where the download would retry for half a minute.
                get_hf_file_metadata(hf_hub_url(REPOSITORY, f"{place}/{file}"))
                Path(hf_hub_download(REPOSITORY, f"{place}/{file}", local_dir=folder)).rename(folder / file)
            except Exception as error:  # the hub lets the errors of its HTTP library through
                if isinstance(error, HfHubHTTPError) and error.response.status_code == 404:
                    raise CallframeError(f"no voice {voice!r} in {REPOSITORY} on Hugging Face") from error
                cause = str(error.__cause__ or error).strip().partition("\n")[0]
                raise CallframeError(
                    f"cannot download the voice {voice} from Hugging Face ({cause}); "
                    "try again, or give --voice an .onnx file"
                ) from error
