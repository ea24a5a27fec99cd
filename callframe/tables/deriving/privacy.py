"""Chooses the columns that stay off until their owner opts in.

Of people, only what is listed as public is on. Of things, all is on but what looks secret or private.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from callframe.domain.cell_notation import notation
from callframe.tables.deriving.facets import NAMED_KINDS
from callframe.tables.deriving.inference import FITTING_SHARE, CellSample, InferredColumn
from callframe.tables.deriving.people import (
    Sort,
    holds_names,
    is_public,
    read_privacy,
    sort_implied,
    sort_named,
)
from callframe.tables.deriving.vocabulary import TableVocabulary, finds, header_words, listed
from callframe.tables.reading.grid import Sheet
from callframe.tables.reading.secrets import CARD, secret_in

SECRET_SHARE = 0.5  # of a column's cells; fewer are left out one by one
GIVEN_NAMES_SHARE = 0.6  # many a plain word is someone's given name
NOT_PUBLIC, LOOKS_SECRET, LOOKS_PRIVATE = "it is not plainly public", "it looks secret", "it looks private"

_PASSWORD = re.compile(r"(?=.*[a-z]{3})(?=.*[a-zA-Z].*[\d!$%*#])[^\s./:_,()-]{7,}")
_DIGITS = re.compile(r"[\d#*]{4,}")
_EMAIL = re.compile(r"\S+@\S+")
_COUNTED = ("flag", "number", "money")

ColumnSelector = Callable[[list[InferredColumn]], list[InferredColumn]]  # chooses the columns that name a row


@dataclass
class PrivacyReview:
    """By header, why a column is off."""

    secret: dict[str, str] = field(default_factory=dict)
    personal: dict[str, str] = field(default_factory=dict)
    cards: set[str] = field(default_factory=set)
    of_people: bool = False
    sort: Sort | None = None  # the people whom the rows are, or belong to
    name: str | None = None  # the column to name rows by, where a person's name must not


def review_columns(
    sheet: Sheet,
    columns: list[InferredColumn],
    naming: ColumnSelector,
    titles: Sequence[str],
    vocabulary: TableVocabulary,
    of_firms: bool = False,
) -> PrivacyReview:
    table, review = _Table(sheet, titles, vocabulary, of_firms), PrivacyReview()
    for column in columns:
        cells = table.cells[column.header]
        if cells.share(lambda cell: secret_in(cell) == CARD and len(cell.split()) < 5) > SECRET_SHARE:
            review.cards.add(column.header)
        elif table.is_secret(column):
            review.secret[column.header] = LOOKS_SECRET
        elif column.kind != "flag" and finds(table.spec.private, column.header):
            review.personal[column.header] = LOOKS_PRIVATE
    own = [one for one in columns if one.header not in {*review.cards, *review.secret}]
    candidates = [one for one in own if one.header not in review.personal]
    off = table.of_own_rows(own, naming(candidates or own)) if own else []
    review.personal = dict.fromkeys((column.header for column in off), NOT_PUBLIC) | review.personal
    review.of_people, review.name, review.sort = table.of_people, table.record, table.sort
    return review


class _Table:
    def __init__(
        self, sheet: Sheet, titles: Sequence[str], vocabulary: TableVocabulary, of_firms: bool
    ) -> None:
        self._sheet, self._titles, self._vocabulary, self._of_firms = sheet, titles, vocabulary, of_firms
        self.spec, self.of_people = read_privacy(vocabulary.language), False
        self.record: str | None = None
        self.sort: Sort | None = None
        # Of every column, so that leaving one out cannot make the others pass for public.
        self.cells = {header: CellSample(sheet.column(place)) for place, header in enumerate(sheet.header)}
        self._headers = [*sheet.header, *sheet.hidden]

    def is_secret(self, column: InferredColumn) -> bool:
        header, cells, words = column.header, self.cells[column.header], notation().secrets
        if column.kind == "flag":
            return False  # "accepts credit card"
        if finds(words.names, header) or finds(self.spec.secret, header):
            return True
        if finds(words.guarded, header) and finds(words.codes, header):
            return True
        others = [text for text in (*self._titles, *self._headers) if text != header]
        guarding = any(finds(f"{words.guarded}|{self.spec.accounts}", text) for text in others)
        varied = cells.distinct > SECRET_SHARE and cells.mostly(lambda cell: len(cell) > 3)
        if finds(self.spec.key, header) and guarding and (varied or cells.mostly(_DIGITS.fullmatch)):
            return True
        if finds(self.spec.lock, header) and header != self._headers[0] and cells.mostly(_DIGITS.fullmatch):
            return True
        if finds(self.spec.network, header) and not cells.mostly(lambda cell: finds(self.spec.service, cell)):
            return True
        like_passwords = not finds(self.spec.never_password, header) and column.kind != "contact"
        passwords = cells.share(_PASSWORD.fullmatch) if like_passwords and column.kind in NAMED_KINDS else 0
        return max(passwords, cells.share(secret_in)) > SECRET_SHARE

    def of_own_rows(
        self, columns: list[InferredColumn], naming: list[InferredColumn]
    ) -> list[InferredColumn]:
        """The columns that are off for the sake of the people in the table."""
        vocabulary, first = self._vocabulary, columns[0]
        people = [one for one in columns if one not in naming and self._names_someone_private(one)]
        linked = any(sort_named(key.table, vocabulary) == "private" for key in self._sheet.foreign_keys)
        sort = self._sort_of_rows(naming)
        is_record = first.kind in ("code", "number") and finds(self.spec.record_name, first.header)
        if is_record and (people or linked or sort == "private"):
            self.record, self.sort, naming = first.header, "private", [first]
        elif sort:
            self.of_people, self.sort = True, sort
            names = [one for one in naming if self._is_whom(one)]
            names += [one for one in columns if finds(self.spec.person_name, one.header)]
            return [one for one in columns if one not in names and not self._is_public(one, sort)]
        elif self.cells[first.header].mostly(_EMAIL.fullmatch):  # people, known by their addresses
            self.of_people, self.sort = True, "private"
            return columns
        elif contacts := self._firms_contacts(columns, naming):
            return contacts + [one for one in people if one not in contacts]
        elif not people and not linked:
            return []
        self.of_people = True
        if self.record or naming[0].kind not in NAMED_KINDS or self._is_numbered(naming[0]):
            self.sort = "private"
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

    def _firms_contacts(
        self, columns: list[InferredColumn], naming: list[InferredColumn]
    ) -> list[InferredColumn]:
        """A firm's address and number are its own, but whom the owner deals with there is not public."""
        is_firm = self._are_firms(naming)
        return [one for one in columns if is_firm and finds(self.spec.contact_person, one.header)]

    def _are_firms(self, naming: list[InferredColumn]) -> bool:
        titled = any(finds(self.spec.firm, title) for title in self._titles)
        cells = self.cells[naming[0].header]
        return self._of_firms or (titled and not holds_names(cells, self._vocabulary, whole=True))

    def _sort_of_rows(self, naming: list[InferredColumn]) -> Sort | None:
        if len(naming) == 1 and self._are_firms(naming):
            return None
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
        is_people = len(naming) > 1 or self._seem_people(named, general, things)
        return sort_implied(self._headers, vocabulary) if is_people else None

    def _seem_people(self, named: bool, name_headers: list[str], things: set[str]) -> bool:
        """Where no title says: wines have people's names too, and so have pets and plants."""
        vocabulary, spec = self._vocabulary, self.spec

        def has(pattern: str) -> bool:
            return any(finds(pattern, header) for header in self._headers)

        if named and has(spec.reachable):
            return True
        words = {vocabulary.variants.singular(word) for title in self._titles for word in header_words(title)}
        titled = not words.isdisjoint(things - set(listed(vocabulary.spec.people)))
        if has(spec.of_a_thing) or (has(spec.for_sale) and (titled or not named)):
            return False
        given = (
            holds_names(self.cells[header], vocabulary, whole=False, share=GIVEN_NAMES_SHARE)
            for header in name_headers
        )
        return named or has(spec.of_a_person) or any(given)

    def _is_whom(self, column: InferredColumn) -> bool:
        """Where no column has names, rows must not be told apart by their addresses instead."""
        headed = self._vocabulary.hints("naming", column.header) or sort_named(
            column.header, self._vocabulary, True
        )
        return bool(headed) or holds_names(self.cells[column.header], self._vocabulary, whole=False)

    def _names_someone_private(self, column: InferredColumn) -> bool:
        if column.kind not in NAMED_KINDS:
            return False
        vocabulary, header = self._vocabulary, column.header
        sort = sort_named(header, vocabulary, True)
        if finds(self.spec.by_someone, header) or sort_named(header, vocabulary) == "private":
            return True
        # An author or a guide is meant to be named. People under any other header are not.
        known = any(sense.header and finds(sense.header, header) for sense in vocabulary.spec.senses)
        other = not sort and not known and column.kind == "category" and header != self._headers[0]
        return other and holds_names(self.cells[header], vocabulary, whole=True, share=FITTING_SHARE)

    def _is_numbered(self, column: InferredColumn) -> bool:
        return self.cells[column.header].mostly(re.compile(r"\d").search) and column.kind != "place"

    def _has_homes(self) -> bool:
        others = (cells for header, cells in self.cells.items() if not finds(self.spec.workplace, header))
        return any(cells.mostly(lambda cell: finds(self.spec.street, cell)) for cells in others)

    def _is_public(self, column: InferredColumn, sort: str, role: str = "^") -> bool:
        """By its header, if its cells are what that header should hold."""
        header, cells = re.sub(role, "", " ".join(header_words(column.header))), self.cells[column.header]
        if finds(self.spec.workplace, header):
            return sort in ("staff", "offering")
        at_home = cells.share(lambda cell: finds(self.spec.street, cell)) > 0
        if sort == "staff":
            at_home |= finds(self.spec.own_phone, header) and self._has_homes()
            at_home |= column.kind == "contact" and cells.mostly(lambda cell: finds(self.spec.own_mail, cell))
        prose = column.kind == "text" and sort != "offering"
        tallied = column.kind in _COUNTED and finds(self.spec.tallied, header)
        named = is_public(column.header, sort, self._vocabulary) or is_public(header, sort, self._vocabulary)
        return named and not (at_home or prose or tallied)
