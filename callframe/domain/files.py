"""Reads a domain's YAML files into checked models, and says on which line a mistake is."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.constructor import ConstructorError, SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode
from yaml import CSafeLoader, load  # type: ignore[import-untyped]
from yaml import YAMLError as LibyamlError

from callframe.domain.folder import SHIPPED
from callframe.errors import DomainError

MAX_FILE_BYTES = 5_000_000
MAX_VALUES = 1_000_000  # in one YAML file, with its aliases written out

KeyPath = Sequence[str | int | dict[str, str]]  # a dictionary picks the item of a list that has these values


class Spec(BaseModel):
    """Part of a domain file. A misspelt key is an error, not a setting that is silently ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


SpecT = TypeVar("SpecT", bound=Spec)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise DomainError(path, 1, f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DomainError(path, line, "this is not UTF-8 text; save the file as UTF-8") from error
    except OSError as error:
        raise DomainError(path, 1, error.strerror or str(error)) from error


def read_spec(paths: Sequence[Path], model: type[SpecT]) -> SpecT:
    """Reads files as one. A later file adds to an earlier one's mappings and goes first in its lists."""
    merged: Any = {}
    for path in paths:
        merged = _merge(merged, _read_yaml(path))
    try:
        return model.model_validate(merged)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(key) for key in first["loc"])
        raise mistake(
            paths, first["loc"], f"{where}: {first['msg'].removeprefix('Value error, ')}"
        ) from error


def mistake(paths: Sequence[Path], keys: KeyPath, problem: str) -> DomainError:
    """An error at the line that these keys lead to, in whichever file follows them furthest."""
    found = [(*_locate(path, keys), path) for path in reversed(paths)]
    _, line, path = max(found, key=lambda place: place[0])
    return DomainError(path, line, problem)


class _Constructor(SafeConstructor):
    def construct_document(self, node: Any) -> Any:
        _count_values(node, {})
        return super().construct_document(node)

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError, TypeError) as error:  # such as a date of 2027-13-45
            problem = f"cannot read this {node.tag.rpartition(':')[2]}; if it is text, put it in quotes"
            raise ConstructorError(problem=problem, problem_mark=node.start_mark) from error


def _count_values(node: Node, counted: dict[int, int]) -> int:
    """A few lines of aliases can stand for more than memory holds."""
    if id(node) not in counted:
        counted[id(node)] = MAX_VALUES  # while it is being counted, an alias to it is endless
        parts = node.value if isinstance(node, SequenceNode) else []
        parts = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else parts
        counted[id(node)] = 1 + sum(_count_values(part, counted) for part in parts)
        if counted[id(node)] > MAX_VALUES:
            problem = f"with its aliases written out, this is over the limit of {MAX_VALUES:,} values"
            raise ConstructorError(problem=problem, problem_mark=node.start_mark)
    return counted[id(node)]


class _ShippedLoader(CSafeLoader):  # type: ignore[misc]
    """Fifteen times as quick. It reads YAML 1.1 and has no limits, so it gets only the shipped files."""

    yaml_implicit_resolvers: ClassVar = {  # yes, no, on and off are words
        first: [(tag, form) for tag, form in resolvers if not tag.endswith(":bool") or first in "tTfF"]
        for first, resolvers in CSafeLoader.yaml_implicit_resolvers.items()
    }


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = deepcopy(_loaded(read_text(path), path.is_relative_to(SHIPPED))) or {}
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        raise DomainError(path, line, " ".join((error.problem or error.context).split())) from error
    except (YAMLError, RecursionError) as error:
        raise DomainError(path, 1, f"cannot be read as YAML: {str(error).splitlines()[0]}") from error
    if not isinstance(content, dict):
        raise DomainError(path, 1, "expected lines of the form `key: value`")
    return content


@lru_cache(maxsize=128)
def _loaded(text: str, is_shipped: bool) -> Any:
    """Kept, since parsing is slow, and several parts read one file."""
    if is_shipped:
        with suppress(LibyamlError):  # the other parser then names the mistake
            return load(text, _ShippedLoader)
    yaml = YAML(typ="safe", pure=True)  # its C parser, where that is installed, refuses some good YAML
    yaml.Constructor = _Constructor
    return yaml.load(text)


def _merge(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {key: _merge(earlier.get(key), value) for key, value in later.items()}
    if isinstance(earlier, list) and isinstance(later, list):
        return later + earlier
    return later


@lru_cache(maxsize=8)
def _composed(text: str) -> Any:
    """Kept, since `check` may report hundreds of places in one file."""
    return YAML(typ="safe", pure=True).compose(text)


def _locate(path: Path, keys: KeyPath) -> tuple[int, int]:
    """How many of the keys the file holds, and the line of the last."""
    node, depth, line = _composed(read_text(path)), 0, 0
    for key in keys:
        entries: dict[str, Any] = {}
        if isinstance(node, MappingNode):
            entries = {str(name.value): (name, value) for name, value in node.value}
        elif isinstance(node, SequenceNode) and isinstance(key, dict):
            entries = {str(key): (item, item) for item in node.value if _holds(item, key)}
        elif isinstance(node, SequenceNode):
            entries = {str(index): (value, value) for index, value in enumerate(node.value)}
        if str(key) not in entries:
            break
        name, node = entries[str(key)]
        depth, line = depth + 1, name.start_mark.line
    return depth, line + 1


def _holds(node: Any, values: dict[str, str]) -> bool:
    pairs = [(name.value, value.value) for name, value in node.value] if isinstance(node, MappingNode) else []
    return all(pair in pairs for pair in values.items())
