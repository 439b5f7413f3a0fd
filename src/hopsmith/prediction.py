"""`predict`: a question for every example of a dataset."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from hopsmith.datasets.reading import sample_examples
from hopsmith.datasets.support import facts_of
from hopsmith.errors import InputError
from hopsmith.models.manifest import find_model
from hopsmith.output import check_writable, write_rows
from hopsmith.progress import progress_bar
from hopsmith.records import Context, Draft, Example, Prediction, Task

_BATCH = 24
# Examples of like size are batched together within a window of this many batches.
_WINDOW = 40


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
    """Write a question for each example, in the file's order, from its answer and `context` alone.

    `limit` takes the first examples, and `sample` a seeded random choice of them.
    """
    if context not in ("facts", "paragraphs", "all"):
        raise InputError(f"context must be facts, paragraphs or all, not {context!r}.")
    if min(1 if count is None else count for count in (limit, sample)) < 1:
        raise InputError("limit and sample must be at least 1.")
    if output is not None:
        check_writable(Path(output), inputs=[Path(dataset)])
    find_model(model)
    count, examples = sample_examples(Path(dataset), limit=limit, sample=sample, seed=seed)
    predictions: list[Prediction] = []
    with progress_bar("Predicting", total=count, unit="questions") as bar:
        while window := list(islice(examples, _WINDOW * _BATCH)):
            drafts = {}
            for at, draft in _drafts(window, model, context):
                drafts[at] = draft
                bar.update()
            predictions += (_prediction(example, drafts[at]) for at, example in enumerate(window))
    if output is not None:
        write_rows(Path(output), predictions)
    return predictions


def _drafts(examples: Sequence[Example], model: str | Path, context: Context) -> Iterator[tuple[int, Draft]]:
    from hopsmith.models.folder import load_writer  # slow to import, so bad input is refused first

    tasks = [Task(example.answer, example.context(context), context) for example in examples]
    order = sorted(range(len(tasks)), key=lambda at: _size(tasks[at]))
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        yield from zip(batch, load_writer(model).predict([tasks[at] for at in batch]), strict=True)


def _prediction(example: Example, draft: Draft) -> Prediction:
    facts = tuple(dict.fromkeys(fact for unit in draft.selected for fact in facts_of(example, unit)))
    gold = example.support if draft.selected else ()
    return Prediction(example.id, draft.question, example.question, example.hops, draft.ladder, facts, gold)


def _size(task: Task) -> tuple[int, int]:
    return len(task.passages), sum(len(passage.text) for passage in task.passages)
