"""Which folder the Line page edits, and what answers until that has been published."""

from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_data_path

from callframe.domain.folder import LINE_FILE, SHIPPED
from callframe.settings import Settings

UPLOADS = "uploads"
_EMPTY_LINE = Path(__file__).parent / "empty"


@dataclass(frozen=True)
class OwnLine:
    root: Path
    settings: Settings  # the server's, with that folder as the domain


def choose_line(settings: Settings, is_named: bool) -> tuple[Settings, OwnLine | None]:
    """What to serve first, and the line to edit. `is_named` says that the operator chose the domain."""
    if not is_named:
        if settings.db or settings.trained or settings.language != Settings.language:
            return settings, None  # these are meant for the demonstration
        root, meanwhile = (user_data_path("callframe") / "my-line").resolve(), settings
    elif settings.domain in (path.parent.name for path in SHIPPED.glob("*/sql.yaml")):
        return settings, None
    else:
        root = Path(settings.domain).expanduser().resolve()
        meanwhile = replace(settings, domain=str(_EMPTY_LINE))
        if not (root / LINE_FILE).is_file() and not _is_empty(root):
            return settings, None
    line = OwnLine(root, replace(settings, domain=str(root)))
    return line.settings if (root / LINE_FILE).is_file() else meanwhile, line


def _is_empty(root: Path) -> bool:
    """But for a draft. A folder that is not there may be a slip of the hand."""
    return root.is_dir() and all(path.name == UPLOADS for path in root.glob("[!.]*"))
