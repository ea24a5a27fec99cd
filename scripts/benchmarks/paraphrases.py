"""What the wordings that `train` learns add to its classifier and tagger, on three outside corpora.

Each sentence is read by the trained line without its wordings and with them, and judged against its label.
`mended` are understood only with them. `broken` fall in the order of understood, queried and misread.
`--test FILE` takes the place of the ATIS development tags.
"""

import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from corpora import ATIS_DATABASE, CORPORA, dstc2, read_lines

from callframe.agent import Agent, open_lexicon
from callframe.learn.data.labelled import LabelledLine, read_labelled
from callframe.learn.evaluation.judging import Judge
from callframe.learn.training.train import train_folder
from callframe.settings import Settings
from callframe.slu.confidence.simulation import TODAY
from callframe.slu.parser import Parser
from callframe.slu.semantics.dialog_state import DialogState, expected_after

RESTAURANT = "request(restaurant)"
COMMANDS = ("affirm", "negate", "bye", "repeat", "restart")
SERVED_SENTENCES = 500


def run(test: Path | None) -> dict:
    flights = Settings(db=str(ATIS_DATABASE))
    atis = read_labelled(CORPORA / "atis" / "tags.train.jsonl")
    atis_held_out = read_labelled(test or CORPORA / "atis" / "tags.dev.jsonl")

    # Questions about banking and travel, which the flights line should reject, beside some that it serves.
    texts = [line["text"] for path in sorted(CORPORA.glob("faq/*.jsonl")) for line in read_lines(path)]
    others = [LabelledLine("", text, ("other",)) for text in random.Random(0).sample(texts, len(texts))]
    served = [replace(line, tags=None) for line in atis[:SERVED_SENTENCES]]

    calls = read_lines(dstc2.FOLDER / "calls.train.jsonl.gz")
    held_out_callers = set(sorted({call["caller"] for call in calls})[::2])
    halves: dict[bool, list[LabelledLine]] = {False: [], True: []}
    for call in calls:
        halves[call["caller"] in held_out_callers] += _restaurant_lines(call["turns"])

    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "restaurants.sqlite")
        dstc2.load_database(dstc2.FOLDER / "restaurants.json", database)
        return {
            "atis": _trial(flights, atis, atis_held_out),
            "dstc2": _trial(Settings(domain="restaurants", db=str(database)), halves[False], halves[True]),
            "out_of_domain": _trial(flights, others[::2] + served, others[1::2] + atis_held_out),
        }


def _trial(settings: Settings, training: Sequence[LabelledLine], held_out: Sequence[LabelledLine]) -> dict:
    with tempfile.TemporaryDirectory() as scratch:
        train_folder(open_lexicon(settings), training, Path(scratch))
        with closing(Agent(replace(settings, trained=Path(scratch)))) as agent:
            return {
                "wordings": len(agent.parser.models.paraphrases.known),
                "training": _counts(agent.parser, training),
                "held_out": _counts(agent.parser, held_out),
            }


def _counts(parser: Parser, lines: Sequence[LabelledLine]) -> dict[str, int]:
    judge = Judge(parser)
    pairs = [
        (judge.read(case, case.words), judge.read(case, parser.models.paraphrases.read(case.words)))
        for case in judge.cases(lines)
    ]
    return {
        "sentences": len(pairs),
        "not_understood": sum(not before.is_right for before, _ in pairs),
        "mended": sum(after.is_right and not before.is_right for before, after in pairs),
        "broken": sum(after.outcome < before.outcome for before, after in pairs),
    }


def _restaurant_lines(turns: Sequence[dict]) -> Iterator[LabelledLine]:
    """The turns that one label can stand for: a command, values for slots, or nothing that has an act."""
    for turn in turns:
        text, items = turn["transcript"].strip(), dstc2.items(turn["semantics"])
        acts, tags = {act for act, _, _ in items}, None
        if len(acts) == 1 and items[0][0] in COMMANDS:
            label = dstc2.SIGNALS[items[0][0]][1]
        elif acts == {"inform"} and all(value != dstc2.DONT_CARE for _, _, value in items):
            label, tags = RESTAURANT, _tags(text.split(), items)
        elif text and not acts:
            label = "other"
        else:
            continue
        state = DialogState(TODAY, RESTAURANT, expected_after(dstc2.said(turn["system_acts"])))
        yield LabelledLine("", text, (label,), tags, dialog_state=state)


def _tags(words: list[str], items: Sequence[dstc2.Item]) -> tuple[str, ...] | None:
    """None unless each value is said as the corpus writes it."""
    tags = ["O"] * len(words)
    for _, slot, value in items:
        wanted = value.split()
        start = next((at for at in range(len(words)) if words[at : at + len(wanted)] == wanted), None)
        if start is None:
            return None
        tags[start : start + len(wanted)] = [f"B-{slot}"] + [f"I-{slot}"] * (len(wanted) - 1)
    return tuple(tags)
