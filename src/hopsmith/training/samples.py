"""A recipe's sources as arranged chains with their labels."""

import random
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hopsmith.chains.arrangement import arrange, follow, to_chain
from hopsmith.chains.evidence import focus
from hopsmith.checks.grounding import is_grounded
from hopsmith.datasets.reading import read_examples, with_ladders
from hopsmith.models.prompts import step_prompts, unit_text
from hopsmith.records import Chain, Example, Labelled
from hopsmith.training.essential import Lender, labelled_units
from hopsmith.training.recipe import Source


@dataclass(frozen=True)
class Sample:
    # Names the example and its kind of label, in the list of what a model has seen.
    key: str
    source: Source
    hops: int
    labelled: Labelled


def read_samples(
    source: Source,
    locate: Callable[[str], Path],
    *,
    seed: int,
    seen: Container[str] = (),
    with_units: bool = False,
) -> list[Sample]:
    """The source's usable examples, or a seeded sample of `source.limit` of them. NENE needs `with_units`."""
    examples: Iterable[Example] = read_examples(locate(source.path))
    if source.ladders:
        examples = with_ladders(examples, locate(source.ladders))
    if source.labels == "parts":
        examples = {part.question: part for example in examples for part in example.parts}.values()
    # What the source does not use is dropped at once, so that a large file fits in memory.
    unused: dict[str, Any] = {"parts": ()}
    unused |= {} if source.context == "all" else {"distractors": ()}
    unused |= {} if with_units else {"sentences": {}}
    pool = [replace(example, **unused) for example in examples]
    lender = Lender(pool, source.borrow)
    random.Random(seed).shuffle(pool)
    samples: list[Sample] = []
    for example in pool:
        key = f"{Path(source.path).name}:{source.labels}:{example.id}"
        if key in seen:
            continue
        chain, questions = _chain_and_questions(example, source)
        labelled = Labelled(
            focus(chain, question=" ".join(questions)), questions, trains_ranker=source.ranker
        )
        visible = step_prompts(labelled.chain)
        if with_units:
            essential, others = labelled_units(example, source.context, chain, " ".join(questions), lender)
            labelled = replace(labelled, essential=essential, non_essential=others)
            visible = [example.answer, *(unit_text(unit, example.answer) for unit in essential)]
        # A model that cannot see every name in the final question would learn to invent them.
        if not source.grounded or is_grounded(questions[-1], " ".join(visible)):
            samples.append(Sample(key, source, example.hops, labelled))
        if len(samples) - source.skip == source.limit:
            break
    return samples[source.skip :]


def _chain_and_questions(example: Example, source: Source) -> tuple[Chain, tuple[str, ...]]:
    passages = example.context("facts" if source.context == "facts" else "paragraphs")
    rungs = [rung.question for rung in example.ladder]
    final = rungs[-1] if rungs and rungs[-1] else example.question
    if example.ladder:
        chain = to_chain(follow(example.answer, passages, example.ladder), range(len(rungs)))
    else:
        chain = arrange(example.answer, passages, question=example.question)
    if source.labels == "ladder" and all(rungs[:-1]):
        return chain, (*filter(None, rungs[:-1]), final)
    return chain, (final,)
