"""The sentence encoder: texts to vectors, whose dot product is high where they mean the same."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from callframe.domain.files import read_spec
from callframe.domain.folder import COMMON, Folder
from callframe.domain.language import Language, read_language
from callframe.errors import CallframeError
from callframe.util.cache import cached_folder
from callframe.util.hub import download, is_repository

NETWORK, TOKENISER = "model_quantized.onnx", "tokenizer.json"
MAX_TOKENS = 128  # the rest of a longer text is left out
_REMEDY = f"set sentence_encoder in language.yaml to a folder that holds {NETWORK} and {TOKENISER}"

Vectors = NDArray[np.float32]


class SentenceEncoder:
    """Thread-safe. It works in the caller's thread and starts none, so a process may fork with it loaded."""

    def __init__(self, name: str) -> None:
        self.name = name  # a repository on Hugging Face, or a folder's absolute path
        self._loading = Lock()
        self._loaded: tuple[Any, Any] | None = None

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row of unit length for each text."""
        # One at a time: the network scales its numbers to the whole batch, which would change each vector.
        rows = [self._vector(text) for text in texts or [""]]
        return np.array(rows, np.float32)[: len(texts)]

    def load(self) -> None:
        """Done at the first use. Call it sooner so that no caller waits for it."""
        self._parts()

    def _vector(self, text: str) -> Vectors:
        tokeniser, network = self._parts()
        ids = np.array([tokeniser.encode(text.encode(errors="replace").decode()).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = network.run(None, {one.name: known[one.name] for one in network.get_inputs()})[0]
        mean: Vectors = states[0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _parts(self) -> tuple[Any, Any]:
        with self._loading:
            self._loaded = self._loaded or _open(self.fetch())
            return self._loaded

    def fetch(self) -> Path:
        """Its folder, downloaded if need be."""
        if Path(self.name).is_absolute():
            return Path(self.name)
        if not is_repository(self.name):
            raise CallframeError(f"no sentence encoder {self.name!r}: {_REMEDY}")
        files = [TOKENISER, f"onnx/{NETWORK}"]
        return cached_folder(
            "encoders",
            self.name.replace("/", "--"),
            lambda folder: download(self.name, files, folder, "sentence encoder", self.name, _REMEDY),
        )


_encoders: dict[str, SentenceEncoder] = {}


def sentence_encoder(name: str | None = None) -> SentenceEncoder:
    """The process's one encoder of this name. By default it is the one for English."""
    name = name or _english()
    return _encoders.setdefault(name, SentenceEncoder(name))


def encoder_for(folder: Folder) -> SentenceEncoder | None:
    """The one that language.yaml names. A language need not have any."""
    name = read_language(folder).sentence_encoder
    if not name:
        return None
    own = folder.root / Path(name).expanduser()
    return sentence_encoder(str(own) if own.is_dir() else name)


@cache
def _english() -> str:
    return str(read_spec([COMMON / "en" / "language.yaml"], Language).sentence_encoder)


def _open(folder: Path) -> tuple[Any, Any]:
    import onnxruntime  # slow to import, and some lines never need it
    from tokenizers import Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        tokeniser = Tokenizer.from_file(str(folder / TOKENISER))
        tokeniser.padding, tokeniser.truncation = None, Truncation(max_length=MAX_TOKENS)
        network = onnxruntime.InferenceSession(folder / NETWORK, options, providers=["CPUExecutionProvider"])
        return tokeniser.compile(), network
    except Exception as error:  # neither library's errors have a narrower base
        cause = str(error).strip().partition("\n")[0]
        raise CallframeError(f"cannot load {folder} as a sentence encoder ({cause}): {_REMEDY}") from error
