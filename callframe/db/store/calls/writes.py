"""What a call puts in the store, as data that can wait in a spool."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from callframe.db.store.calls.recordings import RecordingChunk, Recordings
from callframe.db.store.core import Store


@dataclass(frozen=True)
class StoreWrite:
    """It bears repeating: when a connection or a process dies, nobody knows if its commit went through."""

    call_id: str
    kind: Literal["start", "turn", "audio", "end"]
    at: datetime
    values: dict[str, Any]
    audio: bytes = b""

    def apply(self, store: Store) -> bool:
        """False if it finds that the call has been deleted."""
        match self.kind:
            case "start":
                store.start_call(call_id=self.call_id, at=self.at, **self.values)
            case "turn":
                return store.add_record(self.call_id, self.values, self.at, once=True)
            case "audio":
                Recordings(store).add_chunk(self.call_id, RecordingChunk(**self.values, flac=self.audio))
            case "end":
                store.end_call(self.call_id, at=self.at, **self.values)
        return True

    def to_json(self) -> dict[str, Any]:
        """Without its audio."""
        return {"call_id": self.call_id, "kind": self.kind, "at": self.at.isoformat(), "values": self.values}

    @classmethod
    def from_json(cls, record: dict[str, Any], audio: bytes) -> "StoreWrite":
        at = datetime.fromisoformat(record["at"])
        return cls(record["call_id"], record["kind"], at, record["values"], audio)
