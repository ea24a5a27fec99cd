import pytest

from callframe.util.jsonlines import read_objects


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "é"}\r{"id": 2}'.encode("cp1252"),
        '{"text": "é"}\r\n\r\n{"id": 2}\r\n'.encode("utf-16"),
        '[\n  {\n    "text": "é"\n  },\n  {"id": 2}\n]\n'.encode("utf-8-sig"),
        '```json\n// two\n{"text": "é"},\n{"id": 2}\n```'.encode(),
    ],
)
def test_batch_files_as_people_save_them(tmp_path, content):
    (tmp_path / "batch").write_bytes(content)
    assert [found for _, found in read_objects(tmp_path / "batch")] == [{"text": "é"}, {"id": 2}]
