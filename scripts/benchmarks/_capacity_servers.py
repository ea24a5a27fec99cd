"""New servers, each pinned to its cores, with the crowd that calls them."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from multiprocessing import get_context
from pathlib import Path

from callers import start_server
from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL

from benchmarks._capacity_crowd import GREETING, Crowd
from benchmarks._capacity_questions import plan_calls
from benchmarks._capacity_trial import Trial
from benchmarks._latency_clips import read_clips
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.call.rehearsal import rehearse
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tts.voice import Voice

BASELINES = {"baseline": [], "caching_baseline": ["--cache"]}
CLIPS = 1000
NO_LIMIT = 450  # calls; the SIP library has RTP ports for 500


class Servers:
    def __init__(self, manifest: Path | None) -> None:
        self.cores = sorted(os.sched_getaffinity(0))[:2]
        if len(self.cores) < 2:
            raise CallframeError("this benchmark needs two cores")
        clips = read_clips(manifest or CORPORA / "speech" / "atis" / "manifest.jsonl", CLIPS)
        self.clips, today = len(clips), clips[0].question["today"]
        settings = Settings(db=str(ATIS_DATABASE), model=TEST_MODEL, today=date.fromisoformat(today))
        with closing(Agent(settings)) as agent:
            voice = Voice(settings, read_language(agent.lexicon.folder))
            # As an earlier start would have left it in the cache. The baselines need not wait for it.
            self._rehearsal = get_context("spawn").Process(target=rehearse, args=(settings,), daemon=True)
            with on_cores(self.cores[1:]):
                self._rehearsal.start()
            with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
                self._calls = plan_calls(agent, recogniser, clips)
        self._options = [f"--db={ATIS_DATABASE}", f"--model={TEST_MODEL}", f"--today={today}"]
        self._options.append(f"--greeting={GREETING}")

    @contextmanager
    def trial(
        self, name: str, cores: Sequence[int] = (), *, max_calls: int = NO_LIMIT, one_question: bool = False
    ) -> Iterator[Trial]:
        """`name` is a baseline's, or that of callframe's line. There is a worker for each of the cores."""
        cores, kind = cores or self.cores[:1], "websocket" if name in BASELINES else name
        if name in BASELINES:
            program, options = ("benchmarks._capacity_baseline",), BASELINES[name]
        else:
            self._rehearsal.join()
            if self._rehearsal.exitcode:
                raise CallframeError("the rehearsal failed")
            program, options = ("callframe", "serve"), [f"--workers={len(cores)}", f"--max-calls={max_calls}"]
            options += [] if kind == "websocket" else [f"--{kind}=0"]
        calls = [[question] for call in self._calls for question in call] if one_question else self._calls
        with (
            tempfile.TemporaryDirectory() as scratch,
            on_cores(cores),
            start_server(Path(scratch), *self._options, *options, program=program) as server,
            on_cores(self.cores[1:] if len(cores) == 1 else self.cores),
        ):
            yield Trial(server, Crowd(kind, server.all_addresses[kind], calls), len(cores))


@contextmanager
def on_cores(cores: Sequence[int]) -> Iterator[None]:
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def ratio(ours: float, theirs: float) -> float | None:
    return round(ours / theirs, 3) if theirs else None
