import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from callframe.domain.folder import Folder, find_folder
from callframe.errors import CallframeError
from callframe.slu.encoder import encoder_for, sentence_encoder

TEXTS = ["when do you open", "what are your hours", "my dog has eaten a sock"]


def test_texts_that_mean_the_same_are_close():
    vectors = sentence_encoder().encode(TEXTS)
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


def test_a_vector_depends_on_neither_its_batch_nor_other_threads():
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda text: sentence_encoder().encode([text])[0], TEXTS))
    assert np.array_equal(alone, sentence_encoder().encode(TEXTS))


def test_any_text_has_a_vector():
    assert sentence_encoder().encode([]).shape == (0, 384)
    assert np.isfinite(sentence_encoder().encode(["", "\ud800\x00", "word " * 2000])).all()


def test_each_language_names_its_own():
    assert encoder_for(find_folder("flights", "en")) is sentence_encoder()
    assert encoder_for(find_folder("flights", "fr")) is None


def test_a_folder_without_the_files_is_named(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "mine").mkdir()
    (tmp_path / "en" / "language.yaml").write_text("sentence_encoder: mine")
    with pytest.raises(CallframeError, match=r"cannot load .*mine as a sentence encoder"):
        encoder_for(Folder(tmp_path, "en")).load()


def test_no_network_gets_a_line_that_says_what_to_do(tmp_path):
    closed = {
        "HF_ENDPOINT": os.environ["CALLFRAME_MODELS_URL"],
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    code = "from callframe.slu.encoder import sentence_encoder; sentence_encoder().load()"
    environment = os.environ | closed | {"CALLFRAME_CACHE": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    last = result.stderr.splitlines()[-1]
    assert "cannot download the sentence encoder" in last and "language.yaml" in last
