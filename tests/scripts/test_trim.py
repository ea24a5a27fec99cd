import ctypes
import struct
import subprocess

from trim import loaded_part

PAGE = 4096
SOURCE = "int counted = 40; int count(void) { return ++counted; }"


def with_gap(library, size):
    """As a repaired wheel has it: what is never loaded lies before the last segment."""
    data = bytearray(library)
    (table,), (count,) = struct.unpack_from("<Q", data, 32), struct.unpack_from("<H", data, 56)
    places = range(table, table + 56 * count, 56)
    entries = {place: struct.unpack_from("<I4xQ", data, place) for place in places}
    last = max(offset for kind, offset in entries.values() if kind == 1)
    for place, (_, offset) in entries.items():
        struct.pack_into("<Q", data, place + 8, offset + size * (offset >= last))
    return data[:last] + bytes(size) + data[last:]


def test_a_library_loses_what_is_not_loaded_and_still_runs(tmp_path):
    whole, trimmed = tmp_path / "whole.so", tmp_path / "trimmed.so"
    subprocess.run(
        ["gcc", "-g3", "-shared", "-fPIC", "-xc", "-o", whole, "-"], input=SOURCE.encode(), check=True
    )
    built = whole.read_bytes()
    whole.write_bytes(with_gap(built, 100 * PAGE))

    trimmed.write_bytes(loaded_part(whole))

    assert trimmed.stat().st_size < len(built)
    assert ctypes.CDLL(trimmed).count() == 41
    assert loaded_part(trimmed) == trimmed.read_bytes()
