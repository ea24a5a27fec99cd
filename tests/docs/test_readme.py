"""The README's first example, followed as a reader would follow it."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from callframe.cli import app

PAGE = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")


def test_the_spreadsheet_gives_the_call_on_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("menu.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", PAGE)[1], encoding="utf-8")
    new, chat, shown = re.search(r"(?s)\$ callframe (.*?)\n.*?\$ callframe (.*?)\n(.*?)```", PAGE).groups()
    assert CliRunner().invoke(app, shlex.split(new)).exit_code == 0

    said = "".join(re.findall(r"(?m)^> (.*\n)", shown))
    result = CliRunner().invoke(app, [*shlex.split(chat), "--store", "store.sqlite"], input=said)
    replies = [line for line in result.stdout.splitlines() if line.endswith((".", "?"))]
    assert replies == re.findall(r"(?m)^[^>].*", shown)
