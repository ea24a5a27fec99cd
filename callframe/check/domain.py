"""Runs every check on a domain."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from callframe.agent import Agent
from callframe.check.dialogs import run_dialogs
from callframe.check.pronunciation import alike_names, lacking_words, model_vocabulary
from callframe.check.rules import failing_questions, unknown_names, unreachable_rules
from callframe.check.transactions import rehearse
from callframe.domain.folder import COMMON, LINE_FILE
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tables.deriving.copies import FEED_COPY
from callframe.tables.deriving.findings import at_source, read_findings
from callframe.tables.embedded import data_notes
from callframe.tables.faq import read_faq
from callframe.transit.expiry import expiry_warnings


@dataclass
class CheckReport:
    """Each finding is one line, which starts with its file and line."""

    errors: list[str] = field(default_factory=list)  # a call would go wrong
    warnings: list[str] = field(default_factory=list)  # a call might
    untested: list[str] = field(default_factory=list)  # the domain's own rules and phrases
    calls: int = 0
    derived: Path | None = None  # the folder of the files that line.yaml stands for


def check_domain(settings: Settings) -> CheckReport:
    """A mistake that stops the domain from opening is the only one reported."""
    try:
        with closing(Agent(settings)) as agent:
            return _check(agent)
    except CallframeError as error:
        return CheckReport([str(error)])


def _check(agent: Agent) -> CheckReport:
    settings, lexicon, names = agent.settings, agent.lexicon, agent.names.in_words
    errors = [*unreachable_rules(agent), *unknown_names(agent), *failing_questions(agent)]
    folder = lexicon.folder
    report = CheckReport(warnings=[] if settings.db else data_notes(folder), derived=folder.derived)
    not_owners = tuple(str(layer) for layer in (COMMON, folder.derived) if layer)
    # Those of a derived FAQ are among the data's notes, with the lines of its source.
    report.warnings += (note for note in map(str, read_faq(folder).notes) if not note.startswith(not_owners))
    if agent.network:
        notes = expiry_warnings(agent.network, agent.today())
        report.warnings += (str(at_source(folder.root, FEED_COPY, note)) for note in notes)
    rehearsals = rehearse(agent)
    errors += rehearsals.errors
    report.warnings += map(str, rehearsals.warnings)
    try:
        dialogs = run_dialogs(agent)
        errors += dialogs.failures
        report.calls = dialogs.scripts
        report.untested = [str(item) for item in dialogs.unreached if not str(item).startswith(not_owners)]
    except CallframeError as error:
        errors.append(error)
    report.errors = list(dict.fromkeys([*read_findings(folder).mistakes, *map(str, errors)]))
    report.warnings += map(str, alike_names(lexicon, names))
    try:
        if vocabulary := model_vocabulary(settings, lexicon):
            report.warnings += map(str, lacking_words(lexicon, names, vocabulary))
    except CallframeError as error:
        report.warnings.append(f"the speech model's words were not checked: {error}")
    if folder.derived:  # nobody edits a derived file
        place = re.compile(rf"^{re.escape(str(folder.derived))}\S*:\d+:")
        report.warnings = [
            place.sub(lambda _: f"{folder.root / LINE_FILE}:1:", one) for one in report.warnings
        ]
    return report
