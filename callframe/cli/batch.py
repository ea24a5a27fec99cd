"""`callframe batch`: a file of questions in, one line of JSON out for each."""

import json
from pathlib import Path
from typing import Annotated

import typer

from callframe.cli.options import CALLS, DOMAIN, SPEECH, with_settings
from callframe.settings import Settings


@with_settings(*DOMAIN, *SPEECH, *CALLS)
def batch(
    settings: Settings, file: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
) -> None:
    """Answer each line of a JSON Lines file."""
    from callframe.api import Service
    from callframe.cli.batch_file import answer_file
    from callframe.util.progress import note

    result = None
    with Service(settings) as service:
        for result in answer_file(service, file):
            print(json.dumps(result, default=str), flush=True)
    if result is None:
        note(f"{file} has no lines to answer.")
