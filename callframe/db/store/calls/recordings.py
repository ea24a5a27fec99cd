"""The audio of calls. It is in the store, so that every server finds it and deleting a call deletes it."""

from dataclasses import dataclass
from io import BytesIO

import numpy as np
import soundfile
from numpy.typing import NDArray
from sqlalchemy import func, select

from callframe.db.engines import insert_missing
from callframe.db.store.core import Store, lock_call
from callframe.db.store.tables import recordings

CALLER, LINE = 0, 1  # the channels

Stereo = NDArray[np.int16]  # a row for each sample


@dataclass(frozen=True)
class RecordingChunk:
    start_ms: int
    end_ms: int
    flac: bytes


def encode_chunk(start_ms: int, samples: Stereo, rate: int) -> RecordingChunk:
    soundfile.write(file := BytesIO(), samples, rate, format="FLAC")
    return RecordingChunk(start_ms, start_ms + 1000 * len(samples) // rate, file.getvalue())


class Recordings:
    """A call is kept in chunks as it goes on, so a crash loses only the last."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add_chunk(self, call_id: str, chunk: RecordingChunk) -> None:
        """Adding it again changes nothing."""
        with self._store.transaction() as connection:
            if lock_call(connection, call_id):
                insert_missing(connection, recordings, [vars(chunk) | {"call_id": call_id}])

    def seconds(self, call_id: str) -> float:
        """Zero for a call that was not recorded."""
        query = select(func.max(recordings.c.end_ms)).where(recordings.c.call_id == call_id)
        return float(self._store.scalar(query) or 0) / 1000

    def read(self, call_id: str, start: float = 0, end: float | None = None) -> tuple[Stereo, int] | None:
        """Samples and their rate, between seconds into the call. A chunk that was lost is silence."""
        chunk = recordings.c
        query = select(chunk.start_ms, chunk.flac).filter_by(call_id=call_id)
        query = query.where(chunk.end_ms > 1000 * start)
        query = query if end is None else query.where(chunk.start_ms < 1000 * end)
        if not (found := self._store.rows(query.order_by(chunk.start_ms))):
            return None
        chunks = [(at, *soundfile.read(BytesIO(flac), dtype="int16")) for at, flac in found]
        last_ms, last, rate = chunks[-1]
        origin = min(round(start * rate), chunks[0][0] * rate // 1000)
        whole = np.zeros((last_ms * rate // 1000 + len(last) - origin, 2), np.int16)
        for at, samples, _ in chunks:
            whole[at * rate // 1000 - origin :][: len(samples)] = samples
        return whole[round(start * rate) - origin : None if end is None else round(end * rate) - origin], rate
