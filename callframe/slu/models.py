"""The learned parts of understanding: from a trained folder where it has them, else the domain's defaults."""

from dataclasses import dataclass, replace
from pathlib import Path

from callframe.domain.folder import LINE_FILE, Folder
from callframe.domain.lexicon import Lexicon
from callframe.domain.trained import trained_parts
from callframe.slu.clauses import Clausifier, shipped_clausifier
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.default import default_intents
from callframe.slu.intents.rules import rule_files
from callframe.slu.paraphrases import Paraphrases
from callframe.slu.tagging.tagger import SlotTagger
from callframe.util.cache import content_key

CLAUSIFIER, INTENTS, TAGGER, PARAPHRASES = "clausifier", "intents", "tagger", "paraphrases"


@dataclass(frozen=True)
class Models:
    clausifier: Clausifier
    intents: IntentClassifier
    tagger: SlotTagger | None
    paraphrases: Paraphrases


def rules_key(folder: Folder) -> str:
    """It changes with the files that training builds on, but not with the database or the replies."""
    folder = replace(folder, derived=None)  # derived files change with the rows
    rules = (*folder.shared_files("frames.yaml"), *rule_files(folder), *folder.shared_files(LINE_FILE))
    return content_key(*rules, *folder.grammars())


def load_models(lexicon: Lexicon, trained: Path | None) -> Models:
    folders = {part: trained / part for part in trained_parts(lexicon, trained)} if trained else {}
    return Models(
        Clausifier.load(folders[CLAUSIFIER]) if CLAUSIFIER in folders else shipped_clausifier(lexicon),
        IntentClassifier.load(folders[INTENTS]) if INTENTS in folders else default_intents(lexicon),
        SlotTagger.load(folders[TAGGER], lexicon) if TAGGER in folders else None,
        Paraphrases.load(folders[PARAPHRASES], lexicon) if PARAPHRASES in folders else Paraphrases(lexicon),
    )
