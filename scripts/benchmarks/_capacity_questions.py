"""What each caller asks, and whether the answers in the server's store are right."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from benchmarks._latency_calls import NO_REPLY_SECONDS, _whole_rows
from benchmarks._latency_clips import RATE, Clip
from benchmarks._marks import Mark, mark
from callframe.agent import Agent
from callframe.asr.recogniser import Recogniser
from callframe.audio.endpointer import Endpointer
from callframe.audio.vad import VoiceActivityDetector
from callframe.call.end_of_turn import EndOfTurnPolicy
from callframe.call.limits import Limits
from callframe.call.turn_taking.timers import TAKE_BACK_SECONDS
from callframe.db.store.core import Store
from callframe.nbest import Hypothesis

QUESTIONS_A_CALL = 3
TRIES = 8  # at finding a question that can follow


@dataclass(frozen=True)
class Question:
    clip: Clip
    silence: float  # the seconds that callframe waits on purpose after it, with no load


def plan_calls(agent: Agent, recogniser: Recogniser, clips: Sequence[Clip]) -> list[list[Question]]:
    """Each clip once. A question follows another only if, typed, it finds the same rows there as alone."""
    policy, start, left, calls = EndOfTurnPolicy(agent.lexicon), agent.greet(), list(clips), []

    def typed(clip: Clip) -> list[Hypothesis]:
        return [Hypothesis(clip.question["text"])]

    alone = {id(clip): agent.respond(start[0], typed(clip))[1].rows for clip in clips}
    while left:
        (context, last), call = start, []
        while len(call) < QUESTIONS_A_CALL:
            steps = ((at, agent.respond(context, typed(clip))) for at, clip in enumerate(left[:TRIES]))
            found = next(((at, step) for at, step in steps if step[1].rows == alone[id(left[at])]), None)
            if found is None:
                break
            clip = left.pop(found[0])
            heard = recogniser.transcribe(clip.samples, RATE) or typed(clip)
            turn = agent.respond(context, heard)[1]
            call.append(Question(clip, policy.after(heard, turn, last, _finality(clip))))
            context, last = found[1]
        calls.append(call)
    return calls


def _finality(clip: Clip) -> float:
    endpointer = Endpointer(Limits().max_turn_seconds)
    for frame in VoiceActivityDetector(RATE).feed(np.pad(clip.samples, (0, RATE // 2))):
        endpointer.feed(frame)
    return endpointer.finality


def marks_in_store(store_file: Path, asked: Sequence[tuple[Question, float]]) -> list[Mark]:
    """A question's turn is the one most like it that was stored soon after it ended, by the wall clock."""
    with closing(Store(str(store_file))) as store:
        turns = [turn for call in store.calls(100_000) for turn in store.turns(call.id)]

    def marked(question: Question, ended: float) -> Mark:
        words, latest = question.clip.question["text"].split(), ended + NO_REPLY_SECONDS + TAKE_BACK_SECONDS
        near = [turn.record for turn in turns if ended < turn.created_at.timestamp() < latest]
        best = max(
            near,
            key=lambda turn: SequenceMatcher(None, words, turn["transcript"].split()).ratio(),
            default=None,
        )
        return mark(question.clip.question, best["act"], _whole_rows(best)) if best else Mark(False, "")

    return [marked(*one) for one in asked]
