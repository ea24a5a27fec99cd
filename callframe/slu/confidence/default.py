"""The confidence model of a domain that has no labelled calls."""

from pathlib import Path

from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.models import load_models
from callframe.slu.parser import Parser
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working


def default_confidence(parser: Parser) -> ConfidenceModel:
    def build(folder: Path) -> None:
        from callframe.slu.confidence.training import train_confidence

        with working("Learning when to doubt the recogniser"):
            train_confidence(Parser(parser.lexicon, parser.rules, load_models(parser.lexicon, None))).save(
                folder
            )

    code = code_key("slu/confidence/*.py", "slu/weights.py", "util/model_files.py")
    key = content_key(parser.lexicon.key, code, *parser.lexicon.folder.shared_files("frames.yaml"))
    return ConfidenceModel.load(cached_folder("confidence", key, build))
