"""Turns, as a terminal shows them."""

import json
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.turn import Turn

MAX_ROWS_SHOWN = 12
MAX_HYPOTHESES_SHOWN = 5

console = Console(markup=False, highlight=False, emoji=False)


def show_turn(turn: Turn, heard: bool = False) -> None:
    if heard:
        console.print(f"Heard: {turn.transcript}", style="dim", soft_wrap=True)
    console.print(turn.shown, style="bold", soft_wrap=True)
    if turn.table:
        _show_table(turn)


def _show_table(turn: Turn) -> None:
    """Rows that can be picked are numbered."""
    rows = turn.table[:MAX_ROWS_SHOWN]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    numbered = any(turn.picks)
    grid = Table(
        *[""] * numbered, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True, pad_edge=False
    )
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for number, row in enumerate(rows, 1):
        grid.add_row(*[str(number)] * numbered, *(row.get(heading, "") for heading in headings))
    console.print(grid)
    if (length := max(turn.table_length, len(turn.table))) > len(rows):
        console.print(f" ... {length:,} rows in all", style="dim")


def show_stages(agent: Agent, before: Context, turn: Turn) -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for stage, lines in _stages(agent, before, turn):
        if lines:
            grid.add_row(stage, "\n".join(lines))
    console.print(grid)
    console.print()


def _stages(agent: Agent, before: Context, turn: Turn) -> Iterator[tuple[str, list[str]]]:
    parse = agent.explain(before, turn.transcript)
    if len(turn.hypotheses) > 1:
        yield (
            "n-best",
            [f"{item.posterior:.3f}  {item.text}" for item in turn.hypotheses[:MAX_HYPOTHESES_SHOWN]],
        )
    if turn.opinion:
        yield "opinion", [f"{name}: {text}" for name, text in turn.opinion.items()]
    yield "words", [" ".join(parse.words)]
    entities = agent.lexicon.entities
    yield (
        "concepts",
        [
            f"{' '.join(span.words)}: "
            + (
                ", ".join(
                    f"{name}={value}" if name in entities else name for name, value in span.meanings.items()
                )
                or "?"
            )
            for span in parse.spans
        ],
    )
    yield "clauses", [" ".join(token.text for token in clause) for clause in parse.clauses]
    yield "edited out", [" ".join(token.words) for token in parse.edited_out]
    scores = agent.parser.models.intents.scores(agent.lexicon.tokens(parse.spans))
    likeliest = sorted(scores, key=lambda intent: -scores[intent])[:3]
    yield "classifier", [", ".join(f"{intent} {scores[intent]:.2f}" for intent in likeliest)]
    for frame in parse.frames:
        yield "rules", list(frame.trace)
        yield "frame", [f"{frame.intent or 'fragment'} {json.dumps(frame.to_json()['slots'])}"]
        yield "left over", list(frame.leftovers)
    yield "confidence", [f"{turn.confidence:.2f}, reliability state {turn.reliability}"]
    yield "dialog", [f"rules {', '.join(turn.rules)}; act {turn.act}"]
    yield "context", [json.dumps(turn.state)]
    yield "sql", [turn.sql, json.dumps(turn.params)] if turn.sql else []
    yield "timings", [", ".join(f"{stage} {spent:.1f} ms" for stage, spent in turn.timings.items())]
