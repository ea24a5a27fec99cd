"""A trained folder's manifest, which says what the folder holds and which domain it is for."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError

FORMAT = 2  # raise it when files or features change, so that old weights are never misread
MANIFEST = "trained.json"


class Manifest(BaseModel):
    written_by: Literal["callframe train"]
    format: int
    domain: str
    language: str
    parts: list[str]  # a subfolder each


def read_manifest(trained: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((trained / MANIFEST).read_bytes())
    except OSError as error:
        raise CallframeError(f"{trained} is not a trained folder ({MANIFEST}: {error.strerror})") from error
    except ValidationError as error:
        raise CallframeError(
            f"{trained} is not a trained folder: `train` did not write its {MANIFEST}"
        ) from error


def trained_parts(lexicon: Lexicon, trained: Path) -> list[str]:
    manifest = read_manifest(trained)
    if manifest.format != FORMAT:
        raise CallframeError(f"{trained} has format {manifest.format}, not {FORMAT}; train it again")
    domain, language = lexicon.folder.root.name, lexicon.folder.language
    if (manifest.domain, manifest.language) != (domain, language):
        raise CallframeError(
            f"{trained} was trained for {manifest.domain} ({manifest.language}), not {domain} ({language})"
        )
    return manifest.parts
