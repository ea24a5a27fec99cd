import numpy as np
import pytest

from callframe.asr.calibration import fitted_factor
from callframe.asr.vosk.engine import calibrated
from callframe.asr.vosk.model import find_model

WORDS = "best rest test nine line mine fifteen fifty"


@pytest.fixture(scope="module")
def lexicon(make_lexicon):
    lexicon = make_lexicon()
    (lexicon.folder.spoken / "language.yaml").write_text(f"calibration: {WORDS}")
    return lexicon


def with_scale(vosk_model, folder, scale):
    """The same network, with scores that are this much further apart."""
    for place, path in find_model(vosk_model).files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        if place == "conf/model.conf":
            (folder / place).write_text(f"{path.read_text()}\n--acoustic-scale={scale}\n")
        else:
            (folder / place).symlink_to(path)
    return find_model(folder)


@pytest.mark.parametrize("sureness", [0.7, 1.0, 3.0])
def test_the_factor_turns_scores_into_log_odds(sureness):
    rng, trials = np.random.default_rng(0), []
    for log_odds in rng.normal(0, 2, (1500, 4)):
        said = rng.choice(list("abcd"), p=np.exp(log_odds) / np.exp(log_odds).sum())
        trials.append((said, dict(zip("abcd", sureness * log_odds + 50, strict=True))))
    assert fitted_factor([*trials, ("a", {}), ("a", {"b": 1.0})]) == pytest.approx(1 / sureness, rel=0.1)


def test_models_that_differ_only_in_sureness_end_up_alike(vosk_model, lexicon, say, tmp_path):
    scales = []
    for own in (0.6, 1.2):
        model = with_scale(vosk_model, tmp_path / str(own), own)
        measured = calibrated(model, lexicon, say)
        assert calibrated(model, lexicon, pytest.fail) == measured
        measured.link_into(copy := tmp_path / f"copy{own}", model.files["graph/Gr.fst"])
        scales.append(float((copy / "conf/model.conf").read_text().split("acoustic-scale=")[1].split()[0]))
    assert scales[0] == pytest.approx(scales[1], rel=0.3)


def test_a_voice_that_is_not_heard_calibrates_nothing(vosk_model, lexicon, tmp_path, notes):
    model = with_scale(vosk_model, tmp_path, 1)
    assert calibrated(model, lexicon, lambda _: (np.zeros(2000, np.int16), 8000)) == model
    assert "uncalibrated: it heard 0 of the first 8 words" in notes()[-1]
