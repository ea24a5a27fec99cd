"""Trains whatever a labelled file has labels for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from callframe.asr.language_model.transcripts import TRANSCRIPTS, Transcripts
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.learn.data.alignment import join_clitics
from callframe.learn.data.calls import labelled_calls
from callframe.learn.data.commands import with_commands
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.data.samples import IntentNames, intent_samples, tagged_samples
from callframe.learn.training.augmentation import renamed_samples
from callframe.learn.training.confidence import adapted_confidence
from callframe.learn.training.paraphrasing import learn_paraphrases
from callframe.learn.training.tagging import train_tagger
from callframe.learn.training.trained_folder import TrainedPart, check_replaceable, write_folder
from callframe.slu.clauses import domain_clausifier, read_markup
from callframe.slu.frames.rules import FrameRules
from callframe.slu.intents.training import Sample, train_intents
from callframe.slu.models import CLAUSIFIER, INTENTS, PARAPHRASES, TAGGER, Models
from callframe.slu.parser import Parser
from callframe.slu.understanding import CONFIDENCE
from callframe.util.progress import note, working

NEW_INTENTS_SHOWN = 10


def train_folder(lexicon: Lexicon, lines: Sequence[LabelledLine], out: Path) -> None:
    check_replaceable(out)
    write_folder(lexicon, train_parts(lexicon, lines), out)


def train_parts(
    lexicon: Lexicon,
    lines: Sequence[LabelledLine],
    pseudo_labelled: Sequence[Sample] = (),
    working: Callable[[str], AbstractContextManager[None]] = working,
) -> dict[str, TrainedPart]:
    """`pseudo_labelled` are sentences under the classifier's own labels."""
    parts: dict[str, TrainedPart] = {}
    lines = with_commands(_parser(lexicon, parts), lines)
    markups = [_checked_markup(line.where, line.markup) for line in lines if line.markup]
    names = IntentNames(lexicon)
    if samples := intent_samples(lexicon, lines, names):
        if new := sorted({intent for sample in samples for intent in sample.intents} - names.known):
            shown = ", ".join(new[:NEW_INTENTS_SHOWN]) + (", ..." if new[NEW_INTENTS_SHOWN:] else "")
            note(f"Intents that the domain does not know will be learned, but have no answer: {shown}")
        with working(f"Learning intents from {len(samples):,} sentences"):
            parts[INTENTS] = train_intents(lexicon, [*samples, *pseudo_labelled])
    if tagged := tagged_samples(lexicon, lines):
        with working(f"Learning slot tags from {len(tagged):,} sentences"):
            tagger = train_tagger(lexicon, tagged + renamed_samples(lexicon, tagged))
            parts[TAGGER] = replace(tagger, sentences=len(tagged))
    if markups:
        with working(f"Learning clauses and edits from {len(markups):,} lines"):
            parts[CLAUSIFIER] = domain_clausifier(lexicon, markups)
    if samples or any(line.paraphrase for line in lines):
        with working("Learning the wordings that are still misunderstood"):
            parts[PARAPHRASES] = learn_paraphrases(_parser(lexicon, parts), lines)
    if turns := [(line.where, line.turn) for line in lines if line.turn]:
        parser = _parser(lexicon, parts)
        with working(f"Learning when to doubt the recogniser from {len(turns):,} turns"):
            parts[CONFIDENCE] = adapted_confidence(parser, labelled_calls(parser, turns))
    if texts := [join_clitics(line.text) for line in lines if line.text]:
        parts[TRANSCRIPTS] = Transcripts(texts)
    return parts


def _parser(lexicon: Lexicon, parts: Mapping[str, Any]) -> Parser:
    """The parser that the trained folder will give. Its parts are named like the arguments of Models."""
    rules = FrameRules(lexicon.folder, (*lexicon.entities, *lexicon.cues))
    return Parser(lexicon, rules, Models(lexicon, **parts))


def _checked_markup(where: str, markup: str) -> str:
    try:
        read_markup(markup)
    except CallframeError as error:
        raise CallframeError(f"{where}: {error}") from error
    return markup
