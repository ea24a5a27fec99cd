"""The words of a line's likely replies, said ahead and kept on disk in parts, each usable as it comes."""

import shutil
from collections.abc import Callable, Mapping

from callframe.tts.protocol import LoadedVoice
from callframe.util.cache import cache_root, cached_folder, content_key, finished_folder

PART_SECONDS = (30, 60, 90, 120, *[150] * 8)  # of speech; together they leave the splicer room to learn


class Rehearsal:
    """A line has one, which is replaced when its key changes."""

    def __init__(self, line: str, key: str) -> None:
        self.key = content_key(line, key)
        self._kind = f"rehearsals/{line}"
        self._heard = 0

    @property
    def is_over(self) -> bool:
        """Whether `catch_up` has had every part."""
        return self._heard == len(PART_SECONDS)

    def catch_up(self, voice: LoadedVoice) -> None:
        """Gives it the parts that have been made since the last time, by any process."""
        while not self.is_over and (folder := finished_folder(self._kind, self._name)):
            voice.restore(folder)
            self._heard += 1

    def make_part(self, voice: LoadedVoice, phrases: Callable[[int], Mapping[str, int]]) -> None:
        """`phrases` gives, for the part's number, how often each is said. No call may have used the voice."""
        part = self._heard
        cached_folder(
            self._kind, self._name, lambda to: voice.rehearse(phrases(part), PART_SECONDS[part], to)
        )
        self.catch_up(voice)
        for path in (cache_root() / self._kind).iterdir():
            if not path.name.startswith(self.key):
                shutil.rmtree(path, ignore_errors=True)

    @property
    def _name(self) -> str:
        return f"{self.key}-{self._heard}"
