"""What a caller said in one turn, cut from the call's recording."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import soundfile

from callframe.db.store.calls.recordings import CALLER, Recordings
from callframe.db.store.labels.utterances import Utterances


def speech_times(record: Mapping[str, Any] | None) -> tuple[float, float] | None:
    """None for a turn that was typed or keyed."""
    times = (record or {}).get("times") or {}
    if times.get("asked_until", 0) <= times.get("asked", float("inf")):
        return None
    return times["asked"], times["asked_until"]


def caller_wav(utterances: Utterances, call_id: str, turn: int) -> bytes | None:
    times = speech_times(utterances.record(call_id, turn))
    found = times and Recordings(utterances.store).read(call_id, *times)
    if not found or not len(found[0]):
        return None
    soundfile.write(file := BytesIO(), found[0][:, CALLER], found[1], "PCM_16", format="WAV")
    return file.getvalue()
