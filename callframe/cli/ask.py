"""`callframe ask` and `callframe chat`: questions from the terminal."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from callframe.cli.options import CALLS, DOMAIN, SPEECH, option, with_settings
from callframe.settings import Settings

AUDIO_SUFFIXES = {".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aiff", ".aif", ".au", ".m4a", ".webm"}

Explain = Annotated[bool, option("explain", "Show each stage, and which rules fired.")]


@with_settings(*DOMAIN, *SPEECH, *CALLS)
def ask(
    settings: Settings,
    question: Annotated[list[str], typer.Argument(metavar="TEXT|AUDIOFILE", show_default=False)],
    explain: Explain = False,
    as_json: Annotated[bool, option("json", "Print the turn's whole record.")] = False,
    speak: Annotated[Path | None, option("speak", "Also write the reply as audio.", metavar="FILE")] = None,
) -> None:
    """Answer one question, typed or recorded."""
    from callframe.api import Service
    from callframe.cli.display import show_stages, show_turn
    from callframe.dialog.context.state import Context

    text = " ".join(question)
    recorded = _names_a_file(text)
    with Service(settings) as service:
        conversation = service.conversation("ask")
        try:
            turn = conversation.hear(text) if recorded else conversation.say(text)
        finally:
            conversation.end()
        if as_json:
            print(json.dumps(turn.to_json(), default=str))
        else:
            if explain:
                show_stages(service.agent, Context(), turn)
            show_turn(turn, heard=recorded)
        if speak:
            service.speak_to_file(turn.reply, speak)


@with_settings(*DOMAIN, *CALLS)
def chat(settings: Settings, explain: Explain = False) -> None:
    """Hold a conversation by typing."""
    from callframe.api import Service
    from callframe.cli.display import show_stages, show_turn

    if sys.stdin.isatty():
        import readline  # noqa: F401  (gives input() editing and history)

    with Service(settings) as service:
        conversation = service.conversation("chat")
        turn = conversation.greet()
        try:
            show_turn(turn)
            while not turn.ends_call:
                if text := input("> " if sys.stdin.isatty() else "").strip():
                    before = conversation.context
                    turn = conversation.say(text)
                    if explain:
                        show_stages(service.agent, before, turn)
                    show_turn(turn)
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            conversation.end()


def _names_a_file(text: str) -> bool:
    """A misspelt file name must be an error, not a question."""
    path = Path(text)
    try:
        return path.suffix.lower() in AUDIO_SUFFIXES or (
            bool(path.suffix or path.parent.name) and path.exists()
        )
    except (OSError, ValueError):
        return False
