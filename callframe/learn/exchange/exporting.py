"""Writes a store's labels to a file or a folder, whole or not at all."""

import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from callframe.db.store.core import Store
from callframe.db.store.labels.agreement import state_counts
from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.labels import labelled_utterances
from callframe.db.store.labels.utterances import Utterances, row
from callframe.db.store.versions.paraphrases import IS_PARAPHRASED, given_paraphrases, wizards_paraphrases
from callframe.errors import CallframeError
from callframe.learn.exchange.formats import Format
from callframe.learn.exchange.kaldi import TABLES, kaldi_files
from callframe.learn.exchange.lines import write_json_lines, write_table
from callframe.learn.exchange.rasa import write_rasa
from callframe.learn.exchange.sentences import record_of
from callframe.settings import Settings

WRITERS = {Format.JSONL: write_json_lines, Format.CSV: write_table, Format.RASA: write_rasa}


def export_labels(settings: Settings, format: Format, out: Path, disputed_too: bool = False) -> str:
    """Says what it wrote."""
    with closing(Store(settings.store)) as store:
        utterances = Utterances(store, settings.domain, settings.language)
        labelled = labelled_utterances(utterances, disputed_too)
        given = {item.id: item for item in (*wizards_paraphrases(utterances), *given_paraphrases(utterances))}
        paraphrased = utterances.find(
            row.state == LabelState.OPEN, IS_PARAPHRASED, order=(row.created_at, row.id)
        )
        unlabelled = [found for found in paraphrased if found.id in given and format is not Format.KALDI]
        disputed = 0 if disputed_too else state_counts(utterances)[LabelState.DISPUTED]
        rest = f" Left out as disputed: {disputed:,}." if disputed else ""
        if not labelled and not unlabelled:
            raise CallframeError(
                f"{store.name} has no labels for {settings.domain} in {settings.language}.{rest}"
            )
        try:
            with tempfile.TemporaryDirectory(dir=out.absolute().parent) as scratch:
                staged, count = Path(scratch, "draft"), len(labelled)
                if format is not Format.KALDI:
                    with staged.open("w", encoding="utf-8", errors="replace", newline="") as file:
                        pairs = [*labelled, *((found, None) for found in unlabelled)]
                        WRITERS[format](
                            (record_of(one, label, given.get(one.id)) for one, label in pairs), file
                        )
                elif out.suffix.lower() == ".zip":
                    count = _pack(kaldi_files(utterances, labelled, Path()), staged) - len(TABLES)
                else:
                    count = _unpack(kaldi_files(utterances, labelled, out.absolute()), staged) - len(TABLES)
                if not count and not unlabelled:
                    raise CallframeError("no labelled turn was recorded; record calls with `serve --record`")
                staged.chmod(0o700 if staged.is_dir() else 0o600)  # as private as the store
                staged.replace(out)
        except OSError as error:
            raise CallframeError(f"cannot write {out}: {error.strerror or error}") from error
    more = f", and {len(unlabelled):,} with only a paraphrase" if unlabelled else ""
    return f"Exported {count:,} of {len(labelled):,} labelled utterances{more}.{rest}"


def _pack(files: Iterable[tuple[str, bytes]], target: Path) -> int:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
        return len(archive.namelist())


def _unpack(files: Iterable[tuple[str, bytes]], target: Path) -> int:
    (target / "wav").mkdir(parents=True)
    return len([(target / name).write_bytes(content) for name, content in files])
