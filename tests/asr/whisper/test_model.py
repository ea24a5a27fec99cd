"""The real model. The speech is synthetic."""

import multiprocessing

import numpy as np
import pytest

from callframe.asr.whisper.convert import FILES
from callframe.asr.whisper.features import MAX_WINDOW_SECONDS, RATE, log_mel, pieces
from callframe.asr.whisper.model import whisper_for
from callframe.asr.whisper.model_files import converted_folder
from callframe.audio.samples import resample
from callframe.errors import CallframeError

QUESTION = "show me the first boat from boston to san diego on monday"


@pytest.fixture(scope="module")
def model(ferries):
    return whisper_for(ferries.folder)


def test_a_text_is_scored_as_it_was_decoded_and_loses_by_stopping_short(model, say):
    heard = model.encode(*say(QUESTION), "en-GB")
    (best,) = heard.transcribe()
    assert best.text.startswith("Show me the first boat from Boston to San")
    assert sum(heard.score(best.text)) == pytest.approx(best.log_probability, abs=0.4)
    assert heard.score("Show me the first boat")[-1] < -4
    assert sum(heard.score(best.text.replace("Boston", "Denver"))) < best.log_probability - 5
    assert "Boston" not in heard.transcribe(suppress="Boston")[0].text


def test_speech_beyond_one_window_is_heard(model, say):
    samples = resample(*say(QUESTION), RATE)
    heard = model.encode(np.concatenate([samples, np.zeros(27 * RATE, np.int16), samples]), RATE, "en")
    assert heard.transcribe()[0].text.count("on Monday") == 2


@pytest.mark.parametrize("seconds", [0, 1, 27.9, 28.1, 100])
def test_pieces_keep_every_sample_and_fit_a_window(seconds):
    samples = np.random.default_rng(0).integers(-999, 999, round(seconds * RATE), np.int16)
    samples[23 * RATE : 24 * RATE] = 0
    cut = pieces(samples)
    assert np.array_equal(np.concatenate(cut), samples)
    assert len(cut) == 1 or 23 < len(cut[0]) / RATE < 24
    assert log_mel(max(cut, key=len), 80).shape[1] <= 100 * MAX_WINDOW_SECONDS


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_fork_does_not_wait_for_its_parents_thread(model):
    model.load()
    child = multiprocessing.get_context("fork").Process(
        target=model.encode, args=(np.zeros(RATE, np.int16), RATE, "en"), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(CallframeError, match=r"has no config\.json: set whisper_model"):
        converted_folder(str(tmp_path))
    for name in FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(CallframeError, match=r"cannot load .* as a Whisper model"):
        converted_folder(str(tmp_path))
    with pytest.raises(CallframeError, match="no Whisper model 'base'"):
        converted_folder("base")
