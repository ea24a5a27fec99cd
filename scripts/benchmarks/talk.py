"""Model-written remarks beside a request to the flights line. Some imply a need, and the rest are talk.

Each is typed before the request, and after it without punctuation, as a recogniser writes it. A remark is
`passed_over` if the reply is that of the request alone, `quoted` if the reply holds one of its longer words,
and `owned_up` if the line only says that it missed something.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from corpora import TEST_MODEL, read_lines

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings

REMARKS = Path(__file__).parent / "data" / "talk.jsonl"
REQUEST = "I need a flight from Boston to Denver"
TODAY = date(2027, 3, 1)
OUTCOMES = ("passed_over", "owned_up", "quoted")


def run(test: Path | None) -> dict[str, Any]:
    remarks = read_lines(test or REMARKS)
    with closing(Agent(Settings(model=TEST_MODEL))) as agent:
        found = [[(one["kind"], way) for way in outcomes(agent, one["text"])] for one in remarks]
    if not test:
        print("odd lines (tuned on)", figures(found[::2]))
        print("even lines", figures(found[1::2]))
    return figures(found)


def outcomes(agent: Agent, remark: str) -> Iterator[str]:
    def reply(text: str) -> str:
        return agent.respond(Context(), [Hypothesis(text)], TODAY)[1].reply

    alone = reply(REQUEST)
    for text in (f"{remark}, {REQUEST}", f"{REQUEST} {remark}".replace(",", "").lower()):
        said = reply(text)
        quoted = _words(" ".join(re.findall(r'"(.*?)"', said))) & _words(remark)
        yield "passed_over" if said == alone else "quoted" if quoted else "owned_up"


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.lower()))


def figures(found: Sequence[Sequence[tuple[str, str]]]) -> dict[str, float]:
    counts = Counter(pair for pairs in found for pair in pairs)
    totals = Counter(kind for kind, _ in counts.elements())
    return {
        f"{kind}_{way}": round(counts[kind, way] / n, 4) for kind, n in totals.items() for way in OUTCOMES
    }
