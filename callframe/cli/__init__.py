"""The `callframe` command. Commands import their machinery when run, so that `--help` is instant."""

import gc
import sys

import typer

from callframe.cli.ask import ask, chat
from callframe.cli.batch import batch
from callframe.cli.check import check
from callframe.cli.evaluate import evaluate
from callframe.cli.exchange import export, import_
from callframe.cli.load import load
from callframe.cli.new import new
from callframe.cli.serve import serve
from callframe.cli.talk import talk
from callframe.cli.train import train
from callframe.errors import CallframeError

_GC_THRESHOLD = 1_000_000  # loading makes many objects and little garbage

app = typer.Typer(
    help="Puts a database on the phone.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (serve, talk, ask, chat, batch, new, load, check, train, evaluate, export):
    app.command()(command)
app.command("import")(import_)


def main() -> None:
    gc.set_threshold(_GC_THRESHOLD)
    try:
        app()
    except CallframeError as error:
        sys.exit(f"callframe: {error}")
    finally:
        gc.freeze()  # or leaving would search all that was loaded for garbage
