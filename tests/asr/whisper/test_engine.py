"""Whisper alone, and the choice of engines. The speech is synthetic."""

from contextlib import closing

import numpy as np
import pytest
from benchmarks import _no_speech

from callframe.asr.protocol import MAX_UTTERANCE_SECONDS
from callframe.asr.recogniser import Recogniser
from callframe.asr.whisper import model_files
from callframe.audio.samples import to_samples
from callframe.errors import CallframeError
from callframe.server.lines.vosk_protocol import VoskOptions
from callframe.server.lines.vosk_server import Transcriber
from callframe.settings import Engine, Settings
from callframe.util.hub import DownloadError

QUESTION = "show me the first boat from boston to san diego on monday"
NO_SITE = "http://127.0.0.1:9"


@pytest.fixture(scope="module")
def whisper(ferries, say):
    return Recogniser(Settings(engine="whisper", models_url=NO_SITE), ferries, say)


def test_a_vosk_server_client_gets_each_utterance_with_no_partial_results(whisper, say):
    samples, rate = say(QUESTION)
    options = VoskOptions(sample_rate=rate, phrase_list=["boston", "first boat"])
    stream = np.concatenate([samples, np.zeros(7 * rate, np.int16)])
    with closing(Transcriber(whisper, options)) as client:
        replies = [client.feed(piece.tobytes()) for piece in np.array_split(stream, 40)]
    assert [reply["text"] for reply in replies if "text" in reply] == ["first boat boston", ""]
    assert {reply.get("partial", "") for reply in replies} == {""}


@pytest.mark.parametrize("kind", ["silence", "hiss", "knocks", "ringing", "band", "strings"])
def test_no_words_are_put_into_other_sounds(whisper, kind):
    sound = getattr(_no_speech, kind)(3, np.random.default_rng(5))
    assert whisper.transcribe(to_samples(sound * 15000 / (np.abs(sound).max() or 1)), _no_speech.RATE) == ()


def test_a_hum_is_never_heard_surely_as_words(whisper, say):
    assert whisper.transcribe(*say("Stop."))[0].posterior > 0.6
    assert all(one.posterior < 0.6 for one in whisper.transcribe(*say("Mm-hmm.")))


def test_an_endless_utterance_is_refused_and_the_next_is_heard(whisper, say):
    samples, rate = say(QUESTION)
    with closing(whisper.listen(rate)) as session:
        with pytest.raises(CallframeError, match="over the limit"):
            session.feed(np.zeros((MAX_UTTERANCE_SECONDS + 1) * rate, np.int16))
        assert session.finish() == ()
        session.feed(samples)
        assert session.finish()[0].text == QUESTION


def test_with_no_vosk_model_whisper_listens_and_one_line_says_so(ferries, say, notes):
    notes()
    recogniser = Recogniser(Settings(models_url=NO_SITE), ferries, say)
    (line,) = notes()
    assert (recogniser.engine, recogniser.streams, recogniser.second) == ("whisper", False, None)
    assert all(part in line for part in ("Whisper", "refused", "small-model.zip", "--model"))
    with pytest.raises(CallframeError, match=r"no Vosk model.*--model"):
        Recogniser(Settings(engine=Engine.VOSK, models_url=NO_SITE), ferries, say)


def test_a_language_needs_no_vosk_model_but_whisper_must_know_it(make_lexicon, say, notes):
    def open_in(language):
        lexicon = make_lexicon(language)
        (lexicon.folder.spoken / "language.yaml").write_text("voice: some-voice")
        return Recogniser(Settings(models_url=NO_SITE), lexicon, say)

    assert (open_in("it").engine, notes()) == ("whisper", [])
    with pytest.raises(CallframeError, match="Whisper does not know the language 'eo'"):
        open_in("eo")


def test_vosk_goes_on_alone_if_whisper_cannot_be_downloaded(
    vosk_model, make_lexicon, say, notes, monkeypatch
):
    def offline(*_):
        raise DownloadError("no network")

    monkeypatch.setattr(model_files, "download", offline)
    lexicon = make_lexicon(examples=None)
    (lexicon.folder.spoken / "language.yaml").write_text("whisper_model: not/fetched")
    with closing(Recogniser(Settings(model=vosk_model), lexicon, say)) as recogniser:
        assert (recogniser.engine, recogniser.second) == ("vosk", None)
    assert any("no second opinion: no network" in line for line in notes())


def test_an_unknown_engine_is_refused(ferries, say):
    with pytest.raises(CallframeError, match="no engine 'kaldi': choose from auto, vosk, whisper"):
        Recogniser(Settings(engine="kaldi", models_url=NO_SITE), ferries, say)
