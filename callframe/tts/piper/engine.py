"""A Piper voice, before its network is loaded."""

from callframe.tts.piper.voice_files import find_voice, read_config
from callframe.tts.protocol import LoadedVoice
from callframe.util.cache import code_key, content_key


class PiperEngine:
    def __init__(self, name: str) -> None:
        self._network = find_voice(name)
        config, file = read_config(self._network), self._network.stat()
        self.rate: int = config["audio"]["sample_rate"]
        self._files_key = content_key(str(self._network), f"{file.st_size} {file.st_mtime_ns}", repr(config))
        self.key = content_key(self._files_key, code_key("tts/piper/synthesiser.py"))

    def load(self) -> LoadedVoice:
        from callframe.tts.piper.synthesiser import Synthesiser  # slow to import

        return Synthesiser(self._network, self._files_key)
