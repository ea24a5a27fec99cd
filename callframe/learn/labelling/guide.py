"""The annotation guide: for each intent and slot, sentences that are it, and near misses that are not."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from itertools import chain, permutations
from pathlib import Path
from random import Random
from typing import Any

from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.utterances import Utterance
from callframe.learn.labelling.suggestions import LabelSuggester, SlotMark
from callframe.slu.intents.default import default_intents
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import UNKNOWN
from callframe.util.cache import cached_folder, code_key, content_key

SAMPLED = 2500
MAX_WORDS = 12
PHRASES_TRIED = 6  # for each pattern
SHOWN = {"yes": 3, "no": 2}  # from the grammars, and as many again from verified labels

Guide = dict[str, dict[str, dict[str, list[dict[str, Any]]]]]  # intents or slots, its name, yes or no


@dataclass(frozen=True)
class GuideExample:
    before: str
    marked: str = ""
    after: str = ""
    instead: str = ""  # what a near miss is
    verified: bool = False


class _Cases:
    def __init__(self) -> None:
        self.guide: Guide = {"intents": {}, "slots": {}}

    def add(self, part: str, name: str, case: GuideExample) -> None:
        side = "no" if case.instead else "yes"
        cases = self.guide[part].setdefault(name, {"yes": [], "no": []})[side]
        own = [other for other in cases if other["verified"] == case.verified]
        told = case.instead or case.marked  # each shows something that the others do not
        if len(own) < SHOWN[side] and not any(
            other == asdict(case) or (told and told == (other["instead"] or other["marked"])) for other in own
        ):
            cases.append(asdict(case))


def grammar_guide(parser: Parser) -> Guide:
    def build(folder: Path) -> None:
        (folder / "guide.json").write_text(json.dumps(_from_grammars(parser)))

    lexicon = parser.lexicon
    files = [*lexicon.folder.shared_files("frames.yaml"), *lexicon.folder.spoken_files("intents.yaml")]
    key = content_key(
        lexicon.key, code_key("learn/labelling/guide.py", "learn/labelling/suggestions.py"), *files
    )
    guide: Guide = json.loads((cached_folder("guide", key, build) / "guide.json").read_text())
    return guide


def with_verified(guide: Guide | None, suggester: LabelSuggester, verified: Iterable[Utterance]) -> Guide:
    """A label that was overruled is a near miss."""
    cases = _Cases()
    cases.guide = guide or cases.guide
    for utterance in verified:
        if (label := utterance.consensus.label) and len(label.text.split()) <= 2 * MAX_WORDS:
            _add_label(cases, suggester, label, utterance.labels)
    return cases.guide


def _add_label(cases: _Cases, suggester: LabelSuggester, label: Label, history: Sequence[Label]) -> None:
    words, marks = label.text.split(), suggester.marks(label.tags or ())
    for intent in label.intents:
        cases.add("intents", intent, GuideExample(label.text, verified=True))
    for mark in marks:
        cases.add("slots", mark.slot, GuideExample(*_split(words, mark), verified=True))
    slot_at = {place: mark.slot for mark in marks for place in range(mark.start, mark.end)}
    for other in history:
        for intent in sorted({*other.intents} - {*label.intents}):
            cases.add(
                "intents", intent, GuideExample(label.text, instead=" + ".join(label.intents), verified=True)
            )
        for mark in suggester.marks(other.tags or ()) if other.text == label.text and label.tags else ():
            if (slot := slot_at.get(mark.start, "no slot")) != mark.slot:
                cases.add("slots", mark.slot, GuideExample(*_split(words, mark), instead=slot, verified=True))


def _from_grammars(parser: Parser) -> Guide:
    lexicon, cases = parser.lexicon, _Cases()
    classifier = default_intents(lexicon)
    sampled = dict.fromkeys((example.intent, example.text) for example in lexicon.examples(SAMPLED))
    examples = [(intent, text) for intent, text in sampled if 0 < len(text.split()) <= MAX_WORDS]
    examples.sort(key=lambda example: abs(len(example[1].split()) - MAX_WORDS / 2))
    near = []
    for intent, text in examples:
        cases.add("intents", intent, GuideExample(text))
        scores = classifier.scores(lexicon.tokens(lexicon.spans(text.split())))
        near += [(score, other, text, intent) for other, score in scores.items() if other != intent]
    for _, other, text, intent in sorted(near, reverse=True):
        cases.add("intents", other, GuideExample(text, instead=intent))
    served: list[tuple[str | None, str]] = [
        (None, text) for intent, text in examples if intent != classifier.no_task[0]
    ]
    _add_slots(cases, parser, chain(served, _phrases(parser, cases)))
    return cases.guide


def _add_slots(cases: _Cases, parser: Parser, sentences: Iterable[tuple[str | None, str]]) -> None:
    """The near miss of a slot is the same kind of value in another role."""
    suggester = LabelSuggester(parser)
    uses: defaultdict[str, dict[str, tuple[str, str, str]]] = defaultdict(dict)  # by concept, then slot
    for task, text in sentences:
        for mark in suggester.suggest(text, DialogState(date.today(), task)).marks:
            parts = _split(text.split(), mark)
            cases.add("slots", mark.slot, GuideExample(*parts))
            for span in parser.lexicon.spans(parts[1].split())[-1:]:
                uses[next(iter(span.meanings), UNKNOWN)].setdefault(mark.slot, parts)
    for roles in (roles for concept, roles in uses.items() if concept != UNKNOWN):
        for slot, other in permutations(roles, 2):
            cases.add("slots", slot, GuideExample(*roles[other], instead=other))


def _phrases(parser: Parser, cases: _Cases) -> Iterator[tuple[str, str]]:
    """Spells out the case patterns of slots that no example sentence has filled, each with its frame."""
    lexicon, rng = parser.lexicon, Random(0)
    concepts = {*lexicon.entities, *lexicon.cues}
    lacking = LabelSuggester(parser).slots.keys() - cases.guide["slots"].keys()
    patterns = {
        case.pattern: intent
        for intent, own in reversed(parser.rules.cases.items())
        for case in own
        if case.slot in lacking
    }
    for pattern, intent in list(patterns.items()) * PHRASES_TRIED:
        parts = [
            part
            for part in (*pattern.before[::-1], pattern.head, *pattern.after)
            if not (part.absent or part.optional)
        ]
        choices = [[concept for concept, _ in part.options if concept in concepts] for part in parts]
        yield intent, " ".join(word for known in choices if known for word in lexicon.sample(known[0], rng))


def _split(words: Sequence[str], mark: SlotMark) -> tuple[str, str, str]:
    return " ".join(words[: mark.start]), " ".join(words[mark.start : mark.end]), " ".join(words[mark.end :])
