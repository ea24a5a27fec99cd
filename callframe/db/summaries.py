"""What pages need of a turn, apart from its record, which is too large to read for many turns."""

from collections.abc import Mapping
from typing import Any

# They neither serve a request nor fail one.
COURTESIES = ("goodbye", "repeat", "wait", "help", "summary")


def one_line(text: str) -> str:
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())


def plain_words(text: str) -> str:
    """As words are kept and searched for."""
    return one_line(text).lower()


def summary_of(record: Mapping[str, Any]) -> dict[str, Any]:
    words, wizard = plain_words(record["transcript"]), record.get("wizard") or {}
    delay = record["timings"].get("delay")
    return {
        "words": words,
        "heard": bool(words),
        "spoken": "asr" in record["timings"] or any(heard["words"] for heard in record["hypotheses"]),
        "intents": " ".join(sorted(record["intents"])),
        "act": record["act"],
        "rejected": bool(words) and wizard.get("system_act", record["act"]) == "reject",
        "confidence": record["confidence"],
        "reliability": record["reliability"],
        "delay_ms": None if delay is None else round(delay),
        "wizard": wizard.get("name"),
        "wizard_mode": wizard.get("mode"),
    }


def serves(record: Mapping[str, Any]) -> bool | None:
    """Whether the turn gives the caller what they asked for. None if it has no bearing on that."""
    act, under_way = record["act"], "goal" in record["state"]  # a booking or a cancellation
    is_small_talk = act == "ask" and not record["intents"] and not under_way
    is_wizards_own = (record.get("wizard") or {}).get("mode") == "reply"  # nothing says what it did
    if not record["transcript"].strip() or act in COURTESIES or is_small_talk or is_wizards_own:
        return None
    return act in ("booked", "cancelled") or (act == "answer" and not under_way)
