import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import psutil
import pytest

from callframe.asr import worker_client
from callframe.asr.protocol import MAX_UTTERANCE_SECONDS
from callframe.asr.recogniser import Recogniser
from callframe.audio import mulaw
from callframe.audio.samples import resample
from callframe.errors import CallframeError
from callframe.settings import Engine, Settings

QUESTION = "show me the first boat from boston to san diego on monday"
OTHER_QUESTION = "i would like the last boat from seattle to denver"


@pytest.fixture(scope="module")
def vosk(vosk_model, ferries, say):
    with closing(Recogniser(Settings(model=vosk_model, engine=Engine.VOSK), ferries, say)) as recogniser:
        yield recogniser


def stream(listener, samples, rate):
    return [
        listener.feed(samples[start : start + rate // 10]) for start in range(0, len(samples), rate // 10)
    ]


def worker_pid(recogniser):
    return recogniser._engine.worker.pid


def wait_for_exit(process):
    """It may be left unreaped, and its sockets close only with its last thread."""
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_words_come_while_audio_arrives_and_times_restart_with_each_utterance(vosk, say):
    with closing(vosk.listen(say(QUESTION)[1])) as listener:
        for text in (QUESTION, OTHER_QUESTION):
            samples, rate = say(text)
            partials = stream(listener, samples, rate)
            hypotheses = listener.finish()
            assert partials[0] == ""
            assert "boat from" in partials[-5]
            assert hypotheses[0].text == text
            assert hypotheses[0].words[0].start == pytest.approx(0.25, abs=0.25)
            assert hypotheses[0].words[-1].end == pytest.approx(len(samples) / rate - 0.4, abs=0.45)


def test_unclear_speech_gives_a_deep_ranked_list(vosk, say):
    hypotheses = vosk.transcribe(*say("my uncle mislaid his rather valuable umbrella near boston"))
    posteriors = [hypothesis.posterior for hypothesis in hypotheses]
    assert 10 <= len({hypothesis.text for hypothesis in hypotheses}) == len(hypotheses) <= 50
    assert posteriors == sorted(posteriors, reverse=True)
    assert sum(posteriors) == pytest.approx(1)
    for hypothesis in hypotheses:
        assert [word.text for word in hypothesis.words] == hypothesis.text.split()
        assert all(one.start <= one.end <= other.start + 0.011 for one, other in pairwise(hypothesis.words))


@pytest.mark.parametrize("rate", [8000, 44100])
def test_any_rate_and_the_telephone_code(vosk, say, rate):
    samples = mulaw.decode(mulaw.encode(resample(*say(QUESTION), rate)))
    assert vosk.transcribe(samples, rate)[0].text == QUESTION


@pytest.mark.parametrize("length", [0, 1, 300, 40_000])
def test_silence_gives_no_hypotheses(vosk, length):
    assert vosk.transcribe(np.zeros(length, np.int16), 16000) == ()


def test_a_long_pause_loses_no_words(vosk, say):
    (first, rate), (second, _) = say(QUESTION), say(OTHER_QUESTION)
    with closing(vosk.listen(rate)) as listener:
        stream(listener, np.concatenate([first, np.zeros(6 * rate, np.int16), second]), rate)
        assert listener.finish()[0].text == f"{QUESTION} {OTHER_QUESTION}"


def test_a_place_outside_the_domain_is_not_heard_as_one_inside(vosk, say, ferries):
    heard = vosk.transcribe(*say("show me the first boat from boston to chicago"))[0].text
    ports = [span.meanings["port"] for span in ferries.spans(heard.split()) if "port" in span.meanings]
    assert ports == ["Boston"]
    assert heard.startswith("show me the first boat from boston to ")


def test_talk_outside_the_domain_comes_out_as_itself(vosk, say):
    assert "breakfast" in vosk.transcribe(*say("what time is breakfast"))[0].text


def test_a_sounds_like_spelling_is_turned_back(vosk, say):
    with closing(vosk.listen(say(QUESTION)[1])) as listener:
        partials = stream(listener, *say("show me the last boat from orange hill to boston on monday"))
        best = listener.finish()[0]
    assert best.text == "show me the last boat from zorbville to boston on monday"
    assert best.words[6].end - best.words[6].start > 0.4
    assert "zorbville" in partials[-1]


def test_calls_at_once_do_not_mix(vosk, say):
    def call(text):
        with closing(vosk.listen(say(text)[1])) as listener:
            stream(listener, *say(text))
            return listener.finish()[0].text

    texts = [QUESTION, OTHER_QUESTION] * 2
    with ThreadPoolExecutor(len(texts)) as pool:
        assert list(pool.map(call, texts)) == texts


def test_calls_cut_off_in_mid_sentence_leave_nothing_behind(vosk, say):
    samples, rate = say(QUESTION)
    process = Path("/proc", str(worker_pid(vosk)))

    def megabytes_after(calls):
        for _ in range(calls):
            with closing(vosk.listen(rate)) as listener:
                listener.feed(samples[: rate * 3 // 4])
        assert vosk.transcribe(samples, rate)[0].text == QUESTION
        return int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6

    settled = megabytes_after(15)
    assert megabytes_after(50) < settled + 50
    assert len(list((process / "fd").iterdir())) < 12


def test_a_crash_costs_only_the_utterances_in_progress(vosk, say):
    samples, rate = say(QUESTION)
    with closing(vosk.listen(rate)) as speaking, closing(vosk.listen(rate)) as silent:
        speaking.feed(samples[:rate])
        worker = psutil.Process(worker_pid(vosk))
        os.kill(worker_pid(vosk), signal.SIGKILL)
        wait_for_exit(worker)
        with pytest.raises(CallframeError, match="recogniser stopped"):
            speaking.feed(samples[rate:])
        for listener in (speaking, silent):
            listener.feed(samples)
            assert listener.finish()[0].text == QUESTION


@pytest.mark.parametrize("seconds", [0.1, 30], ids=["waiting for an answer", "waiting to send"])
def test_a_worker_that_hangs_is_replaced(vosk, say, monkeypatch, seconds):
    worker = psutil.Process(pid := worker_pid(vosk))
    os.kill(pid, signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(CallframeError, match="did not answer"):
        patch.setattr(worker_client, "HANG_SECONDS", 0.1)
        vosk.transcribe(np.zeros(round(seconds * 16000), np.int16), 16000)
    wait_for_exit(worker)
    assert vosk.transcribe(*say(QUESTION))[0].text == QUESTION


def test_the_model_is_loaded_again_if_its_process_is_killed_too(vosk, say):
    decoding = psutil.Process(worker_pid(vosk))
    for process in (decoding.parent(), decoding):
        process.kill()
        wait_for_exit(process)
    assert vosk.transcribe(*say(QUESTION))[0].text == QUESTION


def test_the_worker_ignores_ctrl_c_and_holds_no_pynini(vosk, say):
    pid = worker_pid(vosk)
    os.kill(pid, signal.SIGINT)
    assert vosk.transcribe(*say(QUESTION))[0].text == QUESTION
    assert worker_pid(vosk) == pid
    assert "pynini" not in Path(f"/proc/{pid}/maps").read_text()
    assert "vosk" not in sys.modules


def test_the_worker_exits_when_an_unguarded_script_is_killed(vosk_model, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, pynini\n"
        "from callframe.asr.worker_client import AsrProcess\n"
        "worker = AsrProcess('callframe.asr.vosk.worker', sys.argv[1], '16000', label='')\n"
        "print(worker.pid, flush=True)\n"
        "input()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script, vosk_model], **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        wait_for_exit(worker)


def test_an_endless_utterance_is_refused(vosk):
    with pytest.raises(CallframeError, match="over the limit"):
        vosk.transcribe(np.zeros((MAX_UTTERANCE_SECONDS + 1) * 16000, np.int16), 16000)


def test_a_closed_recogniser_leaves_no_process(vosk_model, ferries, say):
    recogniser = Recogniser(Settings(model=vosk_model), ferries, say)
    pid = worker_pid(recogniser)
    recogniser.close()
    assert not Path(f"/proc/{pid}").exists()
    with pytest.raises(CallframeError, match="closed"):
        recogniser.transcribe(*say(QUESTION))


def test_speech_that_waits_for_a_decoder_is_heard_whole(vosk, say):
    samples, rate = say(QUESTION)
    start, rest = samples[: 2 * rate], samples[2 * rate :]
    with ExitStack() as calls:
        first, *others, late, later = (calls.enter_context(closing(vosk.listen(rate))) for _ in range(6))
        assert all(listener.feed(start) for listener in (first, *others))
        assert (late.feed(start), later.feed(start)) == ("", "")
        assert late.finish()[0].text.startswith("show me the first boat")
        first.finish()
        assert later.feed(rest).startswith("show me the first boat")
        assert later.finish()[0].text == QUESTION
