"""Chooses the columns that stay off until their owner opts in.

Of people, only what is listed as public is on. Of things, all is on but what looks secret or private.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from callframe.db.sheets.grid import Sheet
from callframe.db.sheets.notation import notation
from callframe.db.sheets.secrets import CARD, secret_in
from callframe.tables.facets import NAMED_KINDS
from callframe.tables.inference import Cells, Inferred
from callframe.tables.people import Sort, holds_names, is_public, read_privacy, sort_implied, sort_named
from callframe.tables.vocabulary import Vocabulary, finds, header_words, listed

SECRET_SHARE = 0.5  # of a column's cells; fewer are left out one by one
NOT_PUBLIC, LOOKS_SECRET, LOOKS_PRIVATE = "it is not plainly public", "it looks secret", "it looks private"

_PASSWORD = re.compile(r"(?=.*[a-z]{3})(?=.*[a-zA-Z].*[\d!$%*#])[^\s./:_,()-]{7,}")
_EMAIL = re.compile(r"\S+@\S+")
_COUNTED = ("flag", "number", "money")

Naming = Callable[[list[Inferred]], list[Inferred]]  # chooses the columns that name a row


@dataclass
class Review:
    """By header, why a column is off."""

    secret: dict[str, str] = field(default_factory=dict)
    personal: dict[str, str] = field(default_factory=dict)
    cards: set[str] = field(default_factory=set)
    of_people: bool = False
    name: str | None = None  # the column to name rows by, where a person's name must not


def review_columns(
    sheet: Sheet, columns: list[Inferred], naming: Naming, titles: Sequence[str], vocabulary: Vocabulary
) -> Review:
    table, review = _Table(sheet, titles, vocabulary), Review()
    for column in columns:
        cells = table.cells[column.header]
        if cells.share(lambda cell: secret_in(cell) == CARD and len(cell.split()) < 5) > SECRET_SHARE:
            review.cards.add(column.header)
        elif table.is_secret(column):
            review.secret[column.header] = LOOKS_SECRET
        elif column.kind != "flag" and finds(table.spec.private, column.header):
            review.personal[column.header] = LOOKS_PRIVATE
    rest = [one for one in columns if one.header not in {*review.cards, *review.secret}]
    own = [one for one in rest if one.header not in sheet.joined]
    candidates = [one for one in own if one.header not in review.personal]
    off = table.of_own_rows(own, naming(candidates or own)) if own else []
    for title in dict.fromkeys(sheet.joined.values()):
        off += table.of_joined([one for one in rest if sheet.joined.get(one.header) == title], title)
    review.personal = dict.fromkeys((column.header for column in off), NOT_PUBLIC) | review.personal
    review.of_people, review.name = table.of_people, table.record
    return review


class _Table:
    def __init__(self, sheet: Sheet, titles: Sequence[str], vocabulary: Vocabulary) -> None:
        self._sheet, self._titles, self._vocabulary = sheet, titles, vocabulary
        self.spec, self.of_people = read_privacy(vocabulary.language), False
        self.record: str | None = None
        # Of every column, so that leaving one out cannot make the others pass for public.
        self.cells = {header: Cells(sheet.column(place)) for place, header in enumerate(sheet.header)}
        self._headers = [header for header in (*sheet.header, *sheet.hidden) if header not in sheet.joined]

    def is_secret(self, column: Inferred) -> bool:
        header, cells, words = column.header, self.cells[column.header], notation().secrets
        if column.kind == "flag":
            return False  # "accepts credit card"
        if finds(words.names, header) or finds(self.spec.secret, header):
            return True
        guards = any(finds(words.guarded, text) for text in (*self._titles, *self._headers) if text != header)
        coded = column.kind != "money" and cells.mostly(re.compile(r"(?=.*\d)[\w#*!-]{3,}").fullmatch)
        about_a_lock = finds(f"^({words.guarded})$", header) and header != self._headers[0]
        if finds(words.guarded, header) and finds(words.codes, header):
            return True
        if finds(self.spec.maybe_secret, header) and (
            (guards and (coded or cells.distinct > SECRET_SHARE) and finds(f"{words.codes}|pass", header))
            or (about_a_lock and cells.mostly(re.compile(r"[\d#*]{4,}").fullmatch))
        ):
            return True
        like_passwords = not finds(self.spec.never_password, header) and column.kind != "contact"
        passwords = cells.share(_PASSWORD.fullmatch) if like_passwords and column.kind in NAMED_KINDS else 0
        return max(passwords, cells.share(secret_in)) > SECRET_SHARE

    def of_own_rows(self, columns: list[Inferred], naming: list[Inferred]) -> list[Inferred]:
        """The columns that are off for the sake of the people in the table."""
        vocabulary, first = self._vocabulary, columns[0]
        people = [one for one in columns if self._names_someone_private(one)]
        linked = any(sort_named(title, vocabulary) == "private" for title in self._sheet.joined.values())
        sort = self._sort_of_rows(naming)
        is_record = first.kind in ("code", "number") and finds(self.spec.record_name, first.header)
        if is_record and (people or linked or sort == "private"):
            self.record, naming = first.header, [first]
        elif sort:
            self.of_people = True
            names = [*naming, *(one for one in columns if finds(self.spec.person_name, one.header))]
            return [one for one in columns if one not in names and not self._is_public(one, sort)]
        elif self.cells[first.header].mostly(_EMAIL.fullmatch):  # people, known by their addresses
            self.of_people = True
            return columns
        elif not people and not linked:
            return []
        self.of_people = True
        if self.record or naming[0].kind not in NAMED_KINDS or self._is_numbered(naming[0]):
            return [one for one in columns if one not in naming and not self._is_public(one, "records")]
        whose = {word for one in people for word in header_words(one.header)[:1]}
        return [
            one
            for one in columns
            if one not in naming
            and (
                one in people
                or one.kind in ("phone", "contact")
                or finds(self.spec.contact, one.header)
                or whose.intersection(header_words(one.header))
            )
        ]

    def of_joined(self, columns: list[Inferred], title: str) -> list[Inferred]:
        """Those of a table that a foreign key leads to, such as an order's employee."""
        names = [one for one in columns[:1] if one.kind in NAMED_KINDS]
        names += [one for one in columns if finds(self.spec.person_name, one.header)]
        named = any(holds_names(self.cells[one.header], self._vocabulary, whole=True) for one in names)
        sort = sort_named(title, self._vocabulary, named)
        if not sort and (named or any(finds(self.spec.of_a_person, one.header) for one in columns)):
            sort = sort_implied([one.header for one in columns], self._vocabulary, "staff")
        if not sort:
            return []
        self.of_people = True
        if sort == "private":
            return columns
        role = f"^({'|'.join(header_words(self._vocabulary.variants.singular(title.lower())))}) "
        return [one for one in columns if one not in names and not self._is_public(one, sort, role)]

    def _sort_of_rows(self, naming: list[Inferred]) -> Sort | None:
        vocabulary, header = self._vocabulary, naming[0].header
        general = [one for one in self._headers if finds(self.spec.person_name, one) and one in self.cells]
        named = len(naming) > 1 or any(
            holds_names(self.cells[one], vocabulary, whole=True) for one in (header, *general)
        )
        by_header = sort_named(header, vocabulary, named)
        # A header such as "Dish" or "Tour" says what the rows are, whatever they are called.
        things = {noun for group in vocabulary.spec.nouns for noun in listed(group)}
        is_thing = not by_header and not general and not things.isdisjoint(naming[0].label.split())
        if is_thing and naming[0].label not in listed(vocabulary.spec.people):
            return None
        by_title = next(filter(None, (sort_named(title, vocabulary, named) for title in self._titles)), None)
        if by_header or by_title:
            return by_header or by_title
        named = named or any(finds(self.spec.anyone, text) for text in (header, *self._titles))
        of_things = any(
            vocabulary.variants.singular(word) in things
            for title in self._titles
            for word in header_words(title)
        ) or any(
            finds(pattern, one) and noun in things - set(listed(vocabulary.spec.people))
            for pattern, noun in vocabulary.spec.implied.items()
            for one in self._headers
        )
        hinted = any(finds(self.spec.of_a_person, one) for one in self._headers) or any(
            holds_names(self.cells[one], vocabulary, whole=False) for one in (header, *general)
        )
        return sort_implied(self._headers, vocabulary) if named or (hinted and not of_things) else None

    def _names_someone_private(self, column: Inferred) -> bool:
        if column.kind not in NAMED_KINDS:
            return False
        is_role = sort_named(column.header, self._vocabulary) == "private"
        return is_role or finds(self.spec.by_someone, column.header)

    def _is_numbered(self, column: Inferred) -> bool:
        return self.cells[column.header].mostly(re.compile(r"\d").search) and column.kind != "place"

    def _has_homes(self) -> bool:
        others = (cells for header, cells in self.cells.items() if not finds(self.spec.workplace, header))
        return any(cells.mostly(lambda cell: finds(self.spec.street, cell)) for cells in others)

    def _is_public(self, column: Inferred, sort: str, role: str = "^") -> bool:
        """By its header, if its cells are what that header should hold."""
        header, cells = re.sub(role, "", " ".join(header_words(column.header))), self.cells[column.header]
        if finds(self.spec.workplace, header):
            return sort in ("staff", "offering")
        at_home = cells.share(lambda cell: finds(self.spec.street, cell)) > 0
        if sort == "staff":
            at_home |= finds(self.spec.own_phone, header) and self._has_homes()
            at_home |= column.kind == "contact" and cells.mostly(lambda cell: finds(self.spec.own_mail, cell))
        prose = column.kind == "text" and sort != "offering"
        # "Hours" and "Days" may be those worked or taken off.
        tallied = (
            column.kind in _COUNTED and finds("hours|days?", header) and not finds("rate|fee|price", header)
        )
        named = is_public(column.header, sort, self._vocabulary) or is_public(header, sort, self._vocabulary)
        return named and not (at_home or prose or tallied)
