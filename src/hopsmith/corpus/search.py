"""Finding the passages that share the most words with a text."""

import logging
from collections.abc import Sequence
from functools import cached_property

import bm25s
import numpy as np

from hopsmith.records import Passage
from hopsmith.text.words import content_words

# bm25s sets its own logger to DEBUG.
logging.getLogger("bm25s").setLevel(logging.WARNING)


class Index:
    """BM25 over passages. It is built at the first search."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages

    @cached_property
    def _scorer(self) -> bm25s.BM25:
        scorer = bm25s.BM25()
        # bm25s needs a word in every text.
        texts = [sorted(content_words(f"{item.place} {item.text}")) or ["-"] for item in self.passages]
        scorer.index(texts, show_progress=False)
        return scorer

    def nearest(self, text: str, count: int) -> list[Passage]:
        """Up to `count` passages that share a word with the text, best first."""
        if not self.passages or not (query := sorted(content_words(text))):
            return []
        scores = self._scorer.get_scores(query)
        [found] = scores.nonzero()
        if 0 < count < len(found):  # sorting them all would be most of the cost
            found = found[scores[found] >= np.partition(scores[found], -count)[-count]]
        return [self.passages[at] for at in found[(-scores[found]).argsort(kind="stable")[:count]]]
