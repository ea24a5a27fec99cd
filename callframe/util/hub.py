"""Downloads a model's files from Hugging Face."""

import re
from collections.abc import Iterable
from pathlib import Path

from callframe.errors import CallframeError
from callframe.util.progress import working


class DownloadError(CallframeError):
    """The model may well exist, but Hugging Face did not give it."""


def is_repository(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name))


def download(repository: str, files: Iterable[str], folder: Path, kind: str, name: str, remedy: str) -> None:
    """Puts each file straight in `folder`. The rest words the messages: the `kind` "voice" has a `name`."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    with working(f"Downloading the {kind} {name}"):
        for file in files:
            try:
                # With no network this fails at once, where the download would retry for half a minute.
                get_hf_file_metadata(hf_hub_url(repository, file))
                Path(hf_hub_download(repository, file, local_dir=folder)).rename(folder / Path(file).name)
            except Exception as error:  # the hub lets the errors of its HTTP library through
                if isinstance(error, HfHubHTTPError) and error.response.status_code == 404:
                    place = f"with {file}" if name == repository else f"in {repository}"
                    raise CallframeError(f"no {kind} {name!r} {place} on Hugging Face") from error
                cause = str(error.__cause__ or error).strip().partition("\n")[0]
                raise DownloadError(
                    f"cannot download the {kind} {name} from Hugging Face ({cause}); try again, or {remedy}"
                ) from error
