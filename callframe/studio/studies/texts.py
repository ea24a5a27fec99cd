"""`study.yaml`: what participants read."""

from pathlib import Path
from weakref import WeakKeyDictionary

from callframe.agent import Agent
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.errors import CallframeError

_FILE = "study.yaml"


class StudyFile(Spec):
    goals: dict[str, str]  # by intent
    labels: dict[str, str]  # by slot
    values: dict[str, str]
    always: dict[str, list[str]] = {}  # slots without which an intent makes no card
    follow_ups: dict[str, list[str]] = {}  # signals that ask about a row, with the columns to ask for
    identified_by: dict[str, str] = {}  # for look-ups without the domain's `identity`
    consent: str
    statements: str  # one to a line
    questions: str
    pages: dict[str, str]


_read = WeakKeyDictionary[Agent, StudyFile]()


def study_files(folder: Folder) -> list[Path]:
    if not (spoken := folder.spoken_files(_FILE)):
        raise CallframeError(f"a study needs the file {folder.spoken / _FILE}")
    return [*folder.shared_files(_FILE), *spoken]


def texts_of(agent: Agent) -> StudyFile:
    """A folder that is edited is loaded as a new agent."""
    if agent not in _read:
        _read[agent] = read_spec(study_files(agent.lexicon.folder), StudyFile)
    return _read[agent]
