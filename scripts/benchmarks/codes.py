"""Is a booking code taken rightly at the first try? The shipped line has just asked for it.

`accuracy` counts a code that is taken, or read back to be confirmed. `unconfirmed` counts only the first.
A test file is a manifest of `audio` and `code`, with the audio beside it.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from corpora import CORPORA, TEST_MODEL, read_lines

from callframe.api import Service
from callframe.audio.files import read_audio
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Engine, Settings
from callframe.slu.semantics.frames import SlotValue, fills_of

OPENING = "I want to cancel my booking"


def run(test: Path | None) -> dict[str, object]:
    manifest = test or CORPORA / "speech" / "codes" / "manifest.jsonl"
    clips = read_lines(manifest)
    figures: dict[str, object] = {"clips": len(clips), **_score(Engine.AUTO, manifest.parent, clips)}
    for engine in (Engine.VOSK, Engine.WHISPER):
        figures[engine.value] = _score(engine, manifest.parent, clips)
    return figures


def _score(engine: Engine, folder: Path, clips: list[dict]) -> dict[str, object]:
    marks: dict[str, list[bool]] = {"accuracy": [], "unconfirmed": [], "taken_wrongly": []}
    by_speaker: dict[str, list[bool]] = {}
    with Service(Settings(model=TEST_MODEL, engine=engine)) as service:
        asked, _ = service.agent.respond(service.agent.greet()[0], [Hypothesis(OPENING)])
        assert asked.expected == "code", asked.last_reply
        for clip in clips:
            after, turn = service.listener.hear(asked, *read_audio(folder / clip["audio"]))
            taken, to_confirm = _codes(after)
            is_right = (taken or to_confirm) == clip["code"]
            marks["accuracy"].append(is_right)
            marks["unconfirmed"].append(taken == clip["code"])
            marks["taken_wrongly"].append(taken not in (None, clip["code"]))
            by_speaker.setdefault(clip.get("speaker", ""), []).append(is_right)
            if taken != clip["code"]:
                print(f"  {engine.value}: {clip['code']} was heard as {turn.transcript!r}: {turn.reply}")
    shares = {name: round(mean(own), 4) for name, own in marks.items()}
    return shares | {"by_speaker": {name: round(mean(own), 4) for name, own in by_speaker.items()}}


def _codes(context: Context) -> tuple[str | None, str | None]:
    """The one that the line has taken, and the one that it reads back. A choice of two is neither."""

    def code_in(fills: Sequence[SlotValue]) -> str | None:
        return next((str(fill.value) for fill in fills if fill.slot == "code"), None)

    return code_in(context.topic.fills), None if context.candidates else code_in(fills_of(context.pending))
