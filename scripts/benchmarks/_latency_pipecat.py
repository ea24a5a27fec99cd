"""When Pipecat's detectors end a turn. Run by the Python that has Pipecat: `python THIS CLIPS.npz`.

Prints, for each detector and clip, the times at which a turn was ended, in seconds of audio. Smart Turn
has its default settings, and is asked whenever the voice detector stops, as in Pipecat's own turn strategy.
"""

import asyncio
import json
import sys
import time

import numpy as np
from pipecat.audio.turn.base_turn_analyzer import EndOfTurnState
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VAD_STOP_SECS, VADState

RATE, FRAME = 16_000, 512
STOP_SECONDS = (0.2, 0.5, 0.8, 1.2, 1.6)
SILENCE_SECONDS = 3.6  # after a clip; Smart Turn gives up waiting after three


async def turn_ends(samples, voice, turn):
    ends = {"smart turn": []} | {f"silero {seconds}": [] for seconds in STOP_SECONDS}
    speaking, stopped = False, None
    turn.clear()
    padded = np.pad(samples, (0, round(SILENCE_SECONDS * RATE)))
    for start in range(0, len(padded) - FRAME, FRAME):
        audio, now = padded[start : start + FRAME].tobytes(), (start + FRAME) / RATE
        state = await voice.analyze_audio(audio)
        if turn.append_audio(audio, speaking) is EndOfTurnState.COMPLETE:
            ends["smart turn"].append(now)
        if state is VADState.SPEAKING:
            speaking, stopped = True, None
        elif state is VADState.QUIET and speaking:
            speaking, stopped, began = False, now, time.process_time()
            if (await turn.analyze_end_of_turn())[0] is EndOfTurnState.COMPLETE:
                ends["smart turn"].append(now + time.process_time() - began)
        # A longer `stop_secs` ends the turn that much later, unless speech starts again first.
        for seconds in STOP_SECONDS if stopped and state is VADState.QUIET else ():
            found, due = ends[f"silero {seconds}"], stopped + seconds - VAD_STOP_SECS
            if now >= due - 1e-6 and due not in found:
                found.append(due)
    return ends


async def main():
    voice, turn = SileroVADAnalyzer(), LocalSmartTurnAnalyzerV3()
    voice.set_sample_rate(RATE)
    turn.set_sample_rate(RATE)
    with np.load(sys.argv[1]) as clips:
        print(json.dumps([await turn_ends(samples, voice, turn) for samples in clips.values()]))


if __name__ == "__main__":
    asyncio.run(main())
