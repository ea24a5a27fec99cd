"""The clinic tutorial, followed as a reader would follow it."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from callframe.cli import app
from callframe.tables.deriving.derived import open_folder

PAGE = (Path(__file__).parents[2] / "docs" / "start" / "clinic.md").read_text(encoding="utf-8")
CODE = re.compile(r"(?<=code is )\d{6}")


def test_the_files_on_the_page_give_the_calls_on_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("clinic").mkdir()
    for name, content in re.findall(r"(?ms)^`(clinic/\S+)`\n\n```\w+\n(.*?)^```", PAGE):
        Path(name).write_text(content, encoding="utf-8")
    line = Path("clinic/line.yaml").read_text(encoding="utf-8")
    assert len(line.splitlines()) <= 30

    calls, codes = re.findall(r"(?ms)^\$ callframe (chat [^\n]*)\n(.*?)^```", PAGE), {}
    assert len(calls) == 2
    for command, shown in calls:
        said = "".join(f"{codes.get(text, text)}\n" for text in re.findall(r"(?m)^> (.*)", shown))
        result = CliRunner().invoke(app, [*shlex.split(command), "--store", "store.sqlite"], input=said)
        codes |= zip(CODE.findall(shown), CODE.findall(result.stdout), strict=True)
        replies = [text for text in CODE.sub("", result.stdout).splitlines() if text.endswith("?")]
        assert replies == re.findall(r"(?m)^[^>].*", CODE.sub("", shown))

    sheet, keys = re.search(r"(?s)```csv\n(Date.*?)```.*?```yaml\n(.*?)```", PAGE).groups()
    Path("clinic/slots.csv").write_text(sheet, encoding="utf-8")
    Path("clinic/line.yaml").write_text(re.sub(r"book:\n( .*\n)+", keys, line), encoding="utf-8")
    slots = next(open_folder("clinic", "en").derived.rglob("diary_slots.csv")).read_text(encoding="utf-8")
    assert [row.split(",")[4] for row in slots.splitlines()] == ["capacity", "0", "1"]
