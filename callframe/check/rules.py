"""Mistakes that opening a domain does not show: rules that cannot fire, and missing SQL or wording."""

from collections.abc import Iterator

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.dialog.lookup.nights import DAYS_APART
from callframe.dialog.spec import DialogRule
from callframe.domain.files import mistake
from callframe.errors import CallframeError, DomainError
from callframe.nbest import Hypothesis

TRIED_SENTENCES = 300


def unreachable_rules(agent: Agent) -> Iterator[DomainError]:
    """A rule with an act ends the turn, so nothing after it with the same condition is ever tried."""
    rule_set, ending = agent.manager.rule_set, dict[str, DialogRule]()
    for rule in rule_set.rules:
        condition = " ".join(rule.when.split())
        if always := ending.get("true"):
            problem = f"{always.name} always fits, so {rule.name} and the rules after it are unreachable"
            yield rule_set.mistake_in(always, problem)
            return
        if (rule.do or rule.skip_to) and not rule.act:
            ending.clear()  # its effects change things
        elif earlier := ending.get(condition):
            problem = f"the rule {rule.name} is unreachable: {earlier.name} has the same condition"
            yield rule_set.mistake_in(rule, problem)
        elif rule.act:
            ending[condition] = rule


def unknown_names(agent: Agent) -> Iterator[DomainError]:
    """What sql.yaml says of slots and frames that do not exist, and look-ups that have no wording."""
    frames, paths = agent.parser.rules, agent.lexicon.folder.shared_files("sql.yaml")
    sql = agent.sql_rules
    sections = [(["conditions"], [*sql.conditions]), (["ignore"], sql.ignore)]
    for name, lookup in sql.lookups.items():
        sections += [(["lookups", name], [*lookup.when, *lookup.conditions, *lookup.ignore])]
        for intent in lookup.intent:
            if intent not in frames.cases:
                yield mistake(paths, ["lookups", name, "intent"], f"there is no frame named {intent!r}")
        if lookup.intent and f"answer_{name}" not in agent.wording.phrases:
            yield mistake(paths, ["lookups", name], f"wording.yaml has no phrase answer_{name}(answer)")
    transactions = agent.manager.rule_set.spec.transactions.values()
    frameless = {DAYS_APART, *(slot for one in transactions for slot in (one.days_until, one.span))}
    for keys, slots in sections:
        for slot in slots:
            if slot not in frames.slots and slot not in frameless:
                yield mistake(paths, [*keys, slot], f"there is no slot named {slot!r}")
    for column in frames.spec.columns.keys() - sql.conditions.keys():
        yield mistake(paths, ["conditions"], f"the column {column!r} has no SQL")


def failing_questions(agent: Agent) -> Iterator[CallframeError]:
    """Asks the domain's own example sentences, since only a real turn runs its SQL and its wording."""
    for example in agent.lexicon.examples(TRIED_SENTENCES):
        try:
            _, turn = agent.respond(Context(), [Hypothesis(example.text)])
        except CallframeError as error:
            yield error
            continue
        if "no_database" in turn.events:
            paths = agent.lexicon.folder.shared_files("sql.yaml")
            what = ", ".join(turn.slots) or example.text
            yield mistake(paths, ["conditions", *turn.slots][:2], f"the database refuses the SQL for {what}")
