import shutil

from pydantic import RootModel

from callframe.domain.files import read_spec
from callframe.domain.folder import SHIPPED

TEMPLATES = {SHIPPED / "tables" / "line.yaml"}


def test_a_shipped_file_reads_as_an_owners_copy_does(tmp_path):
    """They go to different parsers, and the quick one knows only YAML 1.1."""
    for path in set(SHIPPED.rglob("*.yaml")) - TEMPLATES:
        copy = shutil.copyfile(path, tmp_path / "copy.yaml")
        assert repr(read_spec([path], RootModel[dict])) == repr(read_spec([copy], RootModel[dict])), path
