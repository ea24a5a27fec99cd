"""What every speech synthesiser offers. Its calls block, and may come from many threads."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from callframe.audio.samples import Samples


class VoiceEngine(Protocol):
    """One voice, whose files are there. It is quick to make, since a reply may be on disk already."""

    rate: int
    key: str  # changes whenever what it says would sound different

    def load(self) -> "LoadedVoice": ...


class LoadedVoice(Protocol):
    """Sounds are at the engine's rate, with no silence at either end."""

    def say(self, phrase: str, slow: bool = False) -> Samples:
        """Made whole, whatever was said before."""

    def splice(self, phrase: str) -> Samples:
        """The same, reusing what it has said or restored, if it can."""

    def rehearse(self, phrases: Mapping[str, int], seconds: float, folder: Path) -> None:
        """Writes about this much speech that would help most, given how often each phrase is said."""

    def restore(self, folder: Path) -> None:
        """Takes in what `rehearse` wrote, in any process."""
