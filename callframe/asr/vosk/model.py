"""A Vosk model's folder, and the copy of it, made of links, that callframe decodes with."""

import re
from dataclasses import dataclass
from pathlib import Path

from callframe.asr.language_model.vocabulary import AsrVocabulary, read_vocabulary
from callframe.errors import CallframeError
from callframe.util.cache import content_key

DEFAULT_RATE = 16_000
KALDI_ACOUSTIC_SCALE = 0.1  # where a model's settings give none

# Where the old flat layout's files go in today's, and the settings that libvosk has built in for it.
_FLAT_FILES = {
    "am": ("final.mdl", "global_cmvn.stats"),
    "conf": ("mfcc.conf", "fbank.conf", "pitch.conf"),
    "graph": ("HCLG.fst", "HCLr.fst", "Gr.fst", "disambig_tid.int", "words.txt"),
    "graph/phones": ("word_boundary.int",),
}
_FLAT_OPTIONS = {
    "max-active": "7000",
    "beam": "13.0",
    "lattice-beam": "6.0",
    "acoustic-scale": "1.0",
    "frame-subsampling-factor": "3",
    "endpoint.silence-phones": "1:2:3:4:5:6:7:8:9:10",
}
# callframe ends turns itself.
_NO_ENDPOINTS = {f"endpoint.rule{rule}.min-utterance-length": "1e9" for rule in range(1, 6)}
# The small models' own lattice beam of 2 leaves next to no alternatives.
# Unclear speech can make a lattice that takes seconds to determinise. Past `max-mem`, Kaldi narrows the beam.
_LATTICE = {"lattice-beam": "7.0", "max-mem": "1000000"}
# A domain's graph needs a wide beam, to keep words from outside the domain alive, but few paths within it.
# Longer chunks make the network cheaper to run. They delay partial transcripts, but not the last one.
_DOMAIN_SEARCH = {
    "beam": "13.0",
    "lattice-beam": "9.0",
    "min-active": "50",
    "max-active": "600",
    "frames-per-chunk": "60",
}
# Wider, so that a word which is badly misheard still has a score.
_CALIBRATION_SEARCH = _DOMAIN_SEARCH | {"beam": "16.0", "lattice-beam": "12.0"}
_RESCORERS = ("rescore/", "rnnlm/")


@dataclass(frozen=True)
class VoskModel:
    folder: Path
    files: dict[str, Path]  # by their place in today's layout
    acoustic_factor: float = 1.0  # from calibration: what its scores are multiplied by under a domain's graph

    @property
    def key(self) -> str:
        return content_key(*map(_stamp, self.files.values()), str(self.acoustic_factor))

    @property
    def acoustic_key(self) -> str:
        """Names the network and its settings, whatever the graph."""
        own = (path for place, path in self.files.items() if place.startswith(("am/", "conf/", "ivector/")))
        return content_key(*(_stamp(path.resolve()) for path in own))

    @property
    def takes_graph(self) -> bool:
        """Big models have their language model compiled into HCLG.fst for good."""
        return "graph/HCLG.fst" not in self.files

    @property
    def rate(self) -> int:
        features = self._options("conf/mfcc.conf") or self._options("conf/fbank.conf")
        try:
            return round(float(features.get("sample-frequency", DEFAULT_RATE)))
        except (ValueError, OverflowError) as error:
            raise CallframeError(
                f"the sample frequency of the Vosk model {self.folder} is no number"
            ) from error

    def vocabulary(self) -> AsrVocabulary:
        graph = self.files["graph/Gr.fst" if self.takes_graph else "graph/HCLG.fst"]
        return read_vocabulary(graph, self.files.get("graph/words.txt", graph.with_name("words.txt")))

    def link_into(self, copy: Path, graph: Path | None) -> None:
        """Fills `copy` with this model, set for deep n-best lists, and with another `Gr.fst` if given."""
        if not graph:
            self._link(copy, self.files, {})
            return
        # Rescoring would take away the scores of a language model that is no longer there.
        files = {place: path for place, path in self.files.items() if not place.startswith(_RESCORERS)}
        scale = {"acoustic-scale": f"{self._acoustic_scale() * self.acoustic_factor:.4g}"}
        self._link(copy, files | {"graph/Gr.fst": graph}, _DOMAIN_SEARCH | scale)

    def link_for_calibration(self, copy: Path) -> None:
        self._link(copy, self.files, _CALIBRATION_SEARCH)

    def _acoustic_scale(self) -> float:
        try:
            return float(self._own_options().get("acoustic-scale", KALDI_ACOUSTIC_SCALE))
        except ValueError as error:
            raise CallframeError(
                f"the acoustic scale of the Vosk model {self.folder} is no number"
            ) from error

    def _own_options(self) -> dict[str, str]:
        return self._options("conf/model.conf") if "conf/model.conf" in self.files else _FLAT_OPTIONS

    def _link(self, copy: Path, files: dict[str, Path], search: dict[str, str]) -> None:
        options = self._own_options() | _LATTICE | _NO_ENDPOINTS | search
        files = {place: path for place, path in files.items() if place != "conf/model.conf"}
        for place, path in files.items():
            (copy / place).parent.mkdir(parents=True, exist_ok=True)
            (copy / place).symlink_to(path)
        lines = (f"--{name}={value}\n" for name, value in options.items())
        (copy / "conf").mkdir(exist_ok=True)
        (copy / "conf/model.conf").write_text("".join(lines), encoding="utf-8")

    def _options(self, place: str) -> dict[str, str]:
        """A Kaldi options file: `--name=value` lines, where a bare `--name` is true."""
        text = self.files[place].read_text(encoding="utf-8", errors="replace") if place in self.files else ""
        found = re.findall(r"^\s*--([\w.-]+)(?:=([^#\s]*))?", text, re.MULTILINE)
        return {name.replace("_", "-"): value or "true" for name, value in found}


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns}"


def find_model(folder: Path) -> VoskModel:
    """Knows the two layouts that libvosk does."""
    folder = folder.expanduser().resolve()
    if not folder.is_dir():
        problem = "it is not a folder; unpack it first" if folder.exists() else "there is no such folder"
        raise CallframeError(f"no Vosk model at {folder}: {problem}")
    parts = ["ivector", "rescore", "rnnlm"]
    files = {}
    if (folder / "final.mdl").is_file() and not (folder / "am/final.mdl").is_file():
        files = {f"{part}/{name}": folder / name for part, names in _FLAT_FILES.items() for name in names}
        needed = ["conf/mfcc.conf"]
    else:
        parts += _FLAT_FILES
        needed = ["am/final.mdl", "conf/model.conf"]
    files |= {f"{part}/{path.name}": path for part in parts for path in sorted((folder / part).glob("*"))}
    model = VoskModel(folder, {place: path for place, path in files.items() if path.is_file()})
    if model.takes_graph:
        needed += ["graph/HCLr.fst", "graph/Gr.fst"]
    for place in needed:
        if place not in model.files:
            raise CallframeError(f"{folder} is not a Vosk model: it has no {place}")
    return model
