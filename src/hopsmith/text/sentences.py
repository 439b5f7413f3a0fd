"""Where sentences start and end."""

from collections.abc import Iterator
from functools import lru_cache

import sentencex

from hopsmith.records import Span

# sentencex never splits inside quotes, which can hold whole paragraphs.
_LONG_WORDS = 80
_QUOTES = '“‘"'
_UNQUOTE = str.maketrans(dict.fromkeys(_QUOTES, " "))


@lru_cache(maxsize=1 << 12)
def sentence_spans(text: str) -> tuple[Span, ...]:
    """Character ranges, without the space around each sentence."""
    spans = []
    for start, end in _spans(text):
        sentence = text[start:end]
        if len(sentence.split()) <= _LONG_WORDS:
            spans.append((start, end))
        else:
            spans += [(start + begin, start + stop) for begin, stop in _spans(sentence, unquoted=True)]
    return tuple(spans)


def _spans(text: str, *, unquoted: bool = False) -> Iterator[Span]:
    start = 0
    boundaries = sentencex.get_sentence_boundaries("en", text.translate(_UNQUOTE) if unquoted else text)
    for boundary in boundaries:
        end = boundary["end_index"]
        # An opening quote goes with the sentence that it opens.
        while unquoted and start < end < len(text) and text[end - 1] in _QUOTES and not text[end].isspace():
            end -= 1
        sentence = text[start:end]
        if sentence.strip():
            yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        start = end
