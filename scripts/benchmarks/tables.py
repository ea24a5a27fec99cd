"""Tables made into domains with no edits, and asked questions that nothing was tuned on, typed and spoken.

Tables and questions are model-written, and the speech is synthetic. A line of FILE has `table` (a path
relative to FILE), `text`, `today`, `columns` and `answer`, as the ATIS questions do. The first column
names the row, and any others are fields whose values the reply must tell, as it must a count.
"""

import csv
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from corpora import TEST_MODEL, read_lines
from corpora.atis import is_right

from benchmarks._marks import Mark
from benchmarks._phone_line import Say, speaking, typing
from benchmarks._told import tells
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.cell_notation import CellStyle
from callframe.domain.dictionary import dictionary_words
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.turn import Turn

QUESTIONS = Path(__file__).parent / "data" / "tables" / "questions.jsonl"
LARGE_ROWS, LARGE_NAMES = 100_000, 10_000


def run(test: Path | None) -> dict[str, Any]:
    path, by_table = test or QUESTIONS, defaultdict(list)
    for question in read_lines(path):
        by_table[question["table"]].append(question)
    scores: dict[str, list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for number, (table, questions) in enumerate(by_table.items()):
            with closing(_open(path.parent / table, Path(scratch, str(number)))) as agent:
                for name, outcomes in _score(agent, questions).items():
                    scores[name] += outcomes
                    print(f"{table:<20} {name:<18} {sum(outcomes):>3} of {len(outcomes)}")
        large = _large_table(Path(scratch))
    figures = {name: round(statistics.mean(outcomes), 4) for name, outcomes in scores.items()}
    fields = sum(len(question["columns"]) > 1 for questions in by_table.values() for question in questions)
    return {"questions": len(scores["accuracy"]), "field_questions": fields} | figures | large


def _open(table: Path, folder: Path) -> Agent:
    write_domain(folder, str(table), None, CellStyle(), OwnerChoices(), "en")
    return Agent(Settings(domain=str(folder), model=TEST_MODEL if TEST_MODEL.is_dir() else None))


def _score(agent: Agent, questions: list[dict[str, Any]]) -> dict[str, list[bool]]:
    scores = defaultdict(list)
    with speaking(agent) as say:
        for question in questions:
            typed = _ask(agent, question, typing(agent))
            spoken = _ask(agent, question, say)
            scores["accuracy"].append(typed.right_rows)
            scores["answered_at_once"].append(typed.right_at_once)
            scores["wrong_unasked"].append(typed.wrong_answer)
            scores["accuracy_spoken"].append(spoken.right_rows)
            scores["answered_at_once_spoken"].append(spoken.right_at_once)
            scores["wrong_unasked_spoken"].append(spoken.wrong_answer)
    return scores


def _ask(agent: Agent, question: dict[str, Any], say: Say) -> Mark:
    """A request to confirm gets a typed yes, and then the next reply is the one that must be right."""
    today = date.fromisoformat(question["today"])
    context, first = say(Context(), question["text"], today)
    last = agent.respond(context, [Hypothesis("yes")], today)[1] if first.act == "confirm" else first
    return Mark(is_told(question, last), first.act)


def is_told(question: dict[str, Any], turn: Turn) -> bool:
    """An answer with the right rows, whose words tell the count, or the fields of each row that they name."""
    (key, *fields), answer = question["columns"], question["answer"]
    if turn.act != "answer" or not is_right(
        {"columns": [key], "answer": [row[:1] for row in answer]}, turn.rows
    ):
        return False
    if key == "count":
        return tells(turn.reply, "", key, answer[0][0])
    # A long list is read a few rows at a time.
    read = [row for row in answer if str(row[0]).lower() in turn.reply.lower()] or answer
    return all(
        tells(turn.reply, str(name), field, cell)
        for name, *cells in read
        for field, cell in zip(fields, cells, strict=True)
    )


def _large_table(scratch: Path) -> dict[str, float]:
    """Its names are new each time, so that nothing comes from the cache."""
    rng = random.Random()
    words = rng.sample(
        sorted(word for word in dictionary_words("en") if word.isalpha() and len(word) > 5), 4000
    )
    names = list({" ".join(rng.sample(words, 2)).title() for _ in range(2 * LARGE_NAMES)})[:LARGE_NAMES]
    brands, towns = ([word.title() for word in rng.sample(words, count)] for count in (200, 50))
    columns = {
        "Product": names * (LARGE_ROWS // LARGE_NAMES),
        "Brand": rng.choices(brands, k=LARGE_ROWS),
        "Town": rng.choices(towns, k=LARGE_ROWS),
        "Price": [cents / 100 for cents in rng.choices(range(100, 99_999), k=LARGE_ROWS)],
        "Stock": rng.choices(range(500), k=LARGE_ROWS),
        "Fragile": rng.choices(["yes", "no"], k=LARGE_ROWS),
    }
    with (scratch / "products.csv").open("w", newline="") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    forms = [
        "how much is the {name}",
        "what is the cheapest product by {brand}",
        "how many products in {town} cost less than 50 dollars",
        "fragile products by {brand} in {town}",
        "products by {brand}",
        "do you have any {word}",
        "which product in {town} has the most stock",
    ]
    started, milliseconds = time.process_time(), []
    with closing(_open(scratch / "products.csv", scratch / "large")) as agent:
        compiled = time.process_time() - started
        agent.parser.load()  # or a turn that is timed would train a model
        for form in forms * 20:
            text = form.format(
                name=rng.choice(names),
                brand=rng.choice(brands),
                town=rng.choice(towns),
                word=rng.choice(words),
            )
            started = time.process_time()
            agent.respond(Context(), [Hypothesis(text)])
            milliseconds.append(1000 * (time.process_time() - started))
    return {
        "large_compile_s": round(compiled, 1),
        "large_median_ms": round(statistics.median(milliseconds), 1),
        "large_p95_ms": round(statistics.quantiles(milliseconds, n=20)[-1], 1),
    }
