"""A domain whose entities are the library's rules."""

import pytest

from callframe.domain.folder import Folder
from callframe.domain.lexicon import Lexicon

RULES = """
    dates.date dates.numeric_date times.time times.bare_clock money.money money.price_range durations.duration
    numbers.number numbers.cardinal numbers.ordinal numbers.decimal digits.digits digits.phone digits.card
    digits.account spelling.code spelling.letters
""".split()  # noqa: SIM905
IN_A_SENTENCE = ("date", "time", "money", "price_range", "duration", "number")


def compile_rules(root, rules):
    (root / "en").mkdir()
    lines = "".join(f"public <{rule.split('.')[1]}> = <{rule}>;\n" for rule in rules)
    (root / "en" / "entities.jsgf").write_text(f"#JSGF V1.0;\ngrammar entities;\n{lines}")
    (root / "en" / "examples.jsgf").write_text(
        "#JSGF V1.0;\ngrammar examples;\npublic <inform(x)> = hello;\n"
    )
    return Lexicon(Folder(root, "en"), {})


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return compile_rules(tmp_path_factory.mktemp("library"), RULES)


@pytest.fixture(scope="session")
def times_and_money(tmp_path_factory):
    return compile_rules(tmp_path_factory.mktemp("amounts"), ["times.time", "money.money"])


@pytest.fixture(scope="session")
def value(library):
    """The value of a whole phrase under one rule, or None."""

    def read(rule, text):
        spans = library.spans(library.words(text))
        return spans[0].meanings.get(rule) if len(spans) == 1 else None

    return read


@pytest.fixture(scope="session")
def found(tmp_path_factory):
    """The words and value of each match of one rule in a sentence, among the rules that sentences use."""
    rules = [rule for rule in RULES if rule.split(".")[1] in IN_A_SENTENCE]
    lexicon = compile_rules(tmp_path_factory.mktemp("sentences"), rules)

    def find(rule, text):
        spans = lexicon.spans(lexicon.words(text))
        return [(" ".join(span.words), span.meanings[rule]) for span in spans if rule in span.meanings]

    return find
