"""Switchboard conversation sides, with the disfluency labels of Meteer et al. (1995)."""

import re
from pathlib import Path

from callframe.slu.clauses import LabelledSpeech, read_markup
from corpora import CORPORA, read_lines

TRAIN = CORPORA / "switchboard" / "sides.train.jsonl.gz"
DEVELOPMENT = CORPORA / "switchboard" / "sides.dev.jsonl.gz"

# What annotators and transcribers wrote to each other, such as `*[[a typo?]]` or `{pause}`. Nobody said it.
_COMMENT = re.compile(r"\*\[\[.*?(?:\]\]|$)|\{(?![ACDEF]\b)[^{}]*\}")


def read_side(turns: list[str]) -> LabelledSpeech:
    """Brackets in this corpus do not always pair up, and no side is dropped for that."""
    return read_markup("\n".join(_COMMENT.sub(" ", turn) for turn in turns), strict=False)


def read_sides(path: Path) -> list[LabelledSpeech]:
    return [read_side(side["turns"]) for side in read_lines(path)]


def has_edit_labels(side: LabelledSpeech) -> bool:
    """A few sides were given sentence ends and nothing else, however disfluent they are."""
    return any(side.roles)
