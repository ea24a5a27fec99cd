"""What a transcript of a number, a phone number or a date means, read without callframe's grammars."""

import calendar
import re
from datetime import date
from itertools import accumulate, combinations

from num2words import num2words

DIGITS = {"oh": 0} | {num2words(number): number for number in [*range(20), *range(20, 100, 10)]}
ORDINALS = {num2words(number, to="ordinal"): num2words(number) for number in [*range(1, 21), 30]}
SCALES = {"hundred": 100, "thousand": 1000}
IGNORED = {"and", "of", "the", "area", "code"}
MONTHS = [name.lower() for name in calendar.month_name[1:]]


def right_values(text: str, kind: str) -> set[str]:
    """Every value that a careful listener could write down. Only dates read digit by digit have several."""
    if kind == "word":
        return {text}
    if kind == "date":
        return _dates(text)
    whole = text.removesuffix(" and a half")
    return {"".join(_chunks(whole, sums=kind == "number")).upper() + (".5" if whole != text else "")}


def _chunks(text: str, sums: bool) -> list[str]:
    """Spoken numbers as digits, and other words as they are. With `sums`, "one hundred five" is 105."""
    chunks: list[str] = []
    room = 0  # the last chunk takes in a number below this
    for said in text.split():
        word = ORDINALS.get(said, said)
        if word in IGNORED:
            continue
        if word in SCALES:
            above, below = divmod(int(chunks.pop()) if chunks else 1, 1000)
            chunks.append(str(above * 1000 + below * SCALES[word]))
            room = SCALES[word] if sums else 0
        elif word in DIGITS:
            number = DIGITS[word]
            chunks.append(str(int(chunks.pop()) + number if 0 < number < room else number))
            room = 10 if number >= 20 and said not in ORDINALS else 0
        else:
            chunks.append(word)
            room = 0
    return chunks


def _dates(text: str) -> set[str]:
    """Month first, unless a month's name or a day over twelve says otherwise. Short years are 19xx."""
    chunks = _chunks(text, sums=True)
    name = "".join(chunk for chunk in chunks if chunk.isalpha())
    numbers = [chunk for chunk in chunks if chunk.isdigit()]
    if name:
        months = [str(index) for index, month in enumerate(MONTHS, start=1) if month.startswith(name)]
        return _real([(month, *rest) for month in months for rest in _splits(numbers, 2)])
    splits = _splits(numbers, 3)
    return _real(splits) or _real([(month, day, year) for day, month, year in splits])


def _splits(chunks: list[str], parts: int) -> list[tuple[str, ...]]:
    digits = "".join(chunks)
    edges = list(accumulate(map(len, chunks)))[:-1]
    return [
        tuple(digits[start:end] for start, end in zip((0, *cuts), (*cuts, None), strict=True))
        for cuts in combinations(edges, parts - 1)
    ]


def _real(readings: list[tuple[str, ...]]) -> set[str]:
    found = set()
    for month, day, year in readings:
        if re.fullmatch(r"\d\d?/\d\d?/(19|20)?\d\d", f"{month}/{day}/{year}"):
            try:
                found.add(date(int(f"19{year}"[-4:]), int(month), int(day)).isoformat())
            except ValueError:
                continue
    return found
