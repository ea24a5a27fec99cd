"""Speech to scored hypotheses. The rest of callframe uses `Recogniser`, in `recogniser.py`.

To add an engine, follow `whisper/engine.py`, which is the smaller:

1. Write a `SpeechEngine` and its `SpeechSession`, as `protocol.py` has them. One that cannot share a process
   with callframe can follow `vosk/`, whose `worker.py` runs as a process of its own.
2. Add its name to `Engine`, in `callframe/settings.py`, which gives it to `--engine`.
3. Start it in `Recogniser`.
"""
