"""The classifier that a domain has before anyone labels anything."""

from pathlib import Path

from callframe.domain.lexicon import Lexicon
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.rules import rule_files
from callframe.util.cache import cached_folder, code_key, content_key


def default_intents(lexicon: Lexicon) -> IntentClassifier:
    lexicon = lexicon.with_stand_ins

    def build(folder: Path) -> None:
        from callframe.slu.intents.training import train_intents

        train_intents(lexicon).save(folder)

    code = code_key("slu/intents/*.py", "slu/weights.py", "util/model_files.py")
    key = content_key(lexicon.key, code, *rule_files(lexicon.folder))
    return IntentClassifier.load(cached_folder("intents", key, build))
