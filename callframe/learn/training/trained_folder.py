"""Writes a trained folder whole or not at all."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from callframe.domain.lexicon import Lexicon
from callframe.domain.trained import FORMAT, MANIFEST, Manifest, read_manifest
from callframe.errors import CallframeError


class TrainedPart(Protocol):
    def save(self, folder: Path) -> None: ...


def write_folder(lexicon: Lexicon, parts: Mapping[str, TrainedPart], out: Path) -> None:
    manifest = Manifest(
        written_by="callframe train",
        format=FORMAT,
        domain=lexicon.folder.root.name,
        language=lexicon.folder.language,
        parts=list(parts),
    )
    target = out.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
            staged, previous = Path(scratch, "new"), Path(scratch, "old")
            staged.mkdir()
            for name, part in parts.items():
                part.save(staged / name)
            (staged / MANIFEST).write_text(manifest.model_dump_json(indent=2), encoding="utf-8")
            check_replaceable(out)
            try:
                if target.exists():
                    target.rename(previous)
                staged.rename(target)
            finally:
                if previous.exists() and not target.exists():
                    previous.rename(target)
    except OSError as error:
        raise CallframeError(f"cannot write {out}: {error.strerror}") from error


def check_replaceable(out: Path) -> None:
    """Only an empty folder, or one that holds nothing but an earlier training, may go."""
    try:
        held = {path.name for path in out.iterdir()}
    except FileNotFoundError:
        return
    except OSError as error:
        raise CallframeError(f"cannot write {out}: {error.strerror}") from error
    if MANIFEST in held:
        held -= {MANIFEST, *read_manifest(out).parts}
    if held:
        raise CallframeError(f"{out} holds {min(held)!r}, which `train` did not write; choose another folder")
