"""A language folder's grammars as one: references resolved, words normalised, limits checked."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from callframe.domain.folder import COMMON
from callframe.domain.grammar.jsgf import (
    NULL,
    VOID,
    Alternatives,
    Grammar,
    GrammarRule,
    NameList,
    Node,
    Reference,
    Repeat,
    Series,
    Tagged,
    WordSequence,
    parse_grammar,
)
from callframe.domain.text.normalise import Normaliser
from callframe.domain.text.tokeniser import BREAK
from callframe.errors import DomainError

MAX_NESTING = 200  # levels of alternatives, sequences, repeats, tags and references
MAX_SENTENCE_ITEMS = 5_000  # in the longest sentence of a rule, with each repeat taken twice

ENTITIES, CUES, EXAMPLES, DATABASE = "entities", "cues", "examples", "db"
ANSWERS = "answers"
_SPECIAL: dict[str, Node] = {"NULL": NULL, "VOID": VOID, "BREAK": WordSequence((BREAK,))}


@dataclass(frozen=True)
class _Linked:
    node: Node
    height: int = 1
    length: int = 1


class GrammarLibrary:
    """Reads a grammar when it is first needed. Not thread-safe."""

    def __init__(self, sources: Mapping[Path, str], kinds: Collection[str], normaliser: Normaliser) -> None:
        """`sources` has each file's text, the domain's before the common ones. `kinds` are those of names."""
        self._sources = sources
        self._kinds = kinds
        self._normaliser = normaliser
        self._parsed: dict[Path, Grammar] = {}
        self._linked: dict[tuple[GrammarRule, bool], _Linked] = {}

    def public_rules(self, grammar: str) -> dict[str, GrammarRule]:
        """Linked, in the order of the file. Its private rules are checked too."""
        found: dict[str, list[GrammarRule]] = {}
        for path in self._paths(grammar):
            for rule in self._grammar(path).rules.values():
                linked = self._link(rule, rule, (), 0).node
                if rule.public and isinstance(linked, GrammarRule):
                    found.setdefault(rule.name, []).append(linked)
        return {
            name: rules[0] if len(rules) == 1 else replace(rules[0], body=_either(rules))
            for name, rules in found.items()
        }

    def concepts(self) -> dict[str, GrammarRule]:
        """Entities, and then cues."""
        entities, cues = self.public_rules(ENTITIES), self.public_rules(CUES)
        for name, cue in cues.items():
            if name in entities:
                rule = entities[name]
                raise DomainError(rule.path, rule.line, f"<{name}> is also a cue, at {cue.path}:{cue.line}")
        return entities | cues

    def _paths(self, grammar: str) -> list[Path]:
        paths = [path for path in self._sources if path.stem == grammar.rpartition(".")[2]]
        own = [path for path in paths if not path.is_relative_to(COMMON)]
        return own if own and grammar not in (CUES, ANSWERS) else paths

    def _grammar(self, path: Path) -> Grammar:
        if path not in self._parsed:
            self._parsed[path] = parse_grammar(path, self._sources[path])
            for imported in self._parsed[path].imports:
                self._qualified(imported, path)
        return self._parsed[path]

    def _link(self, node: Node, rule: GrammarRule, callers: tuple[GrammarRule, ...], depth: int) -> _Linked:
        """Links a node of `rule`, which was reached through `callers`."""
        known = None
        if isinstance(node, GrammarRule):
            rule, callers = node, (*callers, node)
            known = self._linked.get((node, _only_spoken(callers)))
        if depth + (known.height if known else 1) > MAX_NESTING:
            problem = f"<{rule.name}> is nested past the limit of {MAX_NESTING} levels"
            raise DomainError(rule.path, rule.line, problem)
        if known:
            return known
        if isinstance(node, WordSequence):
            read = self._normaliser.spoken if _only_spoken(callers) else self._normaliser.words
            words = read(" ".join(node.words))
            return _Linked(WordSequence(words), length=len(words) or 1)
        if isinstance(node, Reference):
            if node.name in _SPECIAL:
                return _Linked(_SPECIAL[node.name])
            return self._link(self._resolve(node, rule, callers), rule, callers, depth)
        if isinstance(node, NameList):
            return _Linked(node)
        parts = [self._link(child, rule, callers, depth + 1) for child in _children(node)]
        lengths = [part.length for part in parts]
        length = (
            max(lengths) if isinstance(node, Alternatives) else sum(lengths) * (1 + isinstance(node, Repeat))
        )
        if length > MAX_SENTENCE_ITEMS:
            problem = f"<{rule.name}> makes sentences past the limit of {MAX_SENTENCE_ITEMS:,} items"
            raise DomainError(rule.path, rule.line, problem)
        rebuilt = _with_children(node, tuple(part.node for part in parts))
        linked = _Linked(rebuilt, 1 + max(part.height for part in parts), length)
        if isinstance(node, GrammarRule):
            self._linked[node, _only_spoken(callers)] = linked
        return linked

    def _resolve(self, reference: Reference, rule: GrammarRule, callers: tuple[GrammarRule, ...]) -> Node:
        grammar = self._grammar(rule.path)
        if reference.name in grammar.rules:
            found = [grammar.rules[reference.name]]
        elif "." in reference.name and not reference.name.endswith(".*"):
            found = self._qualified(reference, rule.path)
        else:
            imported = (one for name in grammar.imports for one in self._qualified(name, rule.path))
            found = list(dict.fromkeys(one for one in imported if one.name == reference.name))
            if len({one.path.stem for one in found}) != 1:
                problem = "is imported from several grammars" if found else "is not defined or imported"
                raise DomainError(rule.path, reference.line, f"<{reference.name}> {problem}")
        for target in found:
            if target in callers:
                loop = " > ".join(f"<{one.name}>" for one in (*callers[callers.index(target) :], target))
                problem = f"a rule may not refer to itself ({loop}): repeat with * or +"
                raise DomainError(rule.path, reference.line, problem)
        if len(found) == 1:
            return found[0]
        return replace(found[0], body=_either(found))

    def _qualified(self, reference: Reference, path: Path) -> list[GrammarRule]:
        """The rules that `<grammar.rule>` or `<grammar.*>` means in this file."""
        grammar, _, name = reference.name.rpartition(".")
        if grammar == DATABASE:
            if name not in self._kinds:
                problem = f"the database has no names {name!r}: it has {', '.join(self._kinds) or 'none'}"
                raise DomainError(path, reference.line, problem)
            return [GrammarRule(name, NameList(name), path, reference.line)]
        paths = self._paths(grammar)
        if not paths:
            raise DomainError(path, reference.line, f"<{reference.name}>: there is no {grammar}.jsgf")
        tables = [self._grammar(one).rules for one in paths]
        if name == "*":
            return [rule for rules in tables for rule in rules.values() if rule.public]
        named = [rules[name] for rules in tables if name in rules]
        visible = [rule for rule in named if rule.public or rule.path == path]
        if not visible:
            problem = f"<{name}> is private to" if named else f"there is no <{name}> in"
            raise DomainError(path, reference.line, f"{problem} {grammar}.jsgf")
        return visible


def _only_spoken(callers: Sequence[GrammarRule]) -> bool:
    """Outside their concepts, examples keep contractions and fillers, for the recogniser to learn from."""
    grammars = {rule.path.stem for rule in callers}
    return callers[0].path.stem == EXAMPLES and grammars.isdisjoint((ENTITIES, CUES))


def _either(rules: Sequence[GrammarRule]) -> Node:
    return Alternatives(tuple(rules), (1.0,) * len(rules))


def _children(node: GrammarRule | Series | Alternatives | Repeat | Tagged) -> tuple[Node, ...]:
    if isinstance(node, Series):
        return node.items
    if isinstance(node, Alternatives):
        return node.options
    return (node.body if isinstance(node, GrammarRule) else node.item,)


def _with_children(
    node: GrammarRule | Series | Alternatives | Repeat | Tagged, children: tuple[Node, ...]
) -> Node:
    if isinstance(node, Series):
        return Series(children)
    if isinstance(node, Alternatives):
        return Alternatives(children, node.weights)
    return (
        replace(node, body=children[0]) if isinstance(node, GrammarRule) else replace(node, item=children[0])
    )
