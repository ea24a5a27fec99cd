"""Where a domain's files are."""

from dataclasses import dataclass
from pathlib import Path

from callframe.errors import CallframeError
from callframe.util.cache import cache_root

SHIPPED = Path(__file__).parent.parent / "grammars"
COMMON = SHIPPED / "common"
LINE_FILE = "line.yaml"
TRANSACTIONS_FILE = "transactions.yaml"
TRANSACTING = COMMON / "transactions"  # the layer under a domain that has that file
DIARY_FILE = "diary.yaml"
SLOT_BOOKING = COMMON / "slots"  # and the further one under a domain that has this
DERIVED = "lines"  # in the cache
PARTS = "parts"  # in a derived folder, a subfolder for each thing that the line does


@dataclass(frozen=True)
class Folder:
    """One domain in one language, on top of the common library and of what is derived from its line.yaml."""

    root: Path
    language: str
    derived: Path | None = None  # in the cache
    timezone: str | None = None

    @property
    def is_line(self) -> bool:
        return (self.root / LINE_FILE).is_file()

    @property
    def layers(self) -> list[Path]:
        """The folders that hold the domain's files. Each adds to the one before."""
        derived = [self.derived, *sorted(self.derived.glob(f"{PARTS}/*"))] if self.derived else []
        own = [*derived, self.root]
        if any((layer / DIARY_FILE).is_file() for layer in own):
            return [TRANSACTING, SLOT_BOOKING, *own]
        return [TRANSACTING, *own] if any((layer / TRANSACTIONS_FILE).is_file() for layer in own) else own

    @property
    def spoken(self) -> Path:
        return self.root / self.language

    @property
    def common_spoken(self) -> Path:
        return COMMON / self.language

    def shared_files(self, name: str) -> list[Path]:
        """The common file of this name and then the domain's, of those that exist."""
        return [path for path in (layer / name for layer in (COMMON, *self.layers)) if path.is_file()]

    def dialog_files(self) -> list[Path]:
        """Those that are read as one `dialog.yaml`."""
        paths = (
            layer / name
            for layer in (COMMON, *self.layers)
            for name in ("dialog.yaml", TRANSACTIONS_FILE, DIARY_FILE)
        )
        return [path for path in paths if path.is_file()]

    def spoken_files(self, name: str) -> list[Path]:
        """The same, for the language's subfolders."""
        return self.shared_files(f"{self.language}/{name}")

    def grammars(self) -> list[Path]:
        """The domain's JSGF files, without the common ones. The owner's come first."""
        spoken = (layer / self.language for layer in reversed(self.layers))
        return [path for folder in spoken for path in sorted(folder.glob("[!.]*.jsgf"))]


def is_owners(path: Path) -> bool:
    """Whether the file is neither shipped nor derived, and so may have mistakes that no test has met."""
    return not path.is_relative_to(SHIPPED) and not path.is_relative_to(cache_root() / DERIVED)


def find_folder(domain: str, language: str) -> Folder:
    """A shipped domain by its name, or any domain by its path. To read a line's files, use `open_folder`."""
    shipped = sorted(path.parent.name for path in SHIPPED.glob("*/sql.yaml"))
    root = SHIPPED / domain if domain in shipped else Path(domain).expanduser().resolve()
    if (root / LINE_FILE).is_file():
        return Folder(root, language)
    if not (root / "sql.yaml").is_file():
        raise CallframeError(
            f"no domain {domain!r}: give one of {', '.join(shipped)}, "
            f"or a folder that holds {LINE_FILE} or sql.yaml"
        )
    languages = sorted(path.parent.name for path in root.glob("*/entities.jsgf"))
    if language not in languages:
        raise CallframeError(
            f"the domain {domain!r} has no language {language!r}: it has {', '.join(languages)}"
        )
    return Folder(root, language)
