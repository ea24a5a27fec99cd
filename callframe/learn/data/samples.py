"""Turns labelled lines into what the learners take: tokens, and labels under the domain's own names."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.domain.lexicon import Lexicon
from callframe.learn.data.alignment import Alignment, join_clitics
from callframe.learn.data.labelled import LabelledLine
from callframe.slu.intents.default import default_intents
from callframe.slu.intents.rules import read_rules
from callframe.slu.intents.training import Sample, tokens_of


@dataclass(frozen=True)
class TaggedSample:
    words: Sequence[str]  # normalised
    tags: Sequence[str]


class IntentNames:
    """Reads a label whatever its case. One that the domain does not know keeps its first spelling."""

    def __init__(self, lexicon: Lexicon) -> None:
        rules = read_rules(lexicon.folder)
        self.no_task = rules.no_task
        self.known = {*default_intents(lexicon).intents, *rules.no_task, *rules.aliases.values()}
        names = {name: name for name in sorted(self.known)} | rules.aliases
        self._names = {name.casefold(): intent for name, intent in names.items()}

    def intents(self, labels: Sequence[str]) -> frozenset[str]:
        named = frozenset(self._names.setdefault(label.casefold(), label) for label in labels)
        return named or frozenset(self.no_task[:1])

    def tasks(self, labels: Sequence[str]) -> frozenset[str]:
        """Empty for a sentence that should be rejected."""
        return self.intents(labels).difference(self.no_task)


def intent_samples(lexicon: Lexicon, lines: Sequence[LabelledLine], names: IntentNames) -> list[Sample]:
    return [
        Sample(tokens_of(lexicon, join_clitics(line.text)), names.intents(line.intents))
        for line in lines
        if line.intents is not None
    ]


def tagged_samples(lexicon: Lexicon, lines: Sequence[LabelledLine]) -> list[TaggedSample]:
    aligned = ((Alignment(line.text, lexicon), line.tags) for line in lines if line.tags)
    return [TaggedSample(text.words, text.normalised_tags(tags)) for text, tags in aligned if text.words]
