"""Finds secrets by their look, in any cell of any table. It runs whenever the rows are read."""

import re
from collections.abc import Collection
from functools import cache

from stdnum import iban, luhn

from callframe.domain.cell_notation import notation, whole_words
from callframe.tables.reading.grid import Sheet

CARD, ACCOUNT, SECRET = "a card number", "an account or identity number", "a password, a code or a key"
MAX_LABEL_WORDS, MAX_SECRET_WORDS, MAX_CARD_DIGITS = 6, 4, 19

_DIGIT_GROUPS = re.compile(r"\d+(?:[ ./–—_-]{1,3}\d+)*")
# By issuer and length. Other numbers with a Luhn digit, such as a phone's IMEI, start otherwise.
_CARD = re.compile(r"4\d{15}(\d{3})?|(5\d|2[2-7]|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|(6\d|8[12])\d{14,17}")
_PLAINLY_CARD = re.compile(r"\d{4}([ -])\d{4}\1\d{4}\1\d{4}|\d{15}0")
_MAY_HOLD_CARD = re.compile(r"\d(?:\D{0,3}\d){12}")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}", re.IGNORECASE)
_NATIONAL_ID = re.compile(r"(?<![\w-])(?:\d{3}-\d\d-\d{4}|[A-Z]{2}(?: ?\d\d){3} ?[A-D])(?![\w-])")
_KEY = re.compile(
    r"\b[sr]k[_-](?:live|test|proj)[_-]\w{6}|\bsk-\w{20}|\bA[KS]IA[A-Z\d]{16}|\bgh[opsu]_\w{20}|\bxox[abps]-\w|"
    r"\bAIza[\w-]{30}|\beyJ[\w-]{8,}\.[\w-]{8}|\$(?:2[aby]|argon2\w*|[156])\$\S{10}|PRIVATE KEY-----|"
    r"://[^\s/:@]+:[^\s/@]+@|[?&](?:pwd|password|token|key|secret)=\S"
)
# Three signs or more with a digit among them, but no measure such as a rolling pin's "300 mm".
_VALUE = r"(?!\d{1,3} ?[a-z]{2})(?=\S*(?:\d\S{2}|\S\d\S|\S{2}\d))"


def secret_in(cell: str) -> str | None:
    """What kind of secret the cell holds, if any."""
    if _MAY_HOLD_CARD.search(cell) and _holds_card(cell):
        return CARD
    if _NATIONAL_ID.search(cell) or any(map(_starts_with_iban, _IBAN.findall(cell))):
        return ACCOUNT
    return SECRET if _KEY.search(cell) or _told_secret().search(cell) else None


def withhold_secrets(sheet: Sheet, places: Collection[int], public: Collection[int]) -> None:
    """Empties such cells in these columns, with a note. The `public` ones keep all but card numbers."""
    cells = {cell for _, row in sheet.rows for cell in row}
    found = {cell: kind for cell in cells if (kind := secret_in(cell))}
    labels = set(filter(_is_label, cells))
    lines: dict[tuple[int, str], list[int]] = {}
    for line, row in sheet.rows if found or labels else ():
        labelled = not labels.isdisjoint(row)  # a row such as "Wifi password, sunflower"
        for place in places:
            is_value = (
                labelled and row[place] not in labels and 0 < len(row[place].split()) <= MAX_SECRET_WORDS
            )
            kind = found.get(row[place]) or (SECRET if is_value else None)
            if kind == CARD or (kind and place not in public):
                row[place] = ""
                lines.setdefault((place, kind), []).append(line)
    for (place, kind), (first, *others) in lines.items():
        more = f", and so are {len(others):,} more" if others else ""
        how = "" if kind == CARD else f"; `new --include {sheet.header[place]!r}` lets callers hear it"
        sheet.note(first, f"{sheet.header[place]} seems to hold {kind}, so the cell is left out{more}{how}")


@cache
def _told_secret() -> re.Pattern[str]:
    """A secret's name and then its value, as a sentence has them."""
    spec = notation().secrets
    name, password, guarded, code, link, no_value = (
        whole_words(words).pattern
        for words in (spec.names, spec.passwords, spec.guarded, spec.codes, spec.links, spec.no_value)
    )
    near = r"[^.;]{0,30}?"
    named = rf"{name}|{guarded}{near}{code}|{code}{near}{guarded}"
    return re.compile(
        rf"(?:{named})(?:{near}{link})?\W+(?:{_VALUE}|\d[ -]\d[ -]\d)"
        rf"|{password}(?:\s*[:=]\s*|{near}{link}\W+)(?!{no_value})\w"
        rf"|{password}\W+(?!{no_value}|{link})\w+\W*(?:[.,;)]|$)",
        re.IGNORECASE,
    )


def _is_label(cell: str) -> bool:
    text = cell.rstrip("?: ")
    return cell.count(" ") < MAX_LABEL_WORDS and any(
        name.end() == len(text)
        and (not name.start() or name[0].lower() not in notation().secrets.also_things)
        for name in whole_words(notation().secrets.names).finditer(text)
    )


def _holds_card(cell: str) -> bool:
    """Any run of whole groups may be it: an expiry date often follows."""
    for run in _DIGIT_GROUPS.findall(cell):
        groups = [] if re.fullmatch(r"\d{1,3}\.\d+", run) else re.findall(r"\d+", run)
        # Spreadsheets keep 15 digits of a number, which spoils the check, and so does a slip.
        spoilt = _PLAINLY_CARD.fullmatch(run)
        for first in range(len(groups)):
            for last in range(first + 1, min(first + MAX_CARD_DIGITS, len(groups)) + 1):
                digits, sizes = "".join(groups[first:last]), set(map(len, groups[first : last - 1]))
                regular = min(sizes, default=4) >= 4 or (len(sizes) == 1 and last - first > 3)
                if regular and _CARD.fullmatch(digits) and (spoilt or luhn.is_valid(digits)):
                    return True
    return False


def _starts_with_iban(text: str) -> bool:
    groups = text.split()
    return any(iban.is_valid("".join(groups[:last])) for last in range(1, len(groups) + 1))
