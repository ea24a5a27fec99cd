"""Model-written requests that the flights line cannot serve, typed and then spoken by a synthetic voice.

`unrelated_offered` is the share of crowd-written requests about other things, typed, that the line takes up.
"""

from collections import Counter
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from corpora import ATIS_DATABASE, CORPORA, TEST_MODEL, read_lines

from benchmarks._phone_line import speaking, typing
from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings

REQUESTS = Path(__file__).parent / "data" / "unservable.jsonl"
UNRELATED = CORPORA / "faq" / "banking.questions.jsonl"
TODAY = date(2027, 1, 4)


def run(test: Path | None) -> dict[str, Any]:
    requests = read_lines(test or REQUESTS)
    settings = Settings(db=str(ATIS_DATABASE), model=TEST_MODEL)
    answered: dict[str, Counter[str]] = {"typed": Counter(), "spoken": Counter()}
    with closing(Agent(settings)) as agent:
        unrelated = _unrelated(agent)
        with speaking(agent, pause=0.25) as spoken:
            for request in requests:
                for way, say in (("typed", typing(agent)), ("spoken", spoken)):
                    _, turn = say(Context(), request["text"], TODAY)
                    answered[way][request.get("kind", "")] += turn.act == "answer"
    print(f"{'answered':<24}{'of':>6}{'typed':>8}{'spoken':>8}")
    for kind, count in Counter(request.get("kind", "") for request in requests).items():
        print(f"{kind:<24}{count:>6}{answered['typed'][kind]:>8}{answered['spoken'][kind]:>8}")
    shares = {f"{way}_answered": round(kinds.total() / len(requests), 4) for way, kinds in answered.items()}
    return {"requests": len(requests), "model": TEST_MODEL.name} | shares | unrelated


def _unrelated(agent: Agent) -> dict[str, Any]:
    """The questions with no answer are of all sorts, and the others are for a bank."""
    figures: dict[str, Any] = {}
    questions = read_lines(UNRELATED)
    for name, has_answer in (("unrelated", False), ("banking", True)):
        texts = [item["text"] for item in questions if bool(item["answer"]) == has_answer]
        turns = [agent.respond(Context(), [Hypothesis(text)], TODAY)[1] for text in texts]
        offered = sum(
            turn.act == "confirm" or (turn.act != "reject" and bool(turn.intents)) for turn in turns
        )
        figures |= {name: len(texts), f"{name}_offered": round(offered / len(texts), 4)}
    return figures
