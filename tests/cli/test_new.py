"""`callframe new --from URL`, against a real PostgreSQL server."""

import psycopg
import pytest
from typer.testing import CliRunner

from callframe.cli import app
from tests.postgres import running_postgres
from tests.tables.conftest import stored


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("postgres")) as server:
        with psycopg.connect(url := server.new_database()) as connection:
            connection.execute("CREATE TABLE dish (name text, price numeric); CREATE TABLE empty (name text)")
            connection.execute("INSERT INTO dish VALUES ('Soup', 4.5), ('Pie', 7)")
        yield url


@pytest.mark.parametrize(
    ("ending", "options", "said"),
    [
        ("", [], "Copied 2 rows"),
        ("", ["--table=absent"], "has no table absent"),
        ("", ["--table=empty"], "there is no table here"),
        ("_absent", [], "does not exist"),
    ],
)
def test_a_password_is_neither_shown_nor_written(url, tmp_path, ending, options, said):
    origin = f"{url.replace('@', ':sesame@')}{ending}?password=sesame"
    result = CliRunner().invoke(app, ["new", str(tmp_path / "line"), "--from", origin, *options])
    shown = f"{result.output} {result.exception}"
    assert said in shown
    assert "sesame" not in shown
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"sesame" in path.read_bytes()]


def test_a_servers_table_is_read_again_only_from_its_url(url, tmp_path):
    root, origin = tmp_path / "line", url.replace("@", ":sesame@")
    CliRunner().invoke(app, ["new", str(root), "--from", origin])
    (root / "data" / "dish.csv").write_text("name,price\nTea,2\n")
    assert stored(root) == [("Tea", 2)]
    assert "URL again" in str(CliRunner().invoke(app, ["new", str(root), "--refresh"]).exception)
    CliRunner().invoke(app, ["new", str(root), "--refresh", "--from", origin])
    assert stored(root) == [("Soup", 4.5), ("Pie", 7)]
    assert "sesame" not in (root / "line.yaml").read_text()
