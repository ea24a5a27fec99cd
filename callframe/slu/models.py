"""The learned parts of understanding: from a trained folder where it has them, else the domain's defaults."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from propcache.api import cached_property

from callframe.domain.folder import LINE_FILE, Folder, is_owners
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token
from callframe.domain.trained import trained_parts
from callframe.slu.clauses import Clause, Clausifier, shipped_clausifier
from callframe.slu.clauses.disfluencies import read_disfluencies
from callframe.slu.clauses.signs import DisfluencySigns
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.default import default_intents
from callframe.slu.intents.rules import rule_files
from callframe.slu.paraphrases import Paraphrases
from callframe.slu.tagging.tagger import SlotTagger
from callframe.util.cache import content_key

CLAUSIFIER, INTENTS, TAGGER, PARAPHRASES = "clausifier", "intents", "tagger", "paraphrases"


class Models:
    """A default is trained, or read from the cache, by the first turn that needs it or by `load`."""

    def __init__(
        self,
        lexicon: Lexicon,
        clausifier: Clausifier | None = None,
        intents: IntentClassifier | None = None,
        tagger: SlotTagger | None = None,
        paraphrases: Paraphrases | None = None,
    ) -> None:
        self._lexicon, self._clausifier, self._intents = lexicon, clausifier, intents
        self.tagger, self.paraphrases = tagger, paraphrases or Paraphrases(lexicon)
        self._signs = DisfluencySigns(read_disfluencies(lexicon.folder, lexicon.entities))

    @cached_property
    def clausifier(self) -> Clausifier:
        return self._clausifier or shipped_clausifier(self._lexicon)

    @cached_property
    def intents(self) -> IntentClassifier:
        return self._intents or default_intents(self._lexicon)

    def load(self) -> None:
        _ = self.clausifier, self.intents

    def clauses(self, tokens: Sequence[Token], cuts_matter: bool) -> list[Clause]:
        """Labels may have taught a clausifier other signs, so only the default is ever skipped."""
        if self._clausifier or self._signs.of_edit(tokens) or (cuts_matter and self._signs.of_cut(tokens)):
            return self.clausifier.split(tokens)
        return [Clause(tuple(tokens))] if tokens else []


def rules_key(folder: Folder) -> str:
    """It changes with the files that training builds on, but not with the database or the replies."""
    folder = replace(folder, derived=None)  # derived files change with the rows
    rules = (*folder.shared_files("frames.yaml"), *rule_files(folder), *folder.shared_files(LINE_FILE))
    return content_key(*rules, *folder.grammars())


def load_models(lexicon: Lexicon, trained: Path | None) -> Models:
    folders = {part: trained / part for part in trained_parts(lexicon, trained)} if trained else {}
    models = Models(
        lexicon,
        Clausifier.load(folders[CLAUSIFIER]) if CLAUSIFIER in folders else None,
        IntentClassifier.load(folders[INTENTS]) if INTENTS in folders else None,
        SlotTagger.load(folders[TAGGER], lexicon) if TAGGER in folders else None,
        Paraphrases.load(folders[PARAPHRASES], lexicon) if PARAPHRASES in folders else None,
    )
    if any(lexicon.folder.spoken.glob("[!.]*.*")) or any(map(is_owners, rule_files(lexicon.folder))):
        _ = models.intents  # a mistake in files that someone wrote is reported now, and not in a call
    return models
