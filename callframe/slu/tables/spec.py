"""A table under `tables` in `frames.yaml`, and the names that it shares with the grammars."""

from typing import Literal

from callframe.domain.files import Spec

NAMED = "named"  # the slot of the name, in a request for that table's own rows
REFERS = "refers"  # the signal of a word that points at the rows of the last answer
UNSERVED = "unserved"  # the signal that some words left over are a part of the question, and no talk
OF_ALL = "of all"  # the rule of a denied figure or flag that no relative may have
OTHERS = "others"  # the signal of "what else"
PICK = "pick"  # the common signal of one row that was read out

# Cues. The first has its own name, IT or THERE as its value.
THEY, POINTER, HOLDER, DOES, VAGUE = "they", "pointer", "holder", "does", "vague"
BOUGHT = "bought"  # words that name a caller's orders, and say that a row is in one
DEALS = "deals"  # a verb that only says that two rows are related
SAME, THE = "same", "the"
GOODS = "goods"  # "something" is one of the things that are for sale
IT, THERE = "it", "there"
DIGITS = "digits"  # the entity of a number that no grammar may list, such as that of a private order

UNITS, MONEY = "units", "money"  # what sales are measured in
BUYER, SELLER = "buyer", "seller"


class Relative(Spec):
    way: list[str]  # the tables that lead to it, and then itself
    many: bool  # a row may have several there
    paired: bool = False  # by a table that does nothing else, so no row has the same one twice


class TableSpec(Spec):
    named: str  # the column of its rows' names, whose words are the nouns for them
    numbered: bool = False  # its rows go by their numbers, as orders do
    sorts: bool = False  # its rows only sort those of `contents`, as categories do
    goods: bool = False  # its rows are what is for sale
    premises: bool = False  # its rows are places, so its relatives are where they are
    trades: Literal["buyer", "seller"] | None = None
    sales: dict[str, str] = {}  # by measure, the column to add up, if its rows are orders or their lines
    contents: str | None = None  # the table whose rows are "in" one of these
    relatives: dict[str, Relative] = {}
