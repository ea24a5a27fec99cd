"""Rasa's marks for entities in a sentence, to and from IOB tags.

    [words](entity)   [words](entity:value)   [words]{"entity": ..., "role": ...}   [words][{...}, {...}]

A tag's label is `role.entity`, or the entity alone.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from callframe.errors import CallframeError
from callframe.slu.tagging.tagger import BEGIN, INSIDE, OUTSIDE, spans_of

_MARK = re.compile(
    r"\[(?P<words>[^\[\]]++)\]"
    r"(?:\((?P<entity>[^:()]++)(?P<value>:[^)]++)?\)|(?P<json>\{[^}]++\}|\[[^\]]*+\]))"
)
_UNCLOSED = re.compile(r"\][({]")
_PLAIN_LABEL = re.compile(r"[\w-]+")
_NO_BRACKETS = str.maketrans("[]", "()")  # Rasa has no way to write one that is not a mark


def marked(text: str, tags: Sequence[str] | None) -> str:
    words = text.translate(_NO_BRACKETS).split()
    for span in spans_of(tags or ()):
        words[span.start] = "[" + words[span.start]
        words[span.end - 1] += "]" + _annotation(span.label)
    return " ".join(words)


def unmarked(example: str, left_out: set[str]) -> tuple[str, list[str]]:
    """The text and its tags. An entity takes all of any word that it touches, unless it shares the word."""
    words: list[str] = []
    tags: list[str] = []
    joined = False  # the last word may go on
    for piece, label in _pieces(example, left_out):
        for place, word in enumerate(piece.split()):
            tag = OUTSIDE if label is None else (INSIDE if place else BEGIN) + label
            if place == 0 and joined and not piece[0].isspace() and OUTSIDE in (tag, tags[-1]):
                words[-1] += word
                tags[-1] = tags[-1] if tag == OUTSIDE else tag
            else:
                words.append(word)
                tags.append(tag)
        joined = not piece[-1].isspace() if piece else joined
    return " ".join(words), tags


def _annotation(label: str) -> str:
    if _PLAIN_LABEL.fullmatch(label):
        return f"({label})"
    role, _, entity = label.rpartition(".")
    attributes = {"entity": entity, "role": role} if role and entity else {"entity": label}
    inside = json.dumps(attributes, ensure_ascii=False)[1:-1]
    return "{" + inside.replace("}", r"\u007d") + "}"  # the first closing brace ends it


def _pieces(example: str, left_out: set[str]) -> list[tuple[str, str | None]]:
    pieces: list[tuple[str, str | None]] = []
    end = 0
    for mark in _MARK.finditer(example):
        pieces += [(example[end : mark.start()], None), (mark["words"], _label(mark, left_out))]
        end = mark.end()
    pieces.append((example[end:], None))
    if any(label is None and _UNCLOSED.search(piece) for piece, label in pieces):
        raise CallframeError('an entity is not marked as [words](entity) or [words]{"entity": "name"}')
    return pieces


def _label(mark: re.Match[str], left_out: set[str]) -> str:
    if mark["entity"]:
        found: Any = {"entity": mark["entity"], "value": mark["value"]}
    else:
        try:
            found = json.loads(mark["json"])
        except (ValueError, RecursionError) as error:
            raise CallframeError(f"the mark after [{mark['words'][:40]}] is not JSON") from error
    first, *others = found if isinstance(found, list) and found else [found]
    if not isinstance(first, dict) or not isinstance(first.get("entity"), str) or not first["entity"].strip():
        raise CallframeError(f"the mark after [{mark['words'][:40]}] names no entity")
    left_out.update(f"entities' {key}s" for key in ("value", "group") if first.get(key))
    left_out.update(["further entities on the same words"] if others else [])
    return ".".join("_".join(str(first[key]).split()) for key in ("role", "entity") if first.get(key))
