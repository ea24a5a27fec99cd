"""Are the values of real people's numbers, phone numbers, dates and commands read rightly?

Each clip is taken as the answer to a question of its `kind`: first its transcript, then its audio.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from pathlib import Path
from statistics import mean

from corpora import CORPORA, TEST_MODEL, read_lines

from benchmarks._entity_oracle import right_values
from callframe.asr.recogniser import Recogniser
from callframe.audio.files import read_audio
from callframe.domain.folder import Folder
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.expectation import Expectation
from callframe.settings import Settings
from callframe.slu.dates.resolution import resolve_dates
from callframe.slu.values import ImpossibleValue
from callframe.tts.voice import Voice

FOLDER = Folder(Path(__file__).parent / "entities_domain", "en")
COMMANDS = ("yes", "no", "help", "repeat", "stop")
EXPECTED = {
    "number": Expectation("number", ("number",), commands=COMMANDS),
    "phone": Expectation("phone", ("phone",), commands=COMMANDS),
    "date": Expectation("date", ("date",), commands=COMMANDS),
    "word": Expectation("yes_no", commands=COMMANDS),
}
TODAY = date(1990, 1, 1)  # the speakers give birth dates, and were recorded at about this time


def read_value(lexicon: Lexicon, text: str, kind: str) -> str | None:
    """The value of an answer that is, whole, of the kind that was asked for."""
    spans = lexicon.spans(lexicon.words(text))
    meanings = spans[0].meanings if len(spans) == 1 else {}
    if kind == "word":
        return next((command for command in COMMANDS if command in meanings), None)
    if kind not in meanings:
        return None
    if kind != "date":
        return str(meanings[kind])
    try:
        days = resolve_dates([meanings[kind]], TODAY)
    except ImpossibleValue:
        return None
    return days[0].get("date") if len(days) == 1 else None


def score(lexicon: Lexicon, clips: list[dict], heard: Iterable[list[str]]) -> tuple[float, dict[str, float]]:
    """Accuracy, overall and by kind, of the first of each clip's hypotheses that has a value."""
    marks = defaultdict(list)
    for clip, texts in zip(clips, heard, strict=True):
        value = next(filter(None, (read_value(lexicon, text, clip["kind"]) for text in texts)), None)
        right = value in right_values(clip["text"], clip["kind"])
        marks[clip["kind"]].append(float(right))
        if not right:
            print(f"  {clip['kind']}: {clip['text']!r} was read as {value}, from {texts[:1]}")
    overall = mean(mark for kind in marks.values() for mark in kind)
    return round(overall, 4), {kind: round(mean(marks[kind]), 4) for kind in sorted(marks)}


def run(test: Path | None) -> dict:
    manifest = test or CORPORA / "speech" / "human" / "manifest.jsonl"
    clips = read_lines(manifest)
    lexicon = Lexicon(FOLDER, {})
    print("Wrong from the transcript:")
    accuracy, by_kind = score(lexicon, clips, ([clip["text"]] for clip in clips))

    print("Wrong from the audio:")
    settings = Settings(model=TEST_MODEL)
    voice = Voice(settings, read_language(FOLDER))
    with closing(Recogniser(settings, lexicon, voice.speak)) as recogniser:
        lists = (
            recogniser.transcribe(*read_audio(manifest.parent / clip["audio"]), EXPECTED[clip["kind"]])
            for clip in clips
        )
        audio_accuracy, audio_by_kind = score(
            lexicon, clips, ([each.text for each in nbest] for nbest in lists)
        )
    return {
        "clips": len(clips),
        "ambiguous": sum(len(right_values(clip["text"], clip["kind"])) > 1 for clip in clips),
        "accuracy": accuracy,
        "accuracy_by_kind": by_kind,
        "audio_accuracy": audio_accuracy,
        "audio_accuracy_by_kind": audio_by_kind,
        "engine": recogniser.engine,
    }
