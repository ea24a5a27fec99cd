import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from callframe.agent import open_lexicon
from callframe.cli import app
from callframe.errors import CallframeError
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.training.train import train_folder
from callframe.learn.training.trained_folder import write_folder
from callframe.settings import Settings
from callframe.slu.intents.default import default_intents
from callframe.slu.intents.training import tokens_of
from callframe.slu.models import load_models

CITIES = ["boston", "denver", "atlanta", "dallas"]


def write_lines(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def lexicon():
    return open_lexicon(Settings())


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    tags = ["O", "O", "O", "O", "B-toloc.city_name"]
    records = [
        {"text": f"what's the damage to {city}", "intents": ["Airfare"], "tags": tags} for city in CITIES
    ]
    records += [{"text": f"charter a balloon over {city}", "intents": ["charter"]} for city in CITIES]
    result = run("train", write_lines(folder / "calls.jsonl", records), "--out", folder / "my models")
    assert f"--trained '{folder / 'my models'}'" in result.stdout
    assert "have no answer: charter" in result.stderr
    return folder / "my models"


def test_labels_teach_new_wordings_and_intents(lexicon, trained):
    shipped, learned = load_models(lexicon, None), load_models(lexicon, trained)
    damage = tokens_of(lexicon, "what's the damage to Seattle")
    assert shipped.tagger is None
    assert shipped.intents.predict(damage) != ["request(fare)"]
    assert learned.intents.predict(damage) == ["request(fare)"]
    assert learned.intents.predict(tokens_of(lexicon, "charter a balloon over Miami")) == ["charter"]
    assert learned.intents.predict(tokens_of(lexicon, "taxis in Miami")) == ["request(ground_service)"]
    assert [(span.label, span.start) for span in learned.tagger.tag(damage)] == [("toloc.city_name", 5)]


def test_evaluate_reports_figures_and_the_worst_errors(trained, tmp_path):
    records = [
        {"text": "flights from boston to denver", "intents": ["flight"]},
        {"text": "fares from boston to denver", "intents": ["flight"]},
        {"text": "tell me a joke", "intents": []},
        {"text": "what's the damage to miami", "tags": "O O B-slang O B-toloc.city_name"},
    ]
    file = write_lines(tmp_path / "held-out.jsonl", records)
    figures = json.loads(run("evaluate", file, "--trained", trained, "--json").stdout)
    assert (figures["sentences"], figures["intent_accuracy"], figures["classifier_accuracy"]) == (
        3,
        2 / 3,
        2 / 3,
    )
    assert figures["intents"]["request(flight)"] == {"count": 2, "precision": 1, "recall": 0.5, "f1": 2 / 3}
    assert (figures["slot_precision"], figures["slot_recall"]) == (1, 0.5)

    result = run("evaluate", file)
    assert "Intent accuracy 0.667 on 3 sentences" in result.stdout
    assert f"{file}:2: 'fares from boston to denver'" in result.stdout
    assert "labelled request(flight), understood request(fare)" in result.stdout
    assert "Tags are not scored" in result.stderr


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"format": 0}, "has format 0"),
        ({"domain": "hotels"}, r"trained for hotels \(en\), not flights \(en\)"),
        ({"language": "fr"}, r"trained for flights \(fr\)"),
        ({"written_by": "another tool"}, "is not a trained folder"),
    ],
)
def test_the_wrong_folder_is_refused(lexicon, trained, tmp_path, change, problem):
    manifest = json.loads((trained / "trained.json").read_text())
    (tmp_path / "trained.json").write_text(json.dumps(manifest | change))
    with pytest.raises(CallframeError, match=problem):
        load_models(lexicon, tmp_path)


def test_training_again_replaces_the_whole_folder(lexicon, trained, tmp_path):
    write_folder(lexicon, {"tagger": load_models(lexicon, trained).tagger}, tmp_path / "out")
    write_folder(lexicon, {"intents": default_intents(lexicon)}, tmp_path / "out")
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["intents", "trained.json"]


@pytest.mark.parametrize("was_trained", [False, True])
def test_a_users_files_are_never_overwritten(lexicon, tmp_path, was_trained):
    if was_trained:
        write_folder(lexicon, {}, tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    for out, problem in [(tmp_path, "holds 'notes.txt'"), (tmp_path / "notes.txt", "Not a directory")]:
        with pytest.raises(CallframeError, match=problem):
            train_folder(lexicon, [LabelledLine("a:1", "hi", ("other",))], out)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_failed_write_keeps_the_old_folder(lexicon, tmp_path):
    class TooBig:
        def save(self, folder):
            raise OSError(28, "No space left on device")

    write_folder(lexicon, {"intents": default_intents(lexicon)}, tmp_path / "out")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(CallframeError, match="No space left"):
        write_folder(lexicon, {"tagger": TooBig()}, tmp_path / "out")
    assert sorted(tmp_path.rglob("*")) == before


def test_bad_markup_names_its_line(lexicon, tmp_path):
    with pytest.raises(CallframeError, match=r"^calls\.jsonl:4: "):
        train_folder(lexicon, [LabelledLine("calls.jsonl:4", "", None, markup="[ to + to boston")], tmp_path)


def test_scoring_imports_no_learner():
    code = "import sys, callframe.learn.evaluation.labelled_file; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
