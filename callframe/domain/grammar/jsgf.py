"""Reads one JSGF file into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from callframe.domain.grammar.tags import is_mistyped, parse_tag
from callframe.errors import DomainError

_SYNTAX = r"""
start: _HEADER? ("grammar" WORD ";")? (uses | rule)*
uses: "import" NAME ";"
rule: [PUBLIC] NAME "=" choice ";"
choice: option ("|" option)*
option: [WEIGHT] item+
?item: WORD -> word
    | QUOTED -> quoted
    | NAME -> reference
    | "(" choice ")"
    | "[" choice "]" -> optional
    | item "*" -> any_number
    | item "+" -> at_least_once
    | item TAG -> tagged

_HEADER: /#JSGF[^;\n]*;/
PUBLIC: "public"
NAME: /<[^\s<>]+>/
WORD: /[^\s;=|*+<>()\[\]{}"\/]+/
QUOTED: /"(\\.|[^"\\\n])*"/
WEIGHT: /\/ *(\d{1,9}(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?f? *\//
TAG: /\{(\\[\s\S]|[^\\}])*\}/
%ignore /\s+/
%ignore /\/\/[^\n]*/
%ignore /\/\*[\s\S]*?\*\//
"""
_SHARE = re.compile(r"\s*//\s*share:\s*(\S*)")
_SHARE_NUMBER = re.compile(r"\d{1,9}(\.\d+)?")


@dataclass(frozen=True)
class WordSequence:
    words: tuple[str, ...]


@dataclass(frozen=True)
class Reference:
    name: str
    line: int


@dataclass(frozen=True)
class Series:
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Alternatives:
    options: tuple[Node, ...]
    weights: tuple[float, ...]


@dataclass(frozen=True)
class Repeat:
    """Once or more."""

    item: Node


@dataclass(frozen=True)
class Tagged:
    item: Node
    tag: str
    line: int

    @property
    def uses_item(self) -> bool:
        return any(action.operand is None for action in parse_tag(self.tag))


@dataclass(frozen=True)
class NameList:
    """Any one of the database's names of a kind."""

    kind: str


@dataclass(frozen=True, eq=False)
class GrammarRule:
    """Once grammars are linked, a rule stands in place of each reference to it."""

    name: str
    body: Node
    path: Path
    line: int
    public: bool = False
    share: float = 1.0


Node = WordSequence | Reference | Series | Alternatives | Repeat | Tagged | NameList | GrammarRule
NULL = WordSequence(())
VOID = Alternatives((), ())


@dataclass(frozen=True)
class Grammar:
    imports: tuple[Reference, ...]
    rules: dict[str, GrammarRule]


def parse_grammar(path: Path, text: str) -> Grammar:
    try:
        statements = _parser().parse(text).children
    except UnexpectedInput as error:
        raise DomainError(path, error.line, _syntax_problem(error, text)) from error
    lines = text.split("\n")
    rules: dict[str, GrammarRule] = {}
    for public, head, body in (statement for statement in statements if isinstance(statement, tuple)):
        if head.name in rules:
            problem = f"<{head.name}> is already defined on line {rules[head.name].line}"
            raise DomainError(path, head.line, problem)
        rules[head.name] = GrammarRule(
            head.name, body, path, head.line, public, _share(path, lines, head.line)
        )
    return Grammar(tuple(item for item in statements if isinstance(item, Reference)), rules)


def mistyped_tags(text: str) -> Iterator[tuple[int, str]]:
    """With their lines, in a grammar that has been read."""
    for token in _parser().lex(text):
        if token.type == "TAG" and is_mistyped(token[1:-1]):
            yield token.line or 1, " ".join(token.split())[:60]


def _share(path: Path, lines: list[str], line: int) -> float:
    """The `// share: N` among the comment lines just above this one."""
    while (line := line - 1) and lines[line - 1].lstrip().startswith("//"):
        if found := _SHARE.match(lines[line - 1]):
            if not _SHARE_NUMBER.fullmatch(found[1]):
                raise DomainError(path, line, "a share is a number, as in `// share: 3`")
            return float(found[1])
    return 1.0


def _syntax_problem(error: UnexpectedInput, text: str) -> str:
    if not isinstance(error, UnexpectedToken):
        found = text[error.pos_in_stream or 0]
        return f"unexpected {found!r}: a rule name, tag, weight, quotation or comment is not well formed"
    if error.token.type == "$END":
        return "the file ends in the middle of a statement: is a `;` missing?"
    hint = ": is a `;` or a bracket missing before it?" if error.token in ("=", ";") else ""
    return f"unexpected {error.token.value[:40]!r}{hint}"


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def uses(self, name: Token) -> Reference:
        return self.reference(name)

    def rule(self, public: Token | None, name: Token, body: Node) -> tuple[bool, Reference, Node]:
        return public is not None, self.reference(name), body

    def choice(self, *weighted: tuple[Node, float]) -> Node:
        options, weights = zip(*weighted, strict=True)
        return Alternatives(options, weights)

    def option(self, weight: Token | None, *items: Node) -> tuple[Node, float]:
        # Neighbouring words are joined, since normalisation may rewrite them as a phrase.
        flat: list[Node] = []
        for item in items:
            if isinstance(item, Tagged) and isinstance(item.item, WordSequence) and not item.uses_item:
                flat += [item.item, Tagged(NULL, item.tag, item.line)]
            else:
                flat.append(item)
        joined: list[Node] = []
        for kind, run in groupby(flat, type):
            if kind is WordSequence:
                words = (word for item in run if isinstance(item, WordSequence) for word in item.words)
                joined.append(WordSequence(tuple(words)))
            else:
                joined += run
        node = joined[0] if len(joined) == 1 else Series(tuple(joined))
        return node, float(weight.strip("/ f")) if weight else 1.0

    def word(self, word: Token) -> Node:
        return WordSequence((str(word),))

    def quoted(self, text: Token) -> Node:
        return WordSequence(tuple(re.sub(r"\\(.)", r"\1", text[1:-1]).split()))

    def reference(self, name: Token) -> Reference:
        return Reference(name[1:-1], name.line or 1)

    def optional(self, item: Node) -> Node:
        return Alternatives((item, NULL), (1.0, 1.0))

    def any_number(self, item: Node) -> Node:
        return self.optional(Repeat(item))

    def at_least_once(self, item: Node) -> Node:
        return Repeat(item)

    def tagged(self, item: Node, tag: Token) -> Node:
        text = re.sub(r"\\([\\{}])", r"\1", tag[1:-1])
        return Tagged(item, text, tag.line or 1) if text.strip() else item


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr", transformer=_Builder())
