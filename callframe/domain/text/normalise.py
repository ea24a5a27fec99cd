"""Normalisation: typed and spoken text become the same words, by the rules of `normalise.yaml`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import pynini
import pywrapfst

from callframe.domain.files import Spec, mistake, read_spec, read_text
from callframe.domain.folder import Folder
from callframe.domain.text.tokeniser import (
    BUILT_IN_READINGS,
    PLACEHOLDER,
    Tokeniser,
    Writing,
    fold,
    plain_words,
)
from callframe.util.cache import cached_folder, code_key, content_key

_OTHER = 1  # the label of every word that no rule mentions
_TRANSDUCER, _TABLES = "rewrites.fst", "tables.json"

_Phrase = tuple[str, ...]


class InContext(Spec):
    after: list[str]
    rewrite: dict[str, str]


class Normalisation(Writing):
    fillers: list[str] = []
    contractions: dict[str, str] = {}
    synonyms: dict[str, str] = {}
    in_context: list[InContext] = []
    dropped_endings: list[str] = []


class Normaliser:
    """Needs no database. Thread-safe."""

    def __init__(self, folder: Folder) -> None:
        paths = folder.spoken_files("normalise.yaml")
        code = code_key("domain/text/*.py")
        self.key = content_key(code, folder.language, *map(read_text, paths))
        compiled = cached_folder("normaliser", self.key, lambda target: _compile(paths, target))
        tables = json.loads((compiled / _TABLES).read_text(encoding="utf-8"))
        rules = Normalisation.model_validate(tables["rules"])
        self._tokeniser = Tokeniser(rules, folder.language, frozenset(rules.fillers))
        self._endings = tuple(rules.dropped_endings)
        self._rewriter = _Rewriter(pynini.Fst.read(str(compiled / _TRANSDUCER)), tables["labels"])
        self._triggers = frozenset(tables["triggers"])

    def words(self, text: str) -> tuple[str, ...]:
        words = [
            self._stem(word) if word.endswith(self._endings) else word for word in self._tokeniser.words(text)
        ]
        return tuple(words) if self._triggers.isdisjoint(words) else self._rewriter.rewrite(words)

    def spoken(self, text: str) -> tuple[str, ...]:
        """The words that a caller would say for this text, with its contractions and fillers."""
        return tuple(self._tokeniser.words(text))

    def _stem(self, word: str) -> str:
        if word in self._rewriter.labels:
            return word
        return next(word.removesuffix(ending) for ending in self._endings if word.endswith(ending)) or word


class _Rewriter:
    def __init__(self, transducer: pynini.Fst, labels: dict[str, int]) -> None:
        self._transducer = transducer
        self.labels = labels
        self._words = {label: word for word, label in labels.items()}

    def rewrite(self, words: Sequence[str]) -> _Phrase:
        sentence = _path([self.labels.get(word, _OTHER) for word in words])
        best = pynini.shortestpath(pynini.compose(sentence, self._transducer))
        others = (word for word in words if word not in self.labels)
        outputs = best.paths().olabels()
        return tuple(next(others) if label == _OTHER else self._words[label] for label in outputs if label)


def _compile(paths: Sequence[Path], target: Path) -> None:
    rules = read_spec(paths, Normalisation)
    _check_readings(paths, rules)
    rewrites: dict[_Phrase, _Phrase] = {}
    places: dict[_Phrase, list[str | int]] = {}
    listed: list[tuple[str, str | int, str, str]] = [
        *(("fillers", index, filler, "") for index, filler in enumerate(rules.fillers)),
        *(("contractions", old, old, new) for old, new in rules.contractions.items()),
        *(("synonyms", old, old, new) for old, new in rules.synonyms.items()),
    ]
    for section, key, old, new in listed:
        phrase = _phrase(paths, [section, key], old)
        rewrites[phrase] = _phrase(paths, [section, key], new) if new else ()
        places[phrase] = [section, key]
    labels: dict[str, int] = {}

    def encode(phrase: _Phrase) -> pynini.Fst:
        return _path([labels.setdefault(word, _OTHER + 1 + len(labels)) for word in phrase])

    def either(pairs: Iterable[tuple[_Phrase, _Phrase]]) -> pynini.Fst:
        return _union(pynini.cross(encode(old), encode(new)) for old, new in pairs)

    phrases = either(rewrites.items())
    triggers = {max(phrase, key=len) for phrase in rewrites}  # text with none of these is left as it is
    contexts = []
    for index, context in enumerate(rules.in_context):
        place: list[str | int] = ["in_context", index]
        pairs = [(_phrase(paths, place, a), _phrase(paths, place, b)) for a, b in context.rewrite.items()]
        triggers |= {old[0] for old, _ in pairs}
        contexts.append(
            (either(pairs), _union(encode(_phrase(paths, place, text)) for text in context.after))
        )

    # Every step costs the same, so the cheapest path takes the longest phrases.
    unchanged = _union([_path([_OTHER]), *(encode((word,)) for word in labels if (word,) not in rewrites)])
    step = pynini.union(phrases, unchanged).concat(pynini.accep("", weight=1))
    transducer = step.optimize().closure()
    anything = _union(_path([label]) for label in (_OTHER, *labels.values())).closure().optimize()
    for change, after in contexts:
        transducer = pynini.compose(transducer, pynini.cdrewrite(change, after, "", anything))
    transducer.optimize().arcsort("ilabel")

    rewriter = _Rewriter(transducer, labels)
    for phrase, result in rewrites.items():
        if (again := rewriter.rewrite(result)) != result:
            problem = f"{' '.join(result)!r} is itself rewritten, to {' '.join(again)!r}"
            raise mistake(paths, places[phrase], problem)
    transducer.write(str(target / _TRANSDUCER))
    tables = {"rules": rules.model_dump(mode="json"), "labels": labels, "triggers": sorted(triggers)}
    (target / _TABLES).write_text(json.dumps(tables), encoding="utf-8")


def _check_readings(paths: Sequence[Path], rules: Writing) -> None:
    """A reading may use only those above it, so none can loop."""
    known = set(BUILT_IN_READINGS)
    sections = [(["readings", name], forms) for name, forms in rules.readings.items()]
    for keys, forms in [*sections, (["typed"], rules.typed)]:
        for index, form in enumerate(forms):
            for _, reading in PLACEHOLDER.findall(form.say):
                if reading and reading not in known:
                    raise mistake(paths, [*keys, index], f"no reading {reading!r} is defined above this")
        known.add(keys[-1])


def _phrase(paths: Sequence[Path], keys: Sequence[str | int], text: str) -> _Phrase:
    words = tuple(plain_words(fold(text)))
    if not words or any(char.isdigit() for char in text):
        raise mistake(paths, keys, f"{text!r} must be words; digits and signs go under `typed`")
    return words


def _path(labels: Sequence[int]) -> pynini.Fst:
    path = pynini.Fst()
    path.add_states(len(labels) + 1)
    path.set_start(0)
    path.set_final(len(labels))
    free = pywrapfst.Weight.one(path.weight_type())
    for state, label in enumerate(labels):
        path.add_arc(state, pywrapfst.Arc(label, label, free, state + 1))
    return path


def _union(parts: Iterable[pynini.Fst]) -> pynini.Fst:
    return pynini.Fst().union(*parts)
