"""Copies of tagged sentences with other names in them, so the tagger learns more than its file names."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.lexicon import Lexicon
from callframe.learn.data.samples import TaggedSample
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.tagging.tagger import BEGIN, INSIDE, OUTSIDE, TaggedSpan, spans_of

FILE_NAME = "tags.yaml"
COPIES = 2000  # at most, and at most two for each sentence
OTHER_KIND, UNKNOWN_NAME = 0.25, 0.04  # chances for each name


class TagRules(Spec):
    names: list[dict[str, str]] = []  # groups of kinds that may swap places, each with its entity


def renamed_samples(lexicon: Lexicon, samples: Sequence[TaggedSample]) -> list[TaggedSample]:
    """Sentences with rare labels are copied most."""
    renamer = _Renamer(lexicon, samples)
    named = [(sample, labels) for sample in samples if (labels := renamer.named_labels(sample))]
    if not named:
        return []
    counts = Counter(label for _, labels in named for label in labels)
    rarity = [min(counts[label] for label in labels) ** -0.5 for _, labels in named]
    chosen = Random(0).choices(named, rarity, k=min(COPIES, 2 * len(named)))
    return [renamer.renamed(sample) for sample, _ in chosen]


class _Renamer:
    def __init__(self, lexicon: Lexicon, samples: Sequence[TaggedSample]) -> None:
        self._lexicon, self._rng = lexicon, Random(0)
        self._group_of = {kind: group for group in _read_groups(lexicon) for kind in group}
        spans = [(sample, span) for sample in samples for span in spans_of(sample.tags)]
        self._labels = {span.label for _, span in spans}
        self._kind_of = {tuple(sample.words[span.start : span.end]): _kind(span) for sample, span in spans}

    def named_labels(self, sample: TaggedSample) -> list[str]:
        return [span.label for span in spans_of(sample.tags) if _kind(span) in self._group_of]

    def renamed(self, sample: TaggedSample) -> TaggedSample:
        words, tags = list(sample.words), list(sample.tags)
        for span in reversed(spans_of(sample.tags)):
            kind = _kind(span)
            if group := self._group_of.get(kind):
                role = span.label.removesuffix(kind)
                stands_alone = set(tags[span.start - 1 : span.start] + tags[span.end : span.end + 1]) <= {
                    OUTSIDE
                }
                if stands_alone and self._rng.random() < OTHER_KIND:
                    kind = self._rng.choice([other for other in group if role + other in self._labels])
                name = self._lexicon.sample(group[kind], self._rng)
                if stands_alone and kind == _kind(span) and self._rng.random() < UNKNOWN_NAME:
                    name = (UNKNOWN_WORD,)
                if self._is_one_name(name, kind):
                    words[span.start : span.end] = name
                    tags[span.start : span.end] = [BEGIN + role + kind] + [INSIDE + role + kind] * len(
                        name[1:]
                    )
        return TaggedSample(words, tags)

    def _is_one_name(self, name: tuple[str, ...], kind: str) -> bool:
        """Not one that the file tags as something else, nor two in a row, which a file would tag apart."""
        entities = set(self._group_of[kind].values())

        def is_name(words: tuple[str, ...]) -> bool:
            spans = self._lexicon.spans(words)
            return len(spans) == 1 and not entities.isdisjoint(spans[0].meanings)

        two = any(is_name(name[:cut]) and is_name(name[cut:]) for cut in range(1, len(name)))
        return bool(name) and not two and self._kind_of.get(name, kind) == kind


def _kind(span: TaggedSpan) -> str:
    return span.label.rpartition(".")[2]


def _read_groups(lexicon: Lexicon) -> list[dict[str, str]]:
    paths = lexicon.folder.spoken_files(FILE_NAME)
    groups = read_spec(paths, TagRules).names
    for place, group in enumerate(groups):
        for kind, entity in group.items():
            if entity not in lexicon.entities:
                raise mistake(paths, ("names", place, kind), f"{entity!r} is no public rule of entities.jsgf")
    return groups
