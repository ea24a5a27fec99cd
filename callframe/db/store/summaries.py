"""What pages need of a turn, apart from its record, which is too large to read for many turns.

The store keeps what these functions give, so a change to them needs a revision, named in DERIVED_REVISION.
"""

import unicodedata
from typing import Any

from callframe.turn import TurnRecord

# They neither serve a request nor fail one.
COURTESIES = ("goodbye", "repeat", "wait", "help", "summary")
COMMITS = ("booked", "cancelled")
SURELY_HEARD = 0.5  # a confidence

# Letters that Unicode does not take apart, and marks that stand inside a word.
_UNMARKED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
    | dict.fromkeys(".'`\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}\u02bc")
)


def one_line(text: str) -> str:
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())


def plain_words(text: str) -> str:
    """As words are listed and learned from."""
    return one_line(text).lower()


def folded(text: str) -> str:
    """As words are compared: without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    kinds = ((letter, unicodedata.category(letter)) for letter in letters.translate(_UNMARKED))
    return one_line("".join(" " if kind[0] == "P" else letter for letter, kind in kinds if kind != "Mn"))


def summary_of(record: TurnRecord) -> dict[str, Any]:
    words, wizard = plain_words(record["transcript"]), record.get("wizard") or {}
    delay = record["timings"].get("delay")
    return {
        "words": words,
        "folded": folded(words),
        "heard": bool(words),
        "spoken": "asr" in record["timings"] or any(heard["words"] for heard in record["hypotheses"]),
        "intents": " ".join(sorted(record["intents"])),
        "act": record["act"],
        "rejected": bool(words) and wizard.get("system_act", record["act"]) == "reject",
        "misunderstood": bool(words) and _is_misunderstood(record),
        "confidence": record["confidence"],
        "reliability": record["reliability"],
        "delay_ms": None if delay is None else round(delay),
        "wizard": wizard.get("name"),
        "wizard_mode": wizard.get("mode"),
    }


def serves(record: TurnRecord, so_far: bool | None = None, has_committed: bool = False) -> bool | None:
    """Whether the call's last request has been met after this turn, given that before it. None if none.

    Once an earlier turn has committed, it takes a real request to undo that: parting words come in any form.
    """
    act, under_way = record["act"], "goal" in record["state"]  # a booking or a cancellation
    is_small_talk = act == "ask" and not record["intents"] and not under_way
    is_wizards_own = (record.get("wizard") or {}).get("mode") == "reply"  # nothing says what it did
    if not record["transcript"].strip() or act in COURTESIES or is_small_talk or is_wizards_own:
        return so_far
    if act in COMMITS or (act == "answer" and not under_way):
        return True
    return so_far if has_committed and not _gives_a_value(record) else False


def _gives_a_value(record: TurnRecord) -> bool:
    """One that the line keeps, asks about or cannot use. A yes or a command is none."""
    slots, state = record["slots"].keys(), record["state"]
    waiting = (slot for frame in state.get("pending", ()) for slot in frame["slots"])
    return not slots.isdisjoint([*state, *waiting, "beyond"]) or any(
        one["problems"] for one in _frames(record)
    )


def _frames(record: TurnRecord) -> list[TurnRecord]:
    return [frame for reading in record["readings"][:1] for frame in reading["frames"]]


def _is_misunderstood(record: TurnRecord) -> bool:
    """The system did not follow the words, whatever a wizard then did."""
    wizard, under_way = record.get("wizard") or {}, "goal" in record["state"]
    act = wizard.get("system_act", record["act"])
    if act not in ("reject", "confirm") or "card" in record["rules"]:
        return False
    if wizard.get("mode") == "paraphrase":  # the readings are of the wizard's words
        return act == "reject" or not under_way
    frames = _frames(record)
    if any(frame["leftovers"] for frame in frames) or "faq_offer" in record["rules"]:
        return True
    slots, has_problems = record["slots"], any(frame["problems"] for frame in frames)
    is_clear = slots and "beyond" not in slots and not has_problems and record["confidence"] >= SURELY_HEARD
    # A command or a step of a booking can be followed, and still be refused.
    return act == "reject" and not (is_clear and (under_way or not record["intents"]))
