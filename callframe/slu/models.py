"""The learned parts of understanding: from a trained folder where it has them, else as shipped."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from callframe.cache import content_key
from callframe.domain.folder import Folder
from callframe.errors import CallframeError
from callframe.slu.clauses import Clausifier, shipped_clausifier
from callframe.slu.intents.classifier import IntentClassifier
from callframe.slu.intents.rules import rule_files
from callframe.slu.intents.shipped import shipped_intents
from callframe.slu.lexicon import Lexicon
from callframe.slu.paraphrases import Paraphrases
from callframe.slu.tagger import SlotTagger

FORMAT = 2  # raise it when files or features change, so that old weights are never misread
MANIFEST = "trained.json"
CLAUSIFIER, INTENTS, TAGGER, PARAPHRASES = "clausifier", "intents", "tagger", "paraphrases"


@dataclass(frozen=True)
class Models:
    clausifier: Clausifier
    intents: IntentClassifier
    tagger: SlotTagger | None
    paraphrases: Paraphrases


class Manifest(BaseModel):
    written_by: Literal["callframe train"]
    format: int
    domain: str
    language: str
    parts: list[str]  # a subfolder each


def read_manifest(trained: Path) -> Manifest:
    try:
        return Manifest.model_validate_json((trained / MANIFEST).read_bytes())
    except OSError as error:
        raise CallframeError(f"{trained} is not a trained folder ({MANIFEST}: {error.strerror})") from error
    except ValidationError as error:
        raise CallframeError(
            f"{trained} is not a trained folder: `train` did not write its {MANIFEST}"
        ) from error


def trained_parts(lexicon: Lexicon, trained: Path) -> list[str]:
    manifest = read_manifest(trained)
    if manifest.format != FORMAT:
        raise CallframeError(f"{trained} has format {manifest.format}, not {FORMAT}; train it again")
    domain, language = lexicon.folder.root.name, lexicon.folder.language
    if (manifest.domain, manifest.language) != (domain, language):
        raise CallframeError(
            f"{trained} was trained for {manifest.domain} ({manifest.language}), not {domain} ({language})"
        )
    return manifest.parts


def rules_key(folder: Folder) -> str:
    """It changes with the files that training builds on, but not with the database or the replies."""
    rules = (*folder.shared_files("frames.yaml"), *rule_files(folder))
    return content_key(*rules, *sorted(folder.spoken.glob("[!.]*.jsgf")))


def load_models(lexicon: Lexicon, trained: Path | None) -> Models:
    folders = {part: trained / part for part in trained_parts(lexicon, trained)} if trained else {}
    return Models(
        Clausifier.load(folders[CLAUSIFIER]) if CLAUSIFIER in folders else shipped_clausifier(lexicon),
        IntentClassifier.load(folders[INTENTS]) if INTENTS in folders else shipped_intents(lexicon),
        SlotTagger.load(folders[TAGGER], lexicon) if TAGGER in folders else None,
        Paraphrases.load(folders[PARAPHRASES], lexicon) if PARAPHRASES in folders else Paraphrases(lexicon),
    )
