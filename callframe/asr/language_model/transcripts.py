"""What real callers have said, as a trained folder keeps it for the recogniser's language model."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.lexicon import Lexicon
from callframe.domain.trained import trained_parts
from callframe.util.cache import cache_root, cached_folder, content_key
from callframe.util.model_files import save_model, saved_model

TRANSCRIPTS = "transcripts"  # its part of a trained folder


@dataclass(frozen=True)
class Transcripts:
    texts: Sequence[str] = ()
    cache_folder: Path = Path()  # the part of the cache for what is built from them

    def cached(self, kind: str, key: str, build: Callable[[Path], None]) -> Path:
        own = content_key(key, json.dumps(self.texts)) if self.texts else key
        return cached_folder(str(self.cache_folder / kind), own, build)

    def save(self, folder: Path) -> None:
        save_model(folder / TRANSCRIPTS, {"texts": self.texts}, {})


NO_TRANSCRIPTS = Transcripts()


def load_transcripts(lexicon: Lexicon, trained: Path | None) -> Transcripts:
    """With the FAQ's wordings.

    A graph holds callers' words, so goes beside a folder that is in the cache, to be deleted too.
    """
    if not trained or TRANSCRIPTS not in trained_parts(lexicon, trained):
        return Transcripts(lexicon.questions)
    cache_folder = (
        trained.parent.relative_to(cache_root()) if trained.is_relative_to(cache_root()) else Path()
    )
    with saved_model(trained / TRANSCRIPTS / TRANSCRIPTS) as (record, _):
        return Transcripts([*record["texts"], *lexicon.questions], cache_folder)
