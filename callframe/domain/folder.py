"""Where a domain's files are."""

from dataclasses import dataclass
from pathlib import Path

from callframe.errors import CallframeError

SHIPPED = Path(__file__).parent.parent / "grammars"
COMMON = SHIPPED / "common"


@dataclass(frozen=True)
class Folder:
    """One domain in one language, on top of the common library."""

    root: Path
    language: str

    @property
    def spoken(self) -> Path:
        return self.root / self.language

    @property
    def common_spoken(self) -> Path:
        return COMMON / self.language

    def shared_files(self, name: str) -> list[Path]:
        """The common file of this name and then the domain's, of those that exist."""
        return [path for path in (COMMON / name, self.root / name) if path.is_file()]

    def spoken_files(self, name: str) -> list[Path]:
        """The same, for the language's subfolders."""
        return [path for path in (self.common_spoken / name, self.spoken / name) if path.is_file()]


def find_folder(domain: str, language: str) -> Folder:
    """A shipped domain by its name, or any domain by its path."""
    shipped = sorted(path.parent.name for path in SHIPPED.glob("*/sql.yaml"))
    root = SHIPPED / domain if domain in shipped else Path(domain).expanduser().resolve()
    if not (root / "sql.yaml").is_file():
        raise CallframeError(
            f"no domain {domain!r}: give one of {', '.join(shipped)}, or a folder that holds sql.yaml"
        )
    languages = sorted(path.parent.name for path in root.glob("*/entities.jsgf"))
    if language not in languages:
        raise CallframeError(
            f"the domain {domain!r} has no language {language!r}: it has {', '.join(languages)}"
        )
    return Folder(root, language)
