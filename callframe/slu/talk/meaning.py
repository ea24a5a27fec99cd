"""What a clause means, by kernel logistic regression over the vectors of the examples in talk.yaml."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from propcache.api import cached_property

from callframe.domain.files import read_spec
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.slu.encoder import SentenceEncoder, Vectors, encoder_for
from callframe.slu.talk.phrases import TalkFile, talk_files
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.model_files import Floats, save_model, saved_model
from callframe.util.progress import note, working

STEM = "talk"
CACHED_CLAUSES = 2048  # a turn's hypotheses share most of their clauses
# Chosen by cross-validation on the English examples.
SHARPNESS, INVERSE_PENALTY = 3.0, 40.0


class Meanings:
    def __init__(self, encoder: SentenceEncoder, learned: Callable[[], Path]) -> None:
        """`learned` gives the model's folder. Only the first clause, or `load`, asks for it."""
        self._encoder, self._learned = encoder, learned
        self.of = lru_cache(CACHED_CLAUSES)(self._of)

    def load(self) -> None:
        _ = self._model
        self._encoder.load()

    @cached_property
    def _model(self) -> tuple[list[str], Vectors, Floats, Floats]:
        with saved_model(self._learned() / STEM) as (record, arrays):
            return (
                record["labels"],
                np.asarray(arrays["examples"], np.float32),
                arrays["weights"],
                arrays["bias"],
            )

    def _of(self, text: str) -> Mapping[str, float]:
        """The probability of each meaning."""
        labels, examples, weights, bias = self._model
        odds = np.exp(_similarity(self._encoder.encode([text]), examples)[0] @ weights + bias)
        return dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))


def load_meanings(lexicon: Lexicon) -> Meanings | None:
    """None without a sentence encoder. Only the written phrases are then talk."""
    paths, encoder = talk_files(lexicon.folder), encoder_for(lexicon.folder)
    if not paths or encoder is None:
        return None
    try:
        encoder.fetch()
    except CallframeError as error:
        note(f"more small talk will be quoted back, since {error}")
        return None

    def build(folder: Path) -> None:
        from sklearn.linear_model import LogisticRegression  # slow to import

        examples = [
            (label, " ".join(lexicon.words(text)))
            for label, lines in read_spec(paths, TalkFile).examples.items()
            for line in lines
            for text in line.split("|")
        ]
        if len({label for label, _ in examples}) < 3:
            raise CallframeError(f"{paths[-1]} needs examples of at least three meanings")
        with working("Learning what small talk is"):
            vectors = encoder.encode([text for _, text in examples])
            factor = np.linalg.cholesky(_similarity(vectors, vectors) + 1e-3 * np.eye(len(vectors)))
            model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
            model.fit(factor, [label for label, _ in examples])
            weights = np.linalg.solve(factor.T, model.coef_.T)
        arrays = {"examples": vectors, "weights": weights, "bias": model.intercept_}
        save_model(folder / STEM, {"labels": model.classes_.tolist()}, arrays)

    key = content_key(code_key("slu/talk/meaning.py", "util/model_files.py"), encoder.name, *paths)
    return Meanings(encoder, lambda: cached_folder("talk", key, build))


def _similarity(vectors: Vectors, examples: Vectors) -> Vectors:
    return np.asarray(np.exp(SHARPNESS * (vectors @ examples.T - 1)))
