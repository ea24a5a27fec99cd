"""A line's draft, and the versions that were published.

An upload is never written over, so the text of line.yaml is all that a draft or a version has to hold.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from callframe.db.store.core import utc_now
from callframe.domain.files import read_spec, read_text
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import LineFile
from callframe.domain.watch import PUBLISHED_FILE
from callframe.errors import CallframeError
from callframe.studio.line.keys import (
    changes_between,
    keep_addresses,
    merged,
    put,
    read_keys,
    value_at,
    write_keys,
)
from callframe.studio.line.uploads import MAX_LINE_BYTES, new_upload, remove_unused, uploaded_bytes
from callframe.studio.line.wording import describe
from callframe.tables.deriving.copies import replace_text
from callframe.tables.faq import FAQ_FILE
from callframe.util.cache import cached_folder, content_key

VERSIONS_KEPT = 20
CHANGED_MEANWHILE = (
    "The line was changed elsewhere after this page was opened. Reload the page, and try again."
)

_OWN = Path(PUBLISHED_FILE).parent
_FIRST_TEXT = (
    "# Written by the studio's Line page. You can edit it too: the keys are in docs/reference/line.md.\n"
)


class Draft(BaseModel):
    base: str  # line.yaml as it is published; empty if there is none
    text: str
    tests: list[str] = []  # dialog tests, which go into the folder with the text
    lost: list[str] = []  # changes that gave way to an edit by hand

    @property
    def revision(self) -> str:
        return content_key(self.base, self.text, *self.tests)

    @property
    def line(self) -> LineFile:
        return LineFile.model_validate(read_keys(self.text))

    @property
    def changes(self) -> list[str]:
        return changes_of(self.base, self.text) + [f"Test: “{question_of(one)}” kept." for one in self.tests]


class Version(BaseModel):
    number: int
    text: str
    at: datetime
    author: str | None  # None for an edit by hand
    changes: list[str]


_VERSIONS = TypeAdapter(list[Version])


def changes_of(old: str, new: str) -> list[str]:
    return list(filter(None, map(describe, changes_between(read_keys(old), read_keys(new)))))


def question_of(test: str) -> str:
    return next((line[2:] for line in reversed(test.splitlines()) if line.startswith("> ")), "")


class Drafts:
    """Every method reads or writes files. Workers, and servers that share the folder, share the draft."""

    def __init__(self, root: Path, language: str) -> None:
        self.root, self.language, self._tests = root, language, root / language / "dialogs"
        self._draft, self._versions = root / _OWN / "draft.json", root / _OWN / "versions.json"

    def current(self) -> Draft:
        """On top of line.yaml as it is now. Where both have changed a key, the file wins."""
        live = ""
        if (path := self.root / LINE_FILE).is_file():
            read_spec([path], LineFile)
            live = read_text(path)
        if not self._draft.is_file():
            return Draft(base=live, text=live or _FIRST_TEXT)
        draft = Draft.model_validate_json(self._draft.read_bytes())
        if draft.base == live:
            return draft
        data, lost = merged(*map(read_keys, (draft.base, draft.text, live)))
        try:
            LineFile.model_validate(data)
            text = write_keys(live or _FIRST_TEXT, data)
        except (ValidationError, CallframeError):  # each is sound, but not the two together
            text, lost = live, list(changes_between(read_keys(draft.base), read_keys(draft.text)))
        return Draft(base=live, text=text, tests=draft.tests, lost=list(filter(None, map(describe, lost))))

    def save(self, draft: Draft, revision: str) -> None:
        """`revision` is that of the draft which this one was made from."""
        with self._changing(revision):
            replace_text(self._draft, draft.model_dump_json(exclude={"lost"}))

    def discard(self, revision: str) -> None:
        with self._changing(revision):
            self._draft.unlink(missing_ok=True)

    def publish(self, revision: str, author: str) -> None:
        with self._changing(revision) as draft:
            versions, path = self.versions(draft), self.root / LINE_FILE
            number = versions[-1].number + 1 if versions else 1
            new = Version(number=number, text=draft.text, at=utc_now(), author=author, changes=draft.changes)
            if self._drops_faq_file(draft):
                self._move_faq_file(versions)
            versions += [new] * bool(new.changes)
            replace_text(self._versions, _VERSIONS.dump_json(versions).decode())
            for test in draft.tests:
                replace_text(self._tests / f"kept_{content_key(test)[:8]}.txt", test)
            mode = path.stat().st_mode if draft.base else None  # a webhook's address may be a secret
            replace_text(path.resolve(), draft.text)
            if mode:
                path.chmod(mode)
            replace_text(self.root / PUBLISHED_FILE, uuid4().hex)
            self._draft.unlink(missing_ok=True)

    def versions(self, draft: Draft) -> list[Version]:
        """The oldest first. The last is line.yaml as it is now."""
        versions = self._saved_versions()
        last = versions[-1] if versions else None
        if draft.base and (not last or last.text != draft.base):
            at = datetime.fromtimestamp((self.root / LINE_FILE).stat().st_mtime, UTC).replace(tzinfo=None)
            number, changes = (last.number + 1, changes_of(last.text, draft.base)) if last else (1, [])
            versions.append(Version(number=number, text=draft.base, at=at, author=None, changes=changes))
        return versions

    def tests(self) -> dict[str, str]:
        """By file, those that were kept here and published."""
        return {path.name: read_text(path) for path in sorted(self._tests.glob("kept_*.txt"))}

    def remove_test(self, name: str) -> None:
        if name in self.tests():
            (self._tests / name).unlink(missing_ok=True)

    def staged(self, draft: Draft) -> Path:
        """A folder that opens as the line would once this is published. It links to the line's own files.

        It has no webhook, and no address for live times.
        """
        left_out = [LINE_FILE, *[FAQ_FILE] * self._drops_faq_file(draft)]
        names = sorted(path.name for path in self.root.glob("[!.]*") if path.name not in left_out)
        data = read_keys(draft.text)
        for source in (*data.get("tables", {}).values(), data.get("faq", {}), data.get("transit", {})):
            if (origin := source.get("from")) and Path(origin).parts[0] not in (*names, "~"):
                source["from"] = str(self.root / origin)
        keep_addresses(data, {})
        text = write_keys(draft.text, data)

        def build(target: Path) -> None:
            replace_text(target / self.root.name / LINE_FILE, text)
            for name in names:
                (target / self.root.name / name).symlink_to(self.root / name)

        return cached_folder("drafts", content_key(str(self.root), text, *names), build) / self.root.name

    @contextmanager
    def _changing(self, revision: str) -> Iterator[Draft]:
        try:
            self._draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._draft.with_name("lock")):
                if (draft := self.current()).revision != revision:
                    raise CallframeError(CHANGED_MEANWHILE)
                yield draft
                self._prune()
        except OSError as error:
            raise CallframeError(f"cannot write to the line's folder: {error.strerror}") from error

    def _saved_versions(self) -> list[Version]:
        return _VERSIONS.validate_json(self._versions.read_bytes()) if self._versions.is_file() else []

    def _prune(self) -> None:
        draft, versions = self.current(), self._saved_versions()
        kept = versions[-VERSIONS_KEPT:]
        while kept[1:] and uploaded_bytes(self.root, [one.text for one in kept]) > MAX_LINE_BYTES:
            del kept[0]
        if kept != versions:
            replace_text(self._versions, _VERSIONS.dump_json(kept).decode())
        remove_unused(self.root, [draft.base, draft.text, *(one.text for one in kept)])

    def _drops_faq_file(self, draft: Draft) -> bool:
        """A file of that name is read for as long as it is in the folder, whatever line.yaml says."""
        was, now = (self._names_faq_file(text) for text in (draft.base, draft.text))
        return was and not now and (self.root / FAQ_FILE).is_file()

    def _names_faq_file(self, text: str) -> bool:
        origin = value_at(read_keys(text), ("faq", "from"))
        return bool(origin) and os.path.normpath(self.root / origin) == str(self.root / FAQ_FILE)

    def _move_faq_file(self, versions: list[Version]) -> None:
        """Among the uploads, where going back finds it."""
        moved = (self.root / FAQ_FILE).rename(new_upload(self.root, FAQ_FILE))
        for version in (one for one in versions if self._names_faq_file(one.text)):
            put(data := read_keys(version.text), ("faq", "from"), moved.relative_to(self.root).as_posix())
            version.text = write_keys(version.text, data)
