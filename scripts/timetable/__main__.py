"""Writes the timetable as CSV files."""

import argparse
import csv
import gzip
import io
from pathlib import Path

from callframe.domain.folder import SHIPPED
from timetable import SEED, generate
from timetable.world import Row

MAX_PLAIN_BYTES = 50_000


def as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def write_table(folder: Path, table: str, rows: list[Row]) -> None:
    plain, packed, content = folder / f"{table}.csv", folder / f"{table}.csv.gz", as_csv(rows)
    if len(content) > MAX_PLAIN_BYTES:
        packed.write_bytes(gzip.compress(content, mtime=0))
        plain.unlink(missing_ok=True)
    else:
        plain.write_bytes(content)
        packed.unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m timetable", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--out", type=Path, default=SHIPPED / "flights" / "data", metavar="DIR")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for table, rows in generate(options.seed).items():
        write_table(options.out, table, rows)
        print(f"{len(rows):7,} {table}")


if __name__ == "__main__":
    main()
