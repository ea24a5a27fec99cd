"""Opens a domain with its database."""

from callframe.db.database import Database
from callframe.db.names import Names
from callframe.db.rules import SqlRules
from callframe.domain.files import read_spec
from callframe.domain.folder import find_folder
from callframe.settings import Settings
from callframe.slu.lexicon import Lexicon


def open_lexicon(settings: Settings) -> Lexicon:
    folder = find_folder(settings.domain, settings.language)
    if settings.db is None:
        from callframe.db.embedded import embedded_database
    database = Database(settings.db or str(embedded_database(folder)))
    rules = read_spec(folder.shared_files("sql.yaml"), SqlRules)
    return Lexicon(folder, Names(folder, rules, database).heard)
