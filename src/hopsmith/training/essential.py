"""Which of an example's sentences NENE is taught to select, and which to pass over."""

from collections.abc import Sequence

from hopsmith.chains.arrangement import holds
from hopsmith.chains.evidence import find_evidence, quote
from hopsmith.chains.units import split_units
from hopsmith.corpus.search import Index
from hopsmith.datasets.support import supports
from hopsmith.records import Chain, Context, Example, Passage, Unit
from hopsmith.text.sentences import sentence_spans

# Sentences looked at for each one lent: the most similar are the example's own.
_SPARE = 12


class Lender:
    """Lends an example the `count` most similar sentences of the other examples."""

    def __init__(self, examples: Sequence[Example], count: int) -> None:
        self.count = count
        passages = dict.fromkeys(passage for example in examples if count for passage in example.passages)
        self._sentences = Index(
            [quote(passage, [span]) for passage in passages for span in sentence_spans(passage.text)]
        )

    def lend(self, example: Example) -> list[Passage]:
        own = " ".join(passage.text for passage in example.passages)
        similar = self._sentences.nearest(own, _SPARE * self.count)
        return [item for item in similar if item.text not in own and not holds(item, example.answer)][
            : self.count
        ]


def labelled_units(
    example: Example, context: Context, chain: Chain, question: str, lender: Lender
) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
    """The essential units, and the non-essential ones."""
    passages = example.context(context)
    units = split_units(example.answer, passages)
    if context == "facts":
        essential = set(units)
    elif example.support:
        essential = {unit for unit in units if supports(example, unit)}
    else:
        # Only passages are labelled. Their sentences that hold the answer, a bridge or the question's words.
        essential = {
            unit
            for hop in chain
            for passage in hop.passages
            for start, end in find_evidence(hop, passage, question=question, context_words=0)
            for unit in units
            if unit.passage == passage and start <= unit.span[0] < end
        }
    if len(essential) == len(units) and (borrowed := lender.lend(example)):
        units = split_units(example.answer, [*passages, *borrowed])
    return tuple(unit for unit in units if unit in essential), tuple(
        unit for unit in units if unit not in essential
    )
