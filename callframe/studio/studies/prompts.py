"""Finds out whether a study's prompts can be said, before anyone calls.

The line holds the calls that the domain has to hand, and each reply is also worded as in each condition.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from jinja2 import nodes

from callframe.agent import Agent
from callframe.check.dialogs import run_dialogs
from callframe.db.query.fetching import RowsNeeded, with_rows
from callframe.db.store.studies.studies import StudyCondition
from callframe.dialog.wording.templates import MacroCall, Macros, is_sayable, outer_names
from callframe.errors import CallframeError
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.settings import Settings

EXAMPLES = 100
SILENCES = 3
TRIES = 10  # of one prompt in one kind of reply

_CODE = re.compile(r"[<>\[\]{}=]|\bNone\b")  # what shows of an object that was joined into text


def has_templates(conditions: Sequence[StudyCondition]) -> bool:
    return any("{" in body for condition in conditions for body in condition.prompts.values())


def open_and_try_prompts(settings: Settings, conditions: Sequence[StudyCondition]) -> None:
    with closing(Agent(replace(settings, greeting=None))) as agent:
        try_prompts(agent, conditions)


def try_prompts(agent: Agent, conditions: Sequence[StudyCondition]) -> None:
    """Raises CallframeError for one that fails, or says what is not text. No call may be using the agent."""
    checks = [_PromptCheck(agent, condition) for condition in conditions if condition.prompts]
    samples: dict[str, MacroCall] = {}  # a turn for each kind of reply

    def compare(macro_call: MacroCall, standard: str, called: set[str]) -> None:
        if macro_call.variables.get("call"):
            samples[macro_call.name] = macro_call
        for check in checks:
            check.consider(macro_call, standard, called)

    with agent.wording.phrases.observed(compare):
        _hold_calls(agent)
    for check in checks:
        check.finish(list(samples.values()))


def _hold_calls(agent: Agent) -> None:
    context = start = agent.greet()[0]
    for _ in range(SILENCES):
        context, _turn = agent.prompt_after_silence(context)
    for text in (UNKNOWN_WORD, *(example.text for example in agent.lexicon.examples(EXAMPLES))):
        agent.respond(start, [Hypothesis(text)])
    run_dialogs(agent)


class _PromptCheck:
    def __init__(self, agent: Agent, condition: StudyCondition) -> None:
        self._condition, self._standard, self._look_up = condition, agent.wording.phrases, agent.look_up
        self._phrases: Macros = agent.reworded(condition.prompts).wording.phrases
        self._of_rules = {rule.say or rule.name for rule in agent.manager.rule_set.rules}
        self._trees = {name: self._phrases.parsed(name) for name in condition.prompts}
        self._literal = " ".join(_literals(list(self._trees.values())))
        self._untried = set(condition.prompts)
        self._tries = Counter[tuple[str, str]]()

    def consider(self, macro_call: MacroCall, standard: str, called: set[str]) -> None:
        places = [(macro_call.name, name) for name in called & self._trees.keys()]
        if any(self._tries[place] < TRIES for place in places):
            self._tries.update(places)
            self._say(macro_call, standard)

    def finish(self, samples: Sequence[MacroCall]) -> None:
        """For the prompts, and the branches of prompts, that none of the calls reached."""
        calls = [sample.variables["call"] for sample in samples]
        self._check_names(calls)
        for name in sorted(self._untried):
            # One that no rule says may be said outside any turn. It must do wherever the standard one does.
            for call in calls if name in self._of_rules else [*calls, None]:
                macro_call, standard = MacroCall(name, (), samples[0].variables | {"call": call}), None
                with suppress(CallframeError):
                    standard = self._look_up(with_rows(self._standard.say, macro_call))
                if standard is not None:
                    self._say(macro_call, standard)

    def _say(self, macro_call: MacroCall, standard: str) -> None:
        with self._phrases.recording() as called:
            try:
                text = self._look_up(with_rows(self._phrases.say, macro_call))
            except CallframeError as error:
                self._check_names([macro_call.variables.get("call")])  # which has the clearer message
                raise self._refusal(str(error)) from error
        self._untried -= called
        own = sorted(called & self._trees.keys())
        if own and any(mark not in standard and mark not in self._literal for mark in _CODE.findall(text)):
            raise self._refusal(f"the prompt {' or '.join(own)} gives what is not words: {text[:120]}")

    def _check_names(self, calls: Sequence[object]) -> None:
        for name, tree in self._trees.items():
            if problem := self._look_up(with_rows(_first_mistake, tree, calls)):
                raise self._refusal(f"the prompt {name}: {problem}")

    def _refusal(self, problem: str) -> CallframeError:
        return CallframeError(f"in the condition {self._condition.name}, {problem}")


def _literals(trees: Sequence[nodes.Template]) -> Iterator[str]:
    for tree in trees:
        yield from (node.data for node in tree.find_all(nodes.TemplateData))
        yield from (str(node.value) for node in tree.find_all(nodes.Const) if node.value)


def _first_mistake(tree: nodes.Template, calls: Sequence[object]) -> str | None:
    return next(_mistakes(tree, calls), None)


def _mistakes(tree: nodes.Template, calls: Sequence[object]) -> Iterator[str]:
    """Attributes that no turn has, and names that are printed although they stand for no text."""
    outer = outer_names(tree)
    printed = {id(node) for output in tree.find_all(nodes.Output) for node in output.nodes}
    for node in tree.find_all((nodes.Name, nodes.Getattr)):
        root, *attributes = path = _path(node)
        if root not in outer:
            continue
        values = list(calls) if root == "call" else []
        for attribute in attributes:
            owners = [value for value in values if value is not None and not isinstance(value, Mapping)]
            values = list(_values_of(owners, attribute))
            if owners and not values:
                yield f"there is nothing named {'.'.join(path)!r}"
        is_object = not attributes or any(value is not None and not is_sayable(value) for value in values)
        if id(node) in printed and is_object:
            yield f"{'.'.join(path)} is not text or a number"


def _values_of(owners: Sequence[object], attribute: str) -> Iterator[object]:
    """None where it exists but means nothing in that turn, as an order does before there is one."""
    for owner in owners:
        try:
            yield getattr(owner, attribute)
        except RowsNeeded:
            raise
        except Exception:
            if attribute in dir(owner):
                yield None


def _path(node: Any) -> list[str]:
    if isinstance(node, nodes.Getattr):
        return [*_path(node.node), node.attr]
    return [node.name if isinstance(node, nodes.Name) else ""]
