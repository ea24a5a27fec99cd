import json
from random import Random

import pytest

from callframe.agent import Agent, open_lexicon
from callframe.dialog.context.state import Context
from callframe.errors import CallframeError
from callframe.learn.data.labelled import read_labelled
from callframe.learn.training.train import train_folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings

RESTAURANTS = Settings(domain="restaurants")


def train(folder, lines):
    (folder / "calls.jsonl").write_text("\n".join(map(json.dumps, lines)))
    train_folder(open_lexicon(RESTAURANTS), read_labelled(folder / "calls.jsonl"), folder / "trained")
    return folder / "trained"


def heard(agent, *texts):
    return agent.respond(Context(), [Hypothesis(text, -2.0 * rank) for rank, text in enumerate(texts)])[1]


def test_labelled_calls_teach_a_recognisers_habitual_mistake(tmp_path):
    rng, lines = Random(0), []
    for number in range(300):
        said, rival = rng.sample(["turkish", "greek", "french", "thai"], 2)
        best, second = ("irish", said) if said == "turkish" else (said, rival)
        nbest = [[f"{best} food", 0], [f"{second} food", -2]]
        lines.append({"session": number // 3, "text": f"{said} food", "nbest": nbest})
    trained = train(tmp_path, lines)
    shipped, taught = Agent(RESTAURANTS), Agent(Settings(domain="restaurants", trained=trained))
    assert heard(shipped, "irish food", "turkish food").slots == {"food": "irish"}
    assert heard(taught, "irish food", "turkish food").slots == {"food": "turkish"}
    assert (
        heard(taught, "thai food", "greek food").confidence
        > heard(shipped, "thai food", "greek food").confidence
    )
    assert heard(taught, "irish food").slots == {"food": "irish"}

    (trained / "confidence" / "judges.npz").write_bytes(b"cut short")
    with pytest.raises(CallframeError, match="is damaged"):
        Agent(Settings(domain="restaurants", trained=trained))


def test_one_caller_who_was_never_misheard_is_enough(tmp_path):
    line = {"session": 1, "text": "thai food", "nbest": [["thai food", 0], ["thai food please", -1]]}
    agent = Agent(Settings(domain="restaurants", trained=train(tmp_path, [line] * 1000)))
    assert heard(agent, "greek food", "greek food please").slots == {"food": "greek"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"text": "thai", "nbest": [["thai", "high"]]}, r":1: nbest\.0\.1"),
        ({"text": "thai", "nbest": []}, ":1: nbest"),
        ({"nbest": [["thai", 0]]}, ":1: text"),
        ({"text": "thai", "nbest": [["thai", 0]], "said": [{"act": "sing"}]}, r":1: said\.0\.act"),
        (
            {"text": "thai", "nbest": [["thai", 0]], "slots": {"colour": "red"}},
            ":1: .* no slot named 'colour'",
        ),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with pytest.raises(CallframeError, match=message):
        train(tmp_path, [line])
