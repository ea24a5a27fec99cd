"""Derives the part of a line that puts callers through, or takes their message instead."""

from pathlib import Path

from callframe.domain.departments import spoken_name
from callframe.domain.line_file import LineFile
from callframe.tables.deriving.templates import write_part


def write_departments(target: Path, line: LineFile, language: str) -> None:
    said = (spoken_name(one) for name, entry in line.transfer.items() for one in (name, *entry.also) if one)
    names = [f'"{name}"' for name in said]
    write_part(target, "departments", language, {"names": names})
