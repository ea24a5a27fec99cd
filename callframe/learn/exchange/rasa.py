"""Rasa's NLU training data, as YAML of format 2.0 to 3.1.

What Rasa has no place for, such as authors, is under `callframe` in each example's metadata.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

import yaml  # type: ignore[import-untyped]
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from callframe.db.store.labels.consensus import MAX_INTENT_CHARACTERS, MAX_TEXT_CHARACTERS
from callframe.errors import CallframeError, DomainError
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.exchange.formats import MAX_SENTENCES
from callframe.learn.exchange.rasa_markup import marked, unmarked
from callframe.learn.exchange.sentences import NESTED, Sentence, sentence_of
from callframe.slu.tagging.tagger import OUTSIDE
from callframe.util.decoding import MAX_FILE_BYTES, decode, read_bytes

MAX_DEPTH = 30
MAX_VALUES = 30 * MAX_SENTENCES  # each takes some hundreds of bytes while the file is read
MAX_EXAMPLE_CHARACTERS = 10 * MAX_TEXT_CHARACTERS  # with its marks

_OURS = "callframe"
_UNLABELLED = "callframe_paraphrases"  # beside `nlu`, where Rasa would learn them as an intent
_OTHER_ITEMS = {"synonym": "synonyms", "regex": "regular expressions", "lookup": "lookup tables"}
_BETWEEN_INTENTS = re.compile(r"\+(?![^()]*+\))")
_BREAKS_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
# Rasa reads backslashes as escapes in a file that is all ASCII, so this line is not.
_HEADER = '# callframe · labelled sentences\nversion: "3.1"\n\nnlu:'


def write_rasa(records: Iterable[dict[str, Any]], file: TextIO) -> None:
    by_intent = defaultdict(list)
    for record in records:
        by_intent["+".join(record.get("intents", ()))].append(record)
    unlabelled = by_intent.pop("", [])
    file.write(_HEADER + ("\n" if by_intent else " []\n"))
    for intent in sorted(by_intent):
        file.write(f"- intent: {_quoted(intent)}\n  examples:\n")
        file.writelines(map(_example, by_intent[intent]))
    if unlabelled:
        file.write(f"\n{_UNLABELLED}:\n")
        file.writelines(map(_example, unlabelled))


def _example(record: dict[str, Any]) -> str:
    text, tags = record["text"], list(record.get("tags", ()))
    example = marked(text, tags)
    ours = {key: value for key, value in record.items() if key not in ("text", "intents", "tags")}
    ours |= {key: json.dumps(ours[key]) for key in NESTED if key in ours}
    ours["slots_marked"] = bool(tags)
    if unmarked(example, set()) != (text, tags or [OUTSIDE] * len(text.split())):
        ours |= {"exact_text": text, "exact_tags": " ".join(tags)}
    return f"  - text: |\n      {example}\n    metadata: {_quoted({_OURS: ours})}\n"


def read_rasa(path: Path, notes: list[str]) -> Iterator[Sentence]:
    left_out: set[str] = set()
    found = []
    for number, intent, example, ours in _examples(path, left_out):
        try:
            found.append((_labelled(f"{path}:{number}", intent, example, ours, left_out), ours))
        except CallframeError as error:
            raise DomainError(path, number, str(error)) from error
        if len(found) > MAX_SENTENCES:
            raise DomainError(path, number, f"the file is over the limit of {MAX_SENTENCES:,} sentences")
    if not found:
        raise CallframeError(f"{path} has no examples of intents under `nlu`")
    if left_out:
        notes.append(f"Left out: {', '.join(sorted(left_out))}.")
    # In a file that marks no entity at all, a sentence without one says nothing about slots.
    has_entities = any(tag != OUTSIDE for line, _ in found for tag in line.tags or ())
    for line, ours in found:
        is_bare = set(line.tags or ()) <= {OUTSIDE}
        by_default = has_entities and line.intents is not None
        is_marked = ours["slots_marked"] == "true" if "slots_marked" in ours else by_default
        yield sentence_of(replace(line, tags=None) if is_bare and not is_marked else line, ours)


def _quoted(value: Any) -> str:
    """JSON is YAML, and Rasa expands no variables within quotation marks."""
    return _BREAKS_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _labelled(
    where: str, intent: str, example: str, ours: dict[str, Any], left_out: set[str]
) -> LabelledLine:
    if len(intent) > 2 * MAX_INTENT_CHARACTERS:  # with a sign between each two
        raise CallframeError(f"the list of intents is over the limit of {MAX_INTENT_CHARACTERS} characters")
    if len(example) > MAX_EXAMPLE_CHARACTERS:
        raise CallframeError(f"the example is over the limit of {MAX_EXAMPLE_CHARACTERS:,} characters")
    text, tags = unmarked(example, left_out)
    if not text:
        raise CallframeError("the example has no words")
    exact_text, exact_tags = str(ours.get("exact_text", "")), str(ours.get("exact_tags", "")).split()
    fits = len(exact_tags) in (0, len(exact_text.split()))
    if fits and marked(exact_text, exact_tags) == example.strip():  # else it was edited since
        text, tags = exact_text, exact_tags
    names = _BETWEEN_INTENTS.split(unicodedata.normalize("NFKC", intent))
    intents = tuple(name.strip() for name in names) if intent else None
    if not intents and not ours.get("paraphrase"):
        raise CallframeError(f"an example under `{_UNLABELLED}` needs its `paraphrase`")
    return LabelledLine(where, text, intents, tuple(tags) or None, paraphrase=ours.get("paraphrase"))


def _examples(path: Path, left_out: set[str]) -> Iterator[tuple[int, str, str, dict[str, Any]]]:
    """Each with its line, its intent if it has one, and our part of its metadata."""
    top = _mapping(path, _document(path), "`nlu:` at the top of the file")
    left_out.update(f"`{key[:40]}`" for key in top if key not in ("version", "nlu", _UNLABELLED))
    for node in _sequence(path, top.get("nlu"), "a list under `nlu`, with items such as `- intent: name`"):
        item = _mapping(path, node, "an item such as `- intent: name`")
        if "intent" not in item and (kinds := item.keys() & _OTHER_ITEMS.keys()):
            left_out.update(_OTHER_ITEMS[kind] for kind in kinds)
            continue
        name, examples = item.get("intent"), item.get("examples")
        if not isinstance(name, ScalarNode) or not name.value.strip() or examples is None:
            raise _mistake(path, node, "`intent` with a name, and its `examples`")
        left_out.update(["metadata"] if "metadata" in item else [])
        if isinstance(examples, ScalarNode):
            yield from ((number, name.value, text, {}) for number, text in _listed(path, examples))
            continue
        yield from _entries(path, name.value, examples, left_out)
    yield from _entries(path, "", top.get(_UNLABELLED), left_out)


def _entries(
    path: Path, intent: str, examples: Node | None, left_out: set[str]
) -> Iterator[tuple[int, str, str, dict[str, Any]]]:
    for entry in _sequence(path, examples, "`examples: |` and lines, or a list of `- text:`"):
        parts = _mapping(path, entry, "`- text:`; for plain lines, write `examples: |`")
        if not isinstance(text := parts.get("text"), ScalarNode):
            raise _mistake(path, entry, "`text` in the example")
        yield entry.start_mark.line + 1, intent, text.value, _ours(path, parts, left_out)


def _listed(path: Path, block: ScalarNode) -> Iterator[tuple[int, str]]:
    if block.style == ">":
        raise _mistake(path, block, "`examples: |`, since `>` joins the lines into one")
    for offset, line in enumerate(block.value.split("\n"), 1):
        number = block.start_mark.line + 1 + (offset if block.style == "|" else 0)
        if (line := line.strip()).startswith("-"):
            yield number, line[1:]
        elif line and not line.startswith("#"):
            raise DomainError(path, number, "expected an example that starts with `- `")


def _ours(path: Path, example: dict[str, Node], left_out: set[str]) -> dict[str, Any]:
    node = example.get("metadata")
    metadata = _mapping(path, node, "keys") if isinstance(node, MappingNode) else {}
    left_out.update(["metadata"] if node is not None and set(metadata) != {_OURS} else [])
    ours = _mapping(path, metadata.get(_OURS), f"keys under `{_OURS}`")
    if nested := [value for value in ours.values() if not isinstance(value, ScalarNode)]:
        raise _mistake(path, nested[0], f"plain values under `{_OURS}`")
    return {key: value.value for key, value in ours.items()}


def _mapping(path: Path, node: Node | None, expected: str) -> dict[str, Node]:
    if node is None:
        return {}
    if not isinstance(node, MappingNode):
        raise _mistake(path, node, expected)
    found = {}
    for key, value in node.value:
        if not isinstance(key, ScalarNode) or key.value in found:
            raise _mistake(path, key, "each key once, as a plain word")
        found[key.value] = value
    return found


def _sequence(path: Path, node: Node | None, expected: str) -> list[Node]:
    if node is not None and not isinstance(node, SequenceNode):
        raise _mistake(path, node, expected)
    return [] if node is None else list(node.value)


def _mistake(path: Path, node: Node, expected: str) -> DomainError:
    return DomainError(path, node.start_mark.line + 1, f"expected {expected}")


def _document(path: Path) -> Node | None:
    """Every value stays a string, so that an intent named `no` is not false."""
    text = decode(read_bytes(path))
    try:
        _check_size(path, text)
        document: Node | None = yaml.compose(text, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DomainError(path, number, f"not YAML: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        number = text.encode().count(b"\n", 0, error.position) + 1
        raise DomainError(path, number, f"not YAML: {error.reason}") from error
    return document


def _check_size(path: Path, text: str) -> None:
    """As it will be with its aliases written out, and before anything recurses into it."""
    anchored: dict[str | None, tuple[int, int]] = {}  # size and height
    opened: list[list[Any]] = []  # anchor, the size before it, and the greatest depth within it
    size = 0
    for count, event in enumerate(yaml.parse(text, Loader=yaml.CBaseLoader)):
        height = 0
        if isinstance(event, yaml.CollectionStartEvent):
            anchored[event.anchor] = 0, MAX_DEPTH  # until it ends, an alias to it is endless
            opened.append([event.anchor, size, 0])
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before, depth = opened.pop()
            height = depth - len(opened)
            anchored[anchor] = size - before, height
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value), 0
            size += len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            length, height = anchored.get(event.anchor, (0, 0))
            size += length
        size += 1
        if opened:
            opened[-1][2] = max(opened[-1][2], len(opened) + height)
        if len(opened) + height > MAX_DEPTH or count > MAX_VALUES or size > MAX_FILE_BYTES:
            limits = f"{MAX_DEPTH} levels, {MAX_VALUES:,} values or {MAX_FILE_BYTES:,} characters"
            problem = f"the file is over the limit of {limits}, with aliases written out"
            raise DomainError(path, event.start_mark.line + 1, problem)
