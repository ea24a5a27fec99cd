"""Compiles every concept into one transducer from words to tags, and one deterministic acceptor.

The transducer reads a concept's label and then its words. It keeps its arcs in the order of the grammar's
alternatives, so it is never optimised, and its rules call each other. The acceptor reads words, then the
label of a concept they match. In both, one label stands for any of the database's names of a kind.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import pynini
import pywrapfst

from callframe.domain.grammar.jsgf import (
    Alternatives,
    GrammarRule,
    NameList,
    Node,
    Repeat,
    Series,
    Tagged,
    WordSequence,
)
from callframe.domain.grammar.library import ENTITIES
from callframe.domain.text.tokeniser import BREAK
from callframe.errors import DomainError

MAX_ARCS = 5_000_000  # with every reference written out
MAX_EXTRA_STATES = 40_000  # in a deterministic acceptor, beyond one for each of those arcs

ACCEPTOR, TABLES = "acceptor.fst", "tables.json"

# Output labels. An item's value is built between OPEN and either KEEP (it becomes `$`) or PASS (it goes up).
OPEN, KEEP, PASS, FIRST_OUTPUT = 1, 2, 3, 4
NAMES = "db "  # with a kind, it stands among the words for that kind's names; no word has a space
_FIRST_RULE = 1 << 28  # labels from here on stand for rules

Arc = tuple[int, int, int]  # its input label, its output label and its next state


def compile_concepts(concepts: Mapping[str, GrammarRule], files: Sequence[Path], target: Path) -> None:
    """Fills a folder for `Matcher`. A tag's place is kept as an index into `files`."""
    compiler = _Compiler(len(concepts), files)
    transducer, acceptor = _RuleGraph(), _RuleGraph()
    for label, rule in enumerate(concepts.values(), 1):
        call = compiler.rule_label(rule)
        transducer.chain(0, 1, [(label, 0), (call, call)])
        acceptor.chain(0, 1, [(call, call), (label, label)])
        compiler.count_call(acceptor, rule, rule)
    deterministic = compiler.acceptor(acceptor, max(concepts.values(), key=compiler.size, default=None))
    pywrapfst.convert(deterministic, "const").write(str(target / ACCEPTOR))
    cues = [rule for rule in concepts.values() if rule.path.stem != ENTITIES]
    tables = {
        "concepts": list(concepts),
        "entities": [name for name, rule in concepts.items() if rule.path.stem == ENTITIES],
        "kinds_in_cues": sorted({kind for rule in cues for kind in compiler.kinds(rule)}),
        "words": compiler.words,
        "outputs": compiler.outputs,
        "transducer": compiler.transducer(transducer),
    }
    (target / TABLES).write_text(json.dumps(tables), encoding="utf-8")


class _RuleGraph:
    """One rule's own arcs, from state 0 to state 1."""

    def __init__(self) -> None:
        self.fst = pynini.Fst()
        self.fst.add_states(2)
        self.fst.set_start(0)
        self.fst.set_final(1)
        self.arcs: list[list[Arc]] = [[], []]  # from each state
        self.calls: set[int] = set()
        self.kinds: set[str] = set()  # of the names that it and the rules that it calls read
        self.size = 0
        self._free = pywrapfst.Weight.one(self.fst.weight_type())

    def state(self) -> int:
        self.arcs.append([])
        return int(self.fst.add_state())

    def chain(self, source: int, target: int, labels: Sequence[tuple[int, int]] = ((0, 0),)) -> None:
        for count, (word, output) in enumerate(labels, 1):
            reached = target if count == len(labels) else self.state()
            self.fst.add_arc(source, pywrapfst.Arc(word, output, self._free, reached))
            self.arcs[source].append((word, output, reached))
            if word >= _FIRST_RULE:
                self.calls.add(word)
            source = reached
        self.size += len(labels)


