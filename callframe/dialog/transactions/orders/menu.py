"""What can be ordered, from the rows of a transaction's two look-ups."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from callframe.turn import Row

# Of the two look-ups. `version` is a JSON object of groups and their values, and `goes_with` a list of items.
ITEM_COLUMNS = ("item", "plural", "sort", "version", "price", "available")
OPTION_COLUMNS = ("option", "option_group", "goes_with", "price", "available", "required")


@dataclass(frozen=True)
class OrderLine:
    item: str | None  # None until the caller has said which of several
    count: int = 1
    options: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    part: str = ""  # the words that fit several items

    @classmethod
    def of(cls, saved: Row) -> "OrderLine":
        line = cls(**saved)
        return replace(line, options=tuple(line.options), without=tuple(line.without))


@dataclass(frozen=True)
class Choice:
    """A question that one line still raises."""

    line: OrderLine
    group: str | None  # None where it is the item that is open
    values: list[str]


class Menu:
    """An item has a row for each of its versions, such as its sizes. Other options add to the price."""

    def __init__(self, items: Sequence[Row], options: Sequence[Row]) -> None:
        self._rows: dict[str, list[Row]] = {}
        for row in items:
            self._rows.setdefault(row["item"], []).append({**row, "version": json.loads(row["version"])})
        self._options = [{**row, "goes_with": json.loads(row["goes_with"])} for row in options]

    def named(self, part: str) -> list[str]:
        """The items that have these words in their name, or else in their sort."""
        wanted = _words(part)
        by_name = [item for item in self._rows if wanted <= _words(item)]
        by_sort = (item for item, rows in self._rows.items() if wanted <= _words(f"{item} {rows[0]['sort']}"))
        return by_name if len(by_name) == 1 and not self._is_sort(wanted) else list(by_sort)

    def is_available(self, item: str) -> bool:
        return bool(self._versions(OrderLine(item)))

    def group_of(self, item: str, option: str) -> str | None:
        """None if it does not go with the item, and empty if it is in no group."""
        in_version = (
            group
            for row in self._rows.get(item, ())
            for group, value in row["version"].items()
            if value == option
        )
        added = (row["option_group"] or "" for row in self._added(item) if row["option"] == option)
        return next(in_version, next(added, None))

    def is_single(self, item: str, group: str) -> bool:
        """Exactly one of the group is chosen."""
        in_version = any(group in row["version"] for row in self._rows.get(item, ()))
        return in_version or any(
            row["required"] and row["option_group"] == group for row in self._added(item)
        )

    def can_make(self, line: OrderLine) -> bool:
        return bool(self._versions(line))

    def choice_in(self, line: OrderLine) -> Choice | None:
        if line.item is None:
            return Choice(line, None, [item for item in self.named(line.part) if self.is_available(item)])
        groups: dict[str, dict[str, None]] = {}
        for row in self._versions(line):
            for group, value in row["version"].items():
                groups.setdefault(group, {})[value] = None
        for row in (row for row in self._added(line.item) if row["required"]):
            groups.setdefault(row["option_group"], {})[row["option"]] = None
        still_open = (
            one for one in groups.items() if one[1].keys().isdisjoint(line.options) and len(one[1]) > 1
        )
        return next((Choice(line, group, list(values)) for group, values in still_open), None)

    def described(self, line: OrderLine) -> Row:
        """As a record keeps it. The price is of all of them, and None where the menu gives none."""
        item, rows = line.item or line.part, self._versions(line)
        known = rows[0]["version"].values() if len(rows) == 1 and self._rows[item][1:] else ()
        in_versions = {value for row in self._rows.get(item, ()) for value in row["version"].values()}
        version = [*known] or [option for option in line.options if option in in_versions]
        added = [option for option in line.options if option not in in_versions]
        prices = {row["option"]: row["price"] or 0 for row in self._added(item)}
        each = rows[0]["price"] if len(rows) == 1 else None
        price = (
            None if each is None else round(line.count * (each + sum(prices.get(one, 0) for one in added)), 2)
        )
        lists = {"version": version, "options": added, "without": list(line.without)}
        plural = self._rows[item][0]["plural"] if item in self._rows else item
        return {"item": item, "count": line.count, "price": price, "plural": plural} | {
            key: one for key, one in lists.items() if one
        }

    def _versions(self, line: OrderLine) -> list[Row]:
        """Those that can be had with the line's options."""
        rows = self._rows.get(line.item or "", [])
        chosen = {value for row in rows for value in row["version"].values() if value in line.options}
        return [row for row in rows if row["available"] and chosen <= set(row["version"].values())]

    def _added(self, item: str) -> list[Row]:
        fitting = (row for row in self._options if not row["goes_with"] or item in row["goes_with"])
        return [row for row in fitting if row["available"]]

    def _is_sort(self, words: set[str]) -> bool:
        return any(words == _words(rows[0]["sort"] or "") for rows in self._rows.values())


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
