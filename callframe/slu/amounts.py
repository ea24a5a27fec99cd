"""Turns the fields that a grammar built for a range of amounts, or for a party, into numbers."""

from dataclasses import replace

from callframe.slu.semantics.mentions import Mention
from callframe.slu.values import DOUBTFUL, Fields, ImpossibleValue

AROUND = 0.15  # of an amount, each way
ADDED = "added"  # marks people who join a party
LOWER, UPPER = ("over", "at_least"), ("under", "at_most")
# "One to three hundred" starts at a hundred, but "one to nine hundred" may start at one.
WIDEST_SURE_RANGE = 3


def with_scale_shared(fields: Fields) -> Fields:
    """ "Two to three hundred" starts at two hundred, and "fifty to three hundred" at fifty."""
    plain = {name: value for name, value in fields.items() if name != "scale"}
    low = fields["amount"] * fields["scale"]
    if not 0 < low < fields["until"]:
        return plain
    doubt = {DOUBTFUL: 1} if fields["until"] > WIDEST_SURE_RANGE * low else {}
    return plain | {"amount": round(low)} | doubt


def with_bounds_scaled(group: list[Mention]) -> list[Mention]:
    """ "Over two but under three hundred" has left a word out too, and "over two dollars" has not."""
    if len(group) != 2 or group[0].relation not in LOWER or group[1].relation not in UPPER:
        return group
    low, high = group
    if " " in low.words or not all(isinstance(end.value, int | float) for end in group):
        return group
    for scale in (1000, 100):
        if 1 <= low.value < 10 and low.value * scale < high.value <= WIDEST_SURE_RANGE * low.value * scale:
            return [replace(low, value=low.value * scale), high]
    return group


def as_numbers(mention: Mention) -> list[Mention]:
    """A range of amounts is two bounds, unless it is itself a bound: "under three or four hundred"."""
    if not isinstance(mention.value, dict):
        return [mention]
    fields: Fields = mention.value
    if "amount" not in fields:
        return [replace(mention, value=_head_count(fields))]
    ends = [fields[end] for end in ("amount", "until") if end in fields]
    low, high = min(ends), max(ends)
    if mention.relation != "is" or fields["relation"] == "at":
        return [replace(mention, value=low if mention.relation in LOWER else high)]
    if mention.negated:  # bounds hold together, so they cannot say "below this or above that"
        raise ImpossibleValue(DOUBTFUL)
    if fields["relation"] == "around":
        low, high = round(low * (1 - AROUND)), round(high * (1 + AROUND))
    return [
        replace(mention, value=low, relation="at_least"),
        replace(mention, value=high, relation="at_most"),
    ]


def _head_count(party: Fields) -> int:
    if "total" in party:
        return int(party["total"])
    # "My wife and two kids" may leave the caller out, and "two adults, me and a child" may count them twice.
    left_out = "companions" in party and not party.keys() & {"caller", "whole", "adults"}
    twice = "adults" in party and party.keys() & {"caller", "companions"}
    if "uncounted" in party or ADDED in party or left_out or twice:
        raise ImpossibleValue("uncounted")
    return int(party.get("count", 0)) + ("caller" in party)
