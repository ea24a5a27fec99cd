"""The Line page's slow work. Each function runs in a process of its own, which imports what it needs."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from pydantic import ValidationError

from callframe.domain.line_file import LineFile
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.studio.line.drafts import Draft, Drafts, question_of
from callframe.studio.line.edits import Edit, Form
from callframe.studio.line.keys import keep_addresses, read_keys, write_keys
from callframe.studio.line.review import Review
from callframe.studio.line.wording import place_of, plainly

Editor = Callable[[Edit], str]  # it says what it did


def review(drafts: Drafts, draft: Draft) -> Review:
    from callframe.studio.line.reviewing import review_line

    return review_line(drafts.staged(draft), drafts.language)


def add_file(edit: Edit, path: Path) -> str:
    from callframe.studio.line import adding

    return adding.add_file(edit, path)


def change(
    drafts: Drafts, draft: Draft, before: Review, editor: Editor, form: Form
) -> tuple[Draft, Review, str]:
    """A change that would spoil a sound draft is refused."""
    from callframe.studio.line.adding import state_inferred

    data, live = read_keys(draft.text), read_keys(draft.base)
    edit = Edit(drafts.root, drafts.language, data, live, before, form, list(draft.tests))
    try:
        said = editor(edit)
        keep_addresses(data, live)
        LineFile.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        keys = tuple(key for key in first["loc"] if isinstance(key, str) and "[" not in key)
        raise CallframeError(f"{place_of(keys)}: {first['msg'].removeprefix('Value error, ')}") from error
    new = Draft(base=draft.base, text=write_keys(draft.text, data), tests=edit.tests)
    unedited = read_keys(draft.text)
    if any(data.get(key) != unedited.get(key) for key in ("tables", "book", "identify")):
        try:
            state_inferred(drafts.staged(new), data, drafts.language)
        except CallframeError:
            if not before.mistakes or len(data.get("tables", ())) > len(before.tables):
                raise
        new.text = write_keys(draft.text, data)
    after = review(drafts, new)
    if after.mistakes and not before.mistakes:
        raise CallframeError(after.mistakes[0])
    return new, after, said


def check(settings: Settings, tests: list[str]) -> list[str]:
    """Compiles a staged draft, and gives the failures of these tests and of the folder's."""
    from callframe.agent import Agent
    from callframe.call.services import fill_caches
    from callframe.check.dialogs import run_script

    fill_caches(settings)
    with tempfile.TemporaryDirectory() as scratch:
        paths = sorted(Path(settings.domain, settings.language, "dialogs").glob("*.txt"))
        for number, test in enumerate(tests):
            paths.append(Path(scratch, f"kept_{number}.txt"))
            paths[-1].write_text(test, encoding="utf-8")
        if not paths:
            return []
        with closing(Agent(settings)) as agent:
            found = ((path, one) for path in paths for call in run_script(agent, path, set()) for one in call)
            return [_failure(path, str(error)) for path, error in found]


def _failure(path: Path, error: str) -> str:
    line, _, problem = error.removeprefix(f"{path}:").partition(": ")
    so_far = "\n".join(path.read_text(encoding="utf-8-sig").splitlines()[: int(line)])
    return f"“{question_of(so_far)}”: {plainly(problem)}"