class _Compiler:
    def __init__(self, concept_count: int, files: Sequence[Path]) -> None:
        self.words: dict[str, int] = {}
        self.outputs: list[list[str | int]] = []  # a tag, its file and its line
        self._first_word = concept_count + 1
        self._files = files
        self._labels: dict[GrammarRule | NameList, int] = {}
        self._graphs: dict[int, _RuleGraph] = {}
        self._acceptors: dict[int, pynini.Fst] = {}

    def rule_label(self, rule: GrammarRule) -> int:
        identity = rule.body if isinstance(rule.body, NameList) else rule
        if identity not in self._labels:
            label = self._labels[identity] = _FIRST_RULE + 1 + len(self._labels)
            self._graphs[label] = graph = _RuleGraph()
            self._build(graph, rule, rule.body, 0, 1)
            self._acceptors[label] = self.acceptor(graph, rule)
        return self._labels[identity]

    def size(self, rule: GrammarRule) -> int:
        return self._graphs[self.rule_label(rule)].size

    def kinds(self, rule: GrammarRule) -> set[str]:
        return self._graphs[self.rule_label(rule)].kinds

    def count_call(self, graph: _RuleGraph, caller: GrammarRule, called: GrammarRule) -> None:
        graph.size += self.size(called)
        if graph.size > MAX_ARCS:
            problem = f"at <{caller.name}> the grammars expand past the limit of {MAX_ARCS:,} arcs"
            raise DomainError(caller.path, caller.line, problem)

    def transducer(self, root: _RuleGraph) -> list[list[Arc] | None]:
        """The arcs from each state, or None where a rule ends. A call's label is its first state, negated."""
        graphs = {_FIRST_RULE: root, **self._graphs}
        firsts = dict(
            zip(graphs, accumulate((len(one.arcs) for one in graphs.values()), initial=0), strict=False)
        )
        return [
            [
                (-firsts[word], 0, firsts[label] + to)
                if word in firsts
                else (word, output, firsts[label] + to)
                for word, output, to in arcs
            ]
            if state != 1
            else None
            for label, graph in graphs.items()
            for state, arcs in enumerate(graph.arcs)
        ]

    def acceptor(self, graph: _RuleGraph, rule: GrammarRule | None) -> pynini.Fst:
        """Built on the minimal acceptors of the rules that it calls, which keeps each step small."""
        called = {label: self._acceptors[label] for label in graph.calls}
        loose: pynini.Fst = expand(pynini.project(graph.fst, "input"), called).rmepsilon()
        if not loose.num_states():
            return loose
        limit = graph.size + MAX_EXTRA_STATES
        tight = pynini.determinize(loose, nstate=limit)
        if rule and tight.num_states() >= limit:
            problem = f"<{rule.name}> is too ambiguous: matching it takes over the limit of {limit:,} states"
            raise DomainError(rule.path, rule.line, problem)
        tight.minimize().arcsort()
        return tight

    def _build(self, graph: _RuleGraph, rule: GrammarRule, node: Node, source: int, target: int) -> None:
        match node:
            case WordSequence(()):
                graph.chain(source, target)
            case WordSequence(words):
                for count, word in enumerate(words, 1):
                    reached = target if count == len(words) else graph.state()
                    graph.chain(source, reached, [(self._word(word), 0)])
                    if word == BREAK:
                        graph.chain(source, reached)
                    source = reached
            case Series(items):
                for count, item in enumerate(items, 1):
                    reached = target if count == len(items) else graph.state()
                    self._build(graph, rule, item, source, reached)
                    source = reached
            case Alternatives(options):
                for option in options:
                    self._build(graph, rule, option, source, target)
            case Repeat(item):
                first, last = graph.state(), graph.state()
                graph.chain(source, first)
                self._build(graph, rule, item, first, last)
                graph.chain(last, first)
                graph.chain(last, target)
            case Tagged():
                self._tagged(graph, rule, node, source, target)
            case GrammarRule():
                self._call(graph, rule, node, source, target, [PASS])
            case NameList(kind):
                graph.chain(source, target, [(self._word(NAMES + kind), 0)])
                graph.kinds.add(kind)

    def _tagged(self, graph: _RuleGraph, rule: GrammarRule, node: Tagged, source: int, target: int) -> None:
        item: Node = node
        tags: list[int] = []
        uses_item = False
        while isinstance(item, Tagged):  # `<a> {x=$} {y=$}` has one `$`
            tags.insert(0, self._output(item.tag, self._files.index(rule.path), item.line))
            uses_item, item = uses_item or item.uses_item, item.item
        if isinstance(item, GrammarRule):
            self._call(graph, rule, item, source, target, [KEEP, *tags])
            return
        if uses_item:
            opened = graph.state()
            graph.chain(source, opened, [(0, OPEN)])
            source, tags = opened, [KEEP, *tags]
        matched = graph.state()
        self._build(graph, rule, item, source, matched)
        graph.chain(matched, target, [(0, tag) for tag in tags])

    def _call(
        self,
        graph: _RuleGraph,
        rule: GrammarRule,
        called: GrammarRule,
        source: int,
        target: int,
        then: list[int],
    ) -> None:
        label = self.rule_label(called)
        graph.chain(source, target, [(0, OPEN), (label, label), *((0, output) for output in then)])
        graph.kinds |= self.kinds(called)
        self.count_call(graph, rule, called)

    def _word(self, word: str) -> int:
        return self.words.setdefault(word, self._first_word + len(self.words))

    def _output(self, *entry: str | int) -> int:
        self.outputs.append(list(entry))
        return FIRST_OUTPUT + len(self.outputs) - 1


def expand(root: pynini.Fst, rules: Mapping[int, pynini.Fst]) -> pynini.Fst:
    pairs = [(_FIRST_RULE, root), *rules.items()]
    return pynini.replace(pairs, call_arc_labeling="neither", return_arc_labeling="neither")
