"""`check` on a generated folder, and the tutorial."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.check.domain import check_domain
from callframe.check.pronunciation import alike_names, lacking_words
from callframe.cli import app
from callframe.domain.dictionary import dictionary_words
from callframe.settings import Settings

TUTORIAL = Path(__file__).parents[3] / "docs" / "start" / "your-own-table.md"


@pytest.fixture(autouse=True)
def few_sentences(monkeypatch):
    monkeypatch.setattr("callframe.check.rules.TRIED_SENTENCES", 30)


@pytest.fixture
def added(tours_folder, tmp_path):
    """The report on a copy of the folder with lines added to a file, and the place of the last."""

    def added(name, lines):
        path = shutil.copytree(tours_folder, tmp_path / "tours") / name
        path.write_text((path.read_text() if path.exists() else "") + lines)
        settings = Settings(domain=str(tmp_path / "tours"), models_url="http://127.0.0.1:9")
        return check_domain(settings), f"{path}:{len(path.read_text().splitlines())}: "

    return added


@pytest.mark.parametrize(
    ("name", "lines", "problem"),
    [
        ("sql.yaml", "# Mine.\nignore: [colour]", "there is no slot named 'colour'"),
        ("sql.yaml", "conditions:\n  price: tours.cost", "no such column: tours.cost"),
        ("dialog.yaml", "rules:\n  - {name: mine, act: help, say: help}", "unreachable"),
        ("dialog.yaml", "rules:\n  - {name: mine, when: 'false', act: help}", "has no phrase 'mine'"),
        ("en/dialogs/starter.txt", "act: transfer", "expected transfer, got goodbye"),
        ("line.yaml", "      Colour: category", "there is no column 'Colour'"),
    ],
)
def test_mistakes_come_with_file_and_line(added, name, lines, problem):
    report, place = added(name, lines)
    assert any(error.startswith(place) and problem in error for error in report.errors), report.errors


def test_missing_wording_is_found(tours, tmp_path):
    root = shutil.copytree(tours.lexicon.folder.derived, tmp_path / "tours")
    wording = root / "en" / "wording.yaml"
    wording.write_text(wording.read_text().replace("answer_rows(answer):", "answer_rose(answer):"))
    report = check_domain(Settings(domain=str(root), models_url="http://127.0.0.1:9"))
    assert "wording.yaml has no phrase answer_rows" in report.errors[0]


def test_words_that_the_model_lacks_are_named(tours):
    vocabulary = AsrVocabulary(dict.fromkeys(dictionary_words("en"), 1), {})
    first, *_ = lacking_words(tours.lexicon, {"tour_name": ["Zorblat Walk"]}, vocabulary)
    assert re.search(r"sql\.yaml:\d+: tour_name: the speech model lacks zorblat;", str(first))


def test_names_that_sound_alike(tours):
    found = alike_names(
        tours.lexicon, {"tour_name": ["Knight Walk", "Night Walk", "Austin", "Boston", "Hull"]}
    )
    assert [str(item).partition("tour_name: ")[2] for item in found][:1] == [
        "'Knight Walk' and 'Night Walk' sound alike"
    ]


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = TUTORIAL.read_text(encoding="utf-8")
    Path("menu.csv").write_text(re.findall(r"```csv\n(.*?)```", text, re.DOTALL)[0], encoding="utf-8")
    sessions = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL))
    for command, *shown in (part.splitlines() for part in sessions.split("$ callframe ")[1:]):
        # A server never returns, so only its options are tried here.
        result = CliRunner().invoke(app, shlex.split(command) + ["--help"] * command.startswith("serve"))
        assert result.exit_code == 0, result.output
        assert [line for line in shown if line != "..." and line not in result.output] == []
