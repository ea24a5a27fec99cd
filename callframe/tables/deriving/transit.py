"""Derives a transit line: the shipped domain, with a GTFS feed as its database."""

import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from callframe.domain.files import read_spec, read_text
from callframe.domain.folder import COMMON, Folder
from callframe.domain.text.normalise import Normaliser
from callframe.errors import CallframeError, DomainError
from callframe.tables.deriving.copies import FEED_COPY, READY_DATABASE, copy_path, file_key, replace_text
from callframe.tables.deriving.templates import template, write_part
from callframe.tables.deriving.vocabulary import TEMPLATES, read_vocabulary
from callframe.transit.building import build_database
from callframe.transit.feed import feed_files, open_feed
from callframe.transit.network import Network
from callframe.transit.words import FeedWords, NameReader
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working

PART = "transit"
_SHIPPED = TEMPLATES / PART
_WORDS, _DATABASE, _NOTES = "names_in_feeds.yaml", "feed.sqlite", "notes.json"
_CODE = (
    "transit/*.py",
    "transit/*.sql",
    "tables/deriving/transit.py",
    "domain/text/*.py",
    f"grammars/tables/transit/*/{_WORDS}",
    "grammars/tables/transit/*/normalise.yaml",
    "grammars/common/*/normalise.yaml",
    "grammars/tables/transit/*/cues.jsgf",
    "grammars/common/*/*.jsgf",
)


class ReadFeed:
    """A feed is read once, however often its line.yaml changes."""

    def __init__(self, path: Path, language: str) -> None:
        read_vocabulary(language)
        self._path, self._language = path, language

        def build(target: Path) -> None:
            with open_feed(path) as feed, working("Reading the feed"):
                build_database(feed, name_reader(language), target / _DATABASE)
                (target / _NOTES).write_text(json.dumps(feed.notes), encoding="utf-8")

        try:
            key = content_key(code_key(*_CODE), language, file_key(path))
        except OSError as error:
            raise CallframeError(f"cannot read {error.filename}: {error.strerror}") from error
        self._built = cached_folder("feeds", key, build)
        with closing(sqlite3.connect(self._built / _DATABASE)) as database:
            database.row_factory = sqlite3.Row
            self.network = Network(lambda sql: database.execute(sql).fetchall())

    @property
    def notes(self) -> list[str]:
        notes = json.loads((self._built / _NOTES).read_text(encoding="utf-8"))
        return [str(DomainError(self._path / file, line, problem)) for file, line, problem in notes]

    @property
    def summary(self) -> tuple[str, str]:
        """Its size, and when it runs."""
        network, calendar = self.network, self.network.calendar
        runs = sum(len(pattern.trips) for pattern in network.patterns)
        return (
            f"Routes: {len(network.routes):,}. Stops: {len(network.stops):,}. Trips: {runs:,}.",
            f"It runs from {calendar.first_day} to {calendar.last_day}, on the clock of {calendar.zone.key}.",
        )

    @property
    def agency(self) -> str:
        """The name of the one that runs the most trips."""
        runs = dict.fromkeys((agency.name for agency in self.network.agencies), 0)
        for pattern in self.network.patterns:
            runs[pattern.route.agency.name] += len(pattern.trips)
        return max(runs, key=lambda name: runs[name])

    def write_domain(self, target: Path, title: str) -> None:
        shutil.copytree(
            _SHIPPED, target, ignore=shutil.ignore_patterns("*.jinja", _WORDS), dirs_exist_ok=True
        )
        (target / READY_DATABASE).parent.mkdir(exist_ok=True)
        shutil.copyfile(self._built / _DATABASE, target / READY_DATABASE)
        write_part(target, PART, self._language, self._sample() | {"title": title})

    def write_starter(self, root: Path) -> None:
        """Its test holds for any later feed that keeps the stop."""
        text = template(f"{PART}/{self._language}/dialogs/starter.txt.jinja").render(self._sample())
        replace_text(root / self._language / "dialogs" / "starter.txt", text)

    def _sample(self) -> dict[str, object]:
        """Two stops of the busiest pattern, whose names fit nothing else."""
        network = self.network
        pattern = max(network.patterns, key=lambda one: one.departs.size)
        names = [
            name
            for at, stop in enumerate(pattern.stops)
            if (pattern.boards(at) or pattern.alights(at)) and (name := _clear_name(network, stop))
        ]
        names = list(dict.fromkeys(names)) or [network.stops[stop].said for stop in pattern.stops]
        return {"origin": names[0], "destination": names[len(names) // 2], "mode": pattern.route.mode}


def _clear_name(network: Network, number: int) -> str | None:
    stop = network.stops[number]
    best, _ = network.named_stops.get(stop.said, ([], []))
    return stop.place_name if {network.stops[one].place for one in best} == {stop.place} else None


def keep_feed(feed: Path, root: Path, draft: Path) -> dict[str, str]:
    """Copies it to the draft of the folder, unless it is in the folder. The keys say where it is."""
    if (feed := feed.resolve()).is_relative_to(root.resolve()):
        return {"from": feed.relative_to(root.resolve()).as_posix()}
    return {"from": str(feed), "copied": _copy(feed, copy_path(draft, FEED_COPY))}


def _copy(original: Path, copy: Path) -> str:
    """At once, since a server may be watching. It gives the value of `copied`."""
    draft = copy.with_name(f".{copy.name}.part")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        if original.is_dir():
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                for file in feed_files(original):
                    archive.write(file, file.relative_to(original))
        else:
            shutil.copyfile(original, draft)
        draft.replace(copy)
    except OSError as error:
        raise CallframeError(f"cannot write {copy}: {error.strerror}") from error
    return f"{file_key(original)}-{file_key(copy)}"


def name_reader(language: str) -> NameReader:
    words = read_spec([_SHIPPED / language / _WORDS], FeedWords)
    return NameReader(words, Normaliser(Folder(_SHIPPED, language)).words, _reserved(language))


def _reserved(language: str) -> set[str]:
    """The words of the cues, dates and times, which alone are never taken for part of a stop's name."""
    files = [
        _SHIPPED / language / "cues.jsgf",
        *(COMMON / language / f"{name}.jsgf" for name in ("cues", "dates", "times", "numbers")),
    ]
    text = re.sub(
        r"//.*|<[^>]*>|\{[^}]*\}|(?m:^(?:#|grammar ).*)|\bpublic\b", " ", "\n".join(map(read_text, files))
    )
    return set(re.findall(r"[^\W\d]{2,}", text))
