"""What pages need of a turn, apart from its record, which is too large to read for many turns."""

from collections.abc import Mapping
from typing import Any

# They neither serve a request nor fail one.
COURTESIES = ("goodbye", "repeat", "wait", "help")


def plain_words(text: str) -> str:
    """As words are kept and searched for: in lower case, and with nothing that a database may refuse."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.lower().split())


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


def is_decisive(summary: Mapping[str, Any]) -> bool:
    """Whether the turn's act becomes its call's `last_act`."""
    return summary["heard"] and summary["act"] not in COURTESIES
