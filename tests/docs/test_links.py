"""Every link, anchor and path in the Markdown files leads somewhere, and every page can be found."""

import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
FENCED = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
# A path from the repository's root. One with a placeholder in capitals is checked as far as that.
PATH = re.compile(r"(?<![\w/.-])(?:callframe|deploy|docs|requirements|scripts|tests)/[\w./-]*")
PLACEHOLDER = re.compile(r"/[A-Z]+(/.*)?$")


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def missing_paths(text):
    paths = (PLACEHOLDER.sub("", path.rstrip(".")) for path in PATH.findall(text))
    return [path for path in paths if not (ROOT / path).exists()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_paths_exist(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken + missing_paths(page.read_text(encoding="utf-8")) == []


def test_python_names_can_be_imported():
    """The changelog is left out, since it names modules that have moved."""
    text = "".join(prose(page) for page in PAGES if page.name != "CHANGELOG.md")
    names = set(re.findall(r"`(callframe(?:\.\w+){2,})", text))
    assert names
    for name in names:
        pkgutil.resolve_name(name)


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {target for target, _ in links(index)} == {index}


def test_pages_that_the_code_names_exist():
    files = (path for folder in ("callframe", "deploy", "scripts") for path in (ROOT / folder).rglob("*.*"))
    texts = (path.read_text(encoding="utf-8", errors="ignore") for path in files if path.suffix != ".pyc")
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w/-]+\.md", text)}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
