"""The formats, by name. This imports nothing slow, so that commands can list them."""

from enum import StrEnum

MAX_SENTENCES = 200_000  # in one imported file
READ_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yml", ".yaml")


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    RASA = "rasa"
    KALDI = "kaldi"


SUFFIXES = {
    ".jsonl": Format.JSONL,
    ".csv": Format.CSV,
    ".yml": Format.RASA,
    ".yaml": Format.RASA,
    ".zip": Format.KALDI,
}


def suffix_of(format: Format) -> str:
    return next(suffix for suffix, own in SUFFIXES.items() if own is format)
