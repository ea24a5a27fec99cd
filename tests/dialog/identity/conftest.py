"""The tutorial's shop, whose tables are model-written."""

import re
import shlex
from contextlib import chdir
from pathlib import Path

import pytest
from typer.testing import CliRunner

from callframe.cli import app

TUTORIAL = Path(__file__).parents[3] / "docs" / "start" / "where-is-my-order.md"


@pytest.fixture(scope="package")
def page():
    return TUTORIAL.read_text(encoding="utf-8")


@pytest.fixture(scope="package")
def shop_folder(page, tmp_path_factory, private_environment):
    def save(pattern):
        for name, content in re.findall(rf"(?ms)^`({pattern})`\n\n```\w+\n(.*?)^```", page):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(content, encoding="utf-8")

    with chdir(tmp_path_factory.mktemp("orders")):
        save(r"\w+\.csv")
        result = CliRunner().invoke(app, shlex.split(re.search(r"\$ callframe (new .*)", page)[1]))
        assert result.exit_code == 0, result.output
        save(r"shop/\S+")
        return Path("shop").resolve()
