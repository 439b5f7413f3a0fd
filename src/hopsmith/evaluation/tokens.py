"""The one tokenisation that every score uses."""

import re

TOKENISER = "lower-punct-1"

_ENDS = re.compile(r"""^([(\["“‘]*)(.*?)((?:['’]s|n['’]t)?)([)\]"”’?!,;:]*)$""")


def tokenise(text: str) -> str:
    """Lower-case, and part punctuation and "'s" from the ends of words. Tokenised text stays as it is."""
    tokens: list[str] = []
    for chunk in text.lower().split():
        match = _ENDS.match(chunk)
        assert match
        opening, word, clitic, closing = match.groups()
        tokens += [*opening, word, clitic, *closing]
    return " ".join(filter(None, tokens))
