"""line.yaml as plain data, with its short forms written out: what is edited, compared and merged."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from callframe.domain.departments import UNNAMED
from callframe.domain.line_file import LineFile
from callframe.studio.line.yaml_text import Data, load, rewritten

Keys = tuple[str, ...]
_GROUPS = ("tables", "columns", "transfer", "answers")  # with nothing in them, they are left out


class Change(NamedTuple):
    keys: Keys
    old: Any  # None where there is no such key
    new: Any


def read_keys(text: str) -> Data:
    return dict(_in_full(load(text), ()))


def write_keys(text: str, data: Data) -> str:
    """What has not changed keeps the form that it was written in."""
    written = load(text)
    return rewritten(text, _as_written(written, _in_full(written, ()), data, ()))


def value_at(data: Any, keys: Keys) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def put(data: Data, keys: Keys, value: Any) -> None:
    """An empty value removes the key, and any group that it was the last of."""
    key, rest = keys[0], keys[1:]
    if rest:
        inner = data.get(key) or {}
        put(inner, rest, value)
        value = inner
    if value in (None, "", [], {}):
        data.pop(key, None)
    else:
        data[key] = value


def changes_between(old: Data, new: Data, keys: Keys = ()) -> Iterator[Change]:
    for key in {**old, **new}:
        before, after, place = old.get(key), new.get(key), (*keys, key)
        if key in _GROUPS or _is_column(place):
            before, after = before or {}, after or {}
        if isinstance(before, dict) and isinstance(after, dict):
            yield from changes_between(before, after, place)
        elif before != after:
            yield Change(place, old.get(key), new.get(key))


def merged(base: Data, ours: Data, theirs: Data) -> tuple[Data, list[Change]]:
    """Theirs with our changes to the base, and those of ours that gave way to one of theirs."""
    result, lost = deepcopy(theirs), []
    removed = [one.keys for one in changes_between(base, theirs) if one.new is None]
    for change in changes_between(base, ours):
        now = value_at(theirs, change.keys)
        is_orphan = any(change.keys[: len(keys)] == keys for keys in removed)
        if now == change.old and not is_orphan:
            put(result, change.keys, change.new)
        elif now != change.new:
            lost.append(change)
    return result, lost


def keep_addresses(data: Data, live: Data) -> None:
    """Where the server sends bookings and fetches live times is for whoever edits the file to say."""
    if "transit" in data:
        put(data, ("transit", "realtime"), value_at(live, ("transit", "realtime")))
    wanted = {tuple(map(str, keys)): url for url, keys in LineFile.model_validate(live).webhooks.items()}
    for keys in [("notify",), ("book", "notify"), *(("collect", one, "notify") for one in _forms(data))]:
        if value_at(data, keys) not in (None, wanted.get(keys)):
            del value_at(data, keys[:-1])["notify"]
    for keys, address in wanted.items():
        put(data, keys if isinstance(value_at(data, keys[:-1]), dict) else ("notify",), address)


def _forms(data: Data) -> list[str]:
    return list(data["collect"]) if isinstance(data.get("collect"), dict) else []


def _is_column(keys: Keys) -> bool:
    return len(keys) == 4 and keys[0] == "tables" and keys[2] == "columns"


def _in_full(value: Any, keys: Keys) -> Any:
    match keys, value:
        case ("transfer",), str() | {"to": _}:
            value = {UNNAMED: value}
        case ("transfer", _), str():
            value = {"to": value}
        case ("faq",) | ("transit",) | ("tables", _), str():
            value = {"from": value}
        case ("book",), str():
            value = {"table": value}
        case ("tables", _, "columns", _), str():
            value = {"kind": value}
    if isinstance(value, dict):
        return {key: _in_full(item, (*keys, key)) for key, item in value.items()}
    return value


def _as_written(written: Any, old: Any, new: Any, keys: Keys) -> Any:
    if new == old or not isinstance(new, dict):
        return written if new == old else new
    if _is_column(keys) and list(new) == ["kind"]:
        return new["kind"]
    if not isinstance(written, dict) or written.keys() != old.keys():
        written = old = {}
    return {key: _as_written(written.get(key), old.get(key), item, (*keys, key)) for key, item in new.items()}
