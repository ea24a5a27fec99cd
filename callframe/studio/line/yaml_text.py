"""Changes a YAML file's values, and leaves every other line and every comment as its author wrote it."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from callframe.errors import CallframeError
from callframe.tables.deriving.templates import to_yaml

WIDTH = 110

Data = dict[str, Any]
_Splice = tuple[int, int, str]  # from, to, and what goes there


def load(text: str) -> Data:
    """Of a file that is known to be a mapping. Keys and dates are text."""
    return dict(_plain(YAML(typ="safe", pure=True).load(text) or {}))


def rewritten(text: str, data: Data) -> str:
    text += "\n" * (bool(text) and not text.endswith("\n"))
    if (old := load(text)) == data:
        return text
    root = YAML(typ="safe", pure=True).compose(text)
    if _is_block(root):
        for start, end, new in sorted(_splices(text, root, old, data), key=lambda one: one[:2])[::-1]:
            text = text[:start] + new + text[end:]
    else:
        comments = "".join(f"{one}\n" for _, one in _comments(text, 0, len(text), *filter(None, [root])))
        text = comments + "\n" * bool(comments) + "".join(_entry(*pair, 0) for pair in data.items())
    try:
        if load(text) == data:
            return text
    except YAMLError:
        pass
    raise CallframeError("line.yaml shares this part by an anchor, so it has to be changed by hand")


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.isoformat() if isinstance(value, date) else value


def _is_block(node: Node | None) -> bool:
    return isinstance(node, MappingNode) and not node.flow_style


def _splices(text: str, mapping: Node, old: Data, new: Data) -> Iterator[_Splice]:
    """A new key goes after the one before it, since the order of tables and departments counts."""
    indent, ends = mapping.value[0][0].start_mark.column, {}
    for key, value in mapping.value:
        name, start = str(key.value), _line_start(text, key.start_mark.index)
        ends[name] = end = text.index("\n", max(_last(text, key), _last(text, value))) + 1
        if name not in old or (name in new and new[name] == old[name]):
            continue
        if _is_block(value) and isinstance(new.get(name), dict) and new[name]:
            yield from _splices(text, value, old[name], new[name])
            continue
        entry, above = _entry(name, new[name], indent) if name in new else "", ""
        for place, comment in _comments(text, start, end, key, value):
            if entry and _line_start(text, place) == start:
                entry = entry.replace("\n", f"  {comment}\n", 1)
            else:
                above += f"{' ' * indent}{comment}\n"
        yield start, end, above + entry
    place = _line_start(text, mapping.value[0][0].start_mark.index)
    for name, value in new.items():
        place = ends.get(name, place)
        if name not in old:
            yield place, place, _entry(name, value, indent)


def _entry(key: str, value: Any, indent: int) -> str:
    start = f"{' ' * indent}{to_yaml(key)}:"
    line = f"{start} {to_yaml(value)}\n"
    if isinstance(value, dict) and value and (len(line) > WIDTH or not indent):
        return f"{start}\n" + "".join(_entry(*pair, indent + 2) for pair in value.items())
    return line


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1


def _parts(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [part for pair in node.value for part in pair]
    return [] if isinstance(node, ScalarNode) else list(node.value)


def _last(text: str, node: Node) -> int:
    """The place of its last character. A block's own end is past the comments that follow it."""
    if isinstance(node, ScalarNode) and not node.value and not node.style:
        return 0  # nothing is written
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return len(text[: node.end_mark.index].rstrip()) - 1
    return max(_last(text, part) for part in _parts(node))


def _comments(text: str, start: int, end: int, *nodes: Node) -> list[tuple[int, str]]:
    """Each with its place. A hash sign within a value is none."""
    bare, waiting = list(text), list(nodes)
    for node in waiting:
        waiting += _parts(node)
        if isinstance(node, ScalarNode):
            span = slice(node.start_mark.index, node.end_mark.index)
            bare[span] = text[span].replace("#", " ")
    return [(found.start(), found[0]) for found in re.compile("#.*").finditer("".join(bare), start, end)]
