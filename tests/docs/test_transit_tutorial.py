"""The transit tutorial and reference, followed as a reader would follow them."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from callframe.agent import open_lexicon
from callframe.cli import app
from callframe.settings import Settings
from tests.transit.conftest import write_feed

DOCS = Path(__file__).parents[2] / "docs"


def test_the_commands_print_what_the_page_shows(tmp_path, monkeypatch, vosk_model):
    monkeypatch.chdir(tmp_path)
    write_feed(tmp_path / "feed.zip")
    page = (DOCS / "start" / "the-next-bus.md").read_text(encoding="utf-8")
    sessions = re.findall(r"(?ms)^\$ callframe ([^\n]*)\n(.*?)^```", page)
    assert len(sessions) == 3
    for command, shown in sessions:
        options = {"check": ["--model", str(vosk_model)], "chat": ["--store", "store.sqlite"]}
        words, said = shlex.split(command), "".join(re.findall(r"(?m)^> (.*\n)", shown))
        result = CliRunner().invoke(app, [*words, *options.get(words[0], ())], input=said)
        assert result.exit_code == 0, result.output
        printed = " ".join(result.stdout.replace(f"{tmp_path}/", "").split())
        for line in re.findall(r"(?m)^[^>].*", shown):
            assert line in printed

    reference = (DOCS / "reference" / "transit.md").read_text(encoding="utf-8")
    Path("buses/en/names.yaml").write_text(re.search(r"(?s)```yaml\n(names:.*?)```", reference)[1], "utf-8")
    (span,) = open_lexicon(Settings(domain="buses")).spans(["the", "tech"])
    assert span.meanings == {"stop_name": "Millford Community College"}
