import os
import shutil

import pytest

from callframe.errors import CallframeError
from callframe.util.cache import cached_folder

FILES = {"tables.json": b'{"words": []}', "graph/arcs.fst": b"arcs", "verdict": b""}


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path / "cache"))
    return []


def fetch(builds, files=FILES):
    def build(folder):
        builds.append(folder)
        for name, data in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(data)

    return cached_folder("kind", "key", build)


def overwrite(path):
    path.write_bytes(bytes(path.stat().st_size))
    os.utime(path, (1, 1))


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "tables.json").write_bytes(b""),
        lambda folder: (folder / "graph/arcs.fst").write_bytes(b"ar"),
        lambda folder: overwrite(folder / "graph/arcs.fst"),
        lambda folder: (folder / "verdict").unlink(),
        lambda folder: [path.write_bytes(b"") for path in folder.rglob("*") if path.is_file()],
        lambda folder: [path.unlink() for path in folder.rglob("*") if path.is_file()],
    ],
)
def test_a_damaged_folder_is_built_again_once(builds, damage):
    damage(fetch(builds))
    folder = fetch(builds) and fetch(builds)
    assert {name: (folder / name).read_bytes() for name in FILES} == FILES
    assert len(builds) == 2


@pytest.mark.parametrize("files", [FILES, {}])
def test_a_copy_of_the_cache_is_not_built_again(builds, tmp_path, monkeypatch, files):
    fetch(builds, files)
    shutil.copytree(tmp_path / "cache", tmp_path / "copy", copy_function=shutil.copyfile)
    monkeypatch.setenv("CALLFRAME_CACHE", str(tmp_path / "copy"))
    fetch(builds, files)
    assert len(builds) == 1


@pytest.mark.parametrize(("content", "count"), [(b"a download", 0), (b"", 1)])
def test_a_folder_with_no_manifest_is_kept_unless_a_file_is_empty(builds, tmp_path, content, count):
    (folder := tmp_path / "cache/kind/key").mkdir(parents=True)
    (folder / "model").write_bytes(content)
    fetch(builds)
    assert len(builds) == count


def test_a_failed_rebuild_changes_nothing(builds):
    def fail(_):
        raise OSError("no space")

    (fetch(builds) / "tables.json").unlink()
    with pytest.raises(CallframeError, match="no space"):
        cached_folder("kind", "key", fail)
    assert (builds[0].parents[1] / "key/graph/arcs.fst").read_bytes() == b"arcs"
