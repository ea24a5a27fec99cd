"""Reads the form with which a researcher makes a study."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from multidict import MultiDictProxy

from callframe.agent import Agent
from callframe.db.store.studies.studies import StudyCondition, StudyDesign
from callframe.errors import CallframeError
from callframe.settings import Answerer
from callframe.studio.studies.texts import texts_of

MAX_NAME_CHARACTERS = 80
MAX_CONSENT_CHARACTERS = 20_000
MAX_TASKS = 20
MAX_CONDITIONS = 8
MAX_PROMPTS = 100  # of one condition
MAX_QUESTIONS = 30  # of each kind
MAX_QUESTION_CHARACTERS = 300

_UNTOUCHED = ("", Answerer.SYSTEM, "")  # a condition as the form offers it


@dataclass(frozen=True)
class StudyForm:
    """The form's fields as they were typed, so that it can be shown again."""

    name: str = ""
    consent: str = ""
    record: bool = False
    tasks: str = "4"
    conditions: list[tuple[str, ...]] = field(default_factory=list)  # name, answerer and prompts
    statements: str = ""
    questions: str = ""


def default_form(agent: Agent) -> StudyForm:
    texts = texts_of(agent)
    return StudyForm(
        consent=texts.consent.strip(),
        record=agent.settings.record,
        conditions=[("Standard", Answerer.SYSTEM, "")],
        statements=texts.statements.strip(),
        questions=texts.questions.strip(),
    )


def read_form(posted: MultiDictProxy[Any]) -> StudyForm:
    def text(value: object) -> str:
        return str(value).replace("\r\n", "\n").strip()

    columns = (
        [text(value) for value in posted.getall(name, [])] for name in ("condition", "answer", "prompts")
    )
    conditions = list(zip_longest(*columns, fillvalue=""))
    while conditions and conditions[-1] == _UNTOUCHED:
        conditions.pop()
    if len(conditions) > MAX_CONDITIONS:
        raise CallframeError(f"a study can have at most {MAX_CONDITIONS} conditions")
    texts = {
        name: text(posted.get(name, "")) for name in ("name", "consent", "tasks", "statements", "questions")
    }
    return StudyForm(record="record" in posted, conditions=conditions, **texts)


def design_from(form: StudyForm, agent: Agent) -> StudyDesign:
    """Compiles the prompts, which is work for a thread."""
    title = _name(form.name, "the study")
    if not 0 < len(form.consent) <= MAX_CONSENT_CHARACTERS:
        raise CallframeError(f"the consent text needs 1 to {MAX_CONSENT_CHARACTERS:,} characters")
    tasks = whole_number(form.tasks, MAX_TASKS, "the number of tasks")
    conditions = [_condition(name, answer, lines, agent) for name, answer, lines in form.conditions]
    if not conditions or len({condition.name for condition in conditions}) < len(conditions):
        raise CallframeError("a study needs at least one condition, and each needs a name of its own")
    return StudyDesign(
        name=title,
        domain=agent.lexicon.folder.root.name,
        language=agent.settings.language,
        consent=form.consent,
        record=form.record,
        tasks=tasks,
        conditions=conditions,
        statements=_questions(form.statements),
        questions=_questions(form.questions),
    )


def runs_on(design: StudyDesign, agent: Agent) -> bool:
    """Servers of several domains may share a store."""
    return (design.domain, design.language) == (agent.lexicon.folder.root.name, agent.settings.language)


def whole_number(text: str, most: int, what: str) -> int:
    if not (text.isdecimal() and len(text) <= len(str(most)) and 1 <= int(text) <= most):
        raise CallframeError(f"{what} must be from 1 to {most:,}")
    return int(text)


def _name(text: str, whose: str) -> str:
    if not 0 < len(text) <= MAX_NAME_CHARACTERS or not text.isprintable():
        raise CallframeError(f"give {whose} a name of at most {MAX_NAME_CHARACTERS} characters")
    return text


def _condition(name: str, answer: str, lines: str, agent: Agent) -> StudyCondition:
    name, prompts = _name(name, "each condition"), dict[str, str]()
    try:
        if answer not in list(Answerer):
            raise CallframeError(f"choose who answers: {', '.join(Answerer)}")
        for line in _lines(lines):
            prompt, colon, body = (part.strip() for part in line.partition(":"))
            if not colon:
                raise CallframeError(f"write a prompt's name, a colon and its words, not {line[:40]!r}")
            if prompt in prompts:
                raise CallframeError(f"the prompt {prompt[:40]} is given twice")
            prompts[prompt] = body
        if len(prompts) > MAX_PROMPTS:
            raise CallframeError(f"at most {MAX_PROMPTS} prompts can be reworded")
        agent.reworded(prompts)
    except CallframeError as error:
        raise CallframeError(f"in the condition {name}, {error}") from error
    return StudyCondition(name=name, answer=Answerer(answer), prompts=prompts)


def _questions(text: str) -> list[str]:
    lines = _lines(text)
    if len(lines) > MAX_QUESTIONS or any(len(line) > MAX_QUESTION_CHARACTERS for line in lines):
        raise CallframeError(
            f"each questionnaire list takes {MAX_QUESTIONS} lines of {MAX_QUESTION_CHARACTERS} characters"
        )
    return lines


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
