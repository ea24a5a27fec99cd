"""Labelled transcripts in the language model. The speech is synthetic."""

from contextlib import closing

from callframe.asr.language_model.transcripts import TRANSCRIPTS, Transcripts
from callframe.asr.recogniser import Recogniser
from callframe.learn.training.trained_folder import write_folder
from callframe.settings import Settings

TAUGHT = "is there a dinghy sailing {} way out of {}"


def test_a_taught_wording_is_heard_with_other_names(vosk_model, ferries, say, tmp_path, notes):
    texts = [TAUGHT.format("Boston", "Miami"), "my name is Xqzzy"]
    write_folder(ferries, {TRANSCRIPTS: Transcripts(texts)}, tmp_path / "trained")
    said, heard = TAUGHT.format("denver", "seattle"), []
    for trained in (None, tmp_path / "trained"):
        settings = Settings(model=vosk_model, trained=trained)
        with closing(Recogniser(settings, ferries, say)) as recogniser:
            heard.append(recogniser.transcribe(*say(said))[0].text)
    assert heard[0] != said == heard[1]
    assert "xqzzy" not in "".join(notes())
