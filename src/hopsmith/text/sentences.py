"""Where sentences start and end."""

from functools import lru_cache

import sentencex

from hopsmith.records import Span


@lru_cache(maxsize=1 << 12)
def sentence_spans(text: str) -> tuple[Span, ...]:
    """Character ranges, without the space around each sentence."""
    spans = []
    for boundary in sentencex.get_sentence_boundaries("en", text):
        start, end = boundary["start_index"], boundary["end_index"]
        sentence = text[start:end]
        if sentence.strip():
            spans.append((end - len(sentence.lstrip()), start + len(sentence.rstrip())))
    return tuple(spans)
