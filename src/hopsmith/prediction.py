"""`predict`: a question for every example of a dataset."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from hopsmith.chains.arrangement import arrange, select
from hopsmith.chains.evidence import focus
from hopsmith.chains.mentions import index_mentions
from hopsmith.datasets.reading import read_examples
from hopsmith.errors import InputError
from hopsmith.models.manifest import find_model
from hopsmith.output import check_writable, write_rows
from hopsmith.progress import progress_bar
from hopsmith.records import Chain, Context, Example, Prediction
from hopsmith.text.words import content_words

_BATCH = 24


def predict(
    dataset: str | Path,
    output: str | Path | None = None,
    *,
    model: str | Path = "e2eqr",
    context: Context = "paragraphs",
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
) -> list[Prediction]:
    """Write a ladder for each example, in the file's order, from its answer and `context` alone.

    `limit` takes the first examples, and `sample` a seeded random choice of them.
    """
    if context not in ("facts", "paragraphs", "all"):
        raise InputError(f"context must be facts, paragraphs or all, not {context!r}.")
    if min(1 if count is None else count for count in (limit, sample)) < 1:
        raise InputError("limit and sample must be at least 1.")
    if output is not None:
        check_writable(Path(output), inputs=[Path(dataset)])
    find_model(model)
    labels, chains = [], []
    for example in _chosen(Path(dataset), limit, sample, seed):
        labels.append((example.id, example.question, len(example.ladder or example.passages)))
        chains.append(focus(_chain(example, context)))

    from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first

    writer = load_writer(model)
    order = sorted(range(len(chains)), key=lambda at: (len(chains[at]), _length(chains[at])))
    ladders: dict[int, tuple[str, ...]] = {}
    with progress_bar("Predicting", total=len(chains), unit="questions") as bar:
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            ladders.update(zip(batch, writer.write([chains[at] for at in batch]), strict=True))
            bar.update(len(batch))
    predictions = [
        Prediction(name, ladders[at], reference, hops) for at, (name, reference, hops) in enumerate(labels)
    ]
    if output is not None:
        write_rows(Path(output), predictions)
    return predictions


def _chosen(dataset: Path, limit: int | None, sample: int | None, seed: int) -> Iterable[Example]:
    def examples() -> Iterator[Example]:
        return islice(read_examples(dataset), limit)

    if sample is None:
        return examples()
    total = sum(1 for _ in examples())
    picked = set(random.Random(seed).sample(range(total), min(sample, total)))
    return (example for at, example in enumerate(examples()) if at in picked)


def _chain(example: Example, context: Context) -> Chain:
    passages = example.context(context)
    if context != "all":
        return arrange(example.answer, passages)
    if chains := select(example.answer, passages, 2):
        return chains[0]
    # Nothing links to a passage with the answer. Compare the two that have the most of its words.
    wanted = content_words(example.answer)
    ranked = sorted(
        passages, key=lambda passage: (-len(wanted & index_mentions(passage).content), passage.content)
    )
    return arrange(example.answer, ranked[:2])


def _length(chain: Chain) -> int:
    return sum(len(passage.text) for hop in chain for passage in hop.passages)
