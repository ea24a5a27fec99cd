"""What deriving found amiss, kept beside the derived files for `check` to report."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from callframe.domain.files import mistake
from callframe.domain.folder import LINE_FILE, Folder
from callframe.errors import DomainError
from callframe.tables.deriving.copies import FAQ_COPY, FEED_COPY, replace_text

_FILE = "findings.json"


@dataclass
class Findings:
    """Each is one line, which starts with its file and line."""

    mistakes: list[str] = field(default_factory=list)  # the line answers in spite of them
    notes: list[str] = field(default_factory=list)

    def save(self, derived: Path) -> None:
        replace_text(derived / _FILE, json.dumps(asdict(self)))


def read_findings(folder: Folder) -> Findings:
    if not folder.derived:
        return Findings()
    return Findings(**json.loads((folder.derived / _FILE).read_text(encoding="utf-8")))


def at_source(root: Path, name: str, problem: str) -> DomainError:
    keys = {FAQ_COPY: ["faq"], FEED_COPY: ["transit"]}.get(name, ["tables", name])
    return mistake([root / LINE_FILE], [*keys, "from"], problem)
