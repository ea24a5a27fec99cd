import pytest

from tests.postgres import running_postgres


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """Of a store that does not exist yet."""
    if request.param == "sqlite":
        return str(tmp_path / "new" / "calls.sqlite")
    return request.getfixturevalue("postgres").new_database()
