"""The confidence model of a domain that has no labelled calls."""

from pathlib import Path

from callframe.slu.confidence.model import ConfidenceModel
from callframe.slu.models import load_models
from callframe.slu.parser import Parser
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working


def default_confidence(parser: Parser) -> ConfidenceModel:
    """It learns from invented names, so a change of rows leaves it as it is."""
    lexicon = parser.lexicon.with_stand_ins

    def build(folder: Path) -> None:
        from callframe.slu.confidence.training import train_confidence

        with working("Learning when to doubt the recogniser"):
            train_confidence(Parser(lexicon, parser.rules, load_models(lexicon, None))).save(folder)

    code = code_key("slu/confidence/*.py", "slu/weights.py", "util/model_files.py")
    # A column's range follows its rows, and only tells which column a bare number is for.
    frames = parser.rules.spec.model_dump_json(exclude={"columns": {"__all__": {"usual"}}})
    return ConfidenceModel.load(cached_folder("confidence", content_key(lexicon.key, code, frames), build))
