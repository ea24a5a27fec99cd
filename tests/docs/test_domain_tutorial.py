"""The tutorial for a hand-written domain, followed as a reader would follow it."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from callframe.cli import app

TUTORIAL = Path(__file__).parents[2] / "docs" / "start" / "your-own-domain.md"
NAMED_BLOCK = re.compile(r"^`(gym/\S+)`\n\n```\w+\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ callframe (.*)\n((?:[^$`].*\n)*)", re.MULTILINE)


def test_the_files_on_the_page_give_the_replies_on_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = TUTORIAL.read_text(encoding="utf-8")
    for folder in re.findall(r"^mkdir -p (.*)", page, re.MULTILINE)[0].split():
        Path(folder).mkdir(parents=True)
    for name, content in NAMED_BLOCK.findall(page):
        Path(name).write_text(content, encoding="utf-8")

    commands = COMMAND.findall(page)
    assert {command.split()[0] for command, _ in commands} == {"ask", "check", "serve"}
    for command, shown in commands:
        # A server never returns, so only its options are tried here.
        result = CliRunner().invoke(app, shlex.split(command) + ["--help"] * command.startswith("serve"))
        assert result.exit_code == 0, result.output
        assert result.stdout.startswith(shown), result.output
