"""`callframe train`: learns from a labelled file."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from callframe.cli.options import option, with_settings
from callframe.settings import Settings

LabelledFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="JSON Lines, a table or Rasa YAML, with intents.")
]


@with_settings("domain", "language", "db")
def train(
    settings: Settings,
    file: LabelledFile,
    out: Annotated[Path, option("out", "The folder to write.", metavar="DIR")] = Path("trained"),
) -> None:
    """Learn intents, slot tags, clauses and confidence from a labelled file."""
    from callframe.agent import open_lexicon
    from callframe.learn.exchange.importing import read_for_training
    from callframe.learn.training.train import train_folder

    lines = read_for_training(file)
    train_folder(open_lexicon(settings), lines, out)
    print(f"Wrote {out}. To use it, add --trained {shlex.quote(str(out))} to serve, chat, ask or evaluate.")
