"""What the slot tagger sees of each word."""

from collections.abc import Iterator, Sequence

from callframe.slu.spans import Token

EDGE = "^"
REACH = 8  # tokens on each side that count as context


def word_features(tokens: Sequence[Token]) -> Iterator[list[str]]:
    texts = [EDGE] * REACH + [token.text for token in tokens] + [EDGE] * REACH
    for place, token in enumerate(tokens, REACH):
        context = _context(texts, place)
        words = (texts[place - 1], *token.words, texts[place + 1])
        for offset, word in enumerate(token.words, 1):
            part = f"{token.text} {offset == 1:d}{offset == len(token.words):d}"
            yield [
                *context,
                f"word:{word}",
                f"stem:{word[:4]}",
                f"part:{part}",
                f"word before:{words[offset - 1]} {word}",
                f"word after:{word} {words[offset + 1]}",
                *(
                    [
                        f"in:{token.text} {word}",
                        f"in after:{token.text} {words[offset - 1]}",
                        f"in before:{token.text} {words[offset + 1]}",
                    ]
                    if token.text != word
                    else []
                ),
            ]


def _context(texts: list[str], place: int) -> list[str]:
    far_left, left, here, right, far_right = texts[place - 2 : place + 3]
    features = [
        "always",
        f"0:{here}",
        f"-1:{left}",
        f"-2:{far_left}",
        f"+1:{right}",
        f"+2:{far_right}",
        f"-1 0:{left} {here}",
        f"0 +1:{here} {right}",
        f"-2 -1:{far_left} {left}",
        f"+1 +2:{right} {far_right}",
    ]
    features += [f"earlier:{text}" for text in dict.fromkeys(texts[place - REACH : place])]
    return features
