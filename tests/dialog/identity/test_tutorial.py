"""The tutorial for an order line, followed as a reader would follow it."""

import re

from typer.testing import CliRunner

from callframe.cli import app


def test_the_call_on_the_page_goes_as_shown(page, shop_folder):
    shown = re.search(r"(?s)\$ callframe chat --domain shop\n(.*?)```", page)[1].splitlines()
    typed = "".join(f"{line[2:]}\n" for line in shown if line.startswith("> "))
    result = CliRunner().invoke(app, ["chat", "--domain", str(shop_folder)], input=typed)
    printed = " ".join(result.stdout.split())
    assert [line for line in shown if not line.startswith("> ") and line not in printed] == [], printed


def test_its_check_passes(shop_folder, monkeypatch):
    monkeypatch.setattr("callframe.check.rules.TRIED_SENTENCES", 30)
    result = CliRunner().invoke(app, ["check", "--domain", str(shop_folder)])
    assert result.exit_code == 0, result.output
    assert len((shop_folder / "line.yaml").read_text(encoding="utf-8").splitlines()) <= 30
