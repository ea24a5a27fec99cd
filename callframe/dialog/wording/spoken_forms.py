"""How the text of a cell is said: "12 Elm Dr." is written, and "12 Elm Drive" is spoken."""

import re
from collections.abc import Iterable

from callframe.domain.files import Spec

MAX_CHARACTERS_RESPELLED = 2000


class SpokenRule(Spec):
    """What `find` matches becomes `say`, or its entry in `words`, or else is spelled out."""

    find: re.Pattern[str]
    say: str | None = None
    words: dict[str, str] = {}  # in lower case, without full stops

    def replacement(self, match: re.Match[str]) -> str:
        if self.say is not None:
            return match.expand(self.say)
        if self.words:
            return self.words.get(match[0].lower().replace(".", ""), match[0])
        return " ".join(filter(str.isalnum, match[0]))


def spoken_form(text: str, rules: Iterable[SpokenRule]) -> str:
    text, rest = text[:MAX_CHARACTERS_RESPELLED], text[MAX_CHARACTERS_RESPELLED:]
    for rule in rules:
        text = rule.find.sub(rule.replacement, text)
    return text + rest
