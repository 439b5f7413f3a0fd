"""A recipe's sources as arranged chains with their labels."""

import random
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hopsmith.chains.arrangement import arrange, follow, to_chain
from hopsmith.chains.evidence import focus
from hopsmith.checks.grounding import is_grounded
from hopsmith.datasets.reading import read_examples, with_ladders
from hopsmith.models.prompts import step_prompts
from hopsmith.records import Chain, Example
from hopsmith.training.recipe import Source


@dataclass(frozen=True)
class Sample:
    # Names the example and its kind of label, in the list of what a model has seen.
    key: str
    source: Source
    hops: int
    chain: Chain
    # The final question, or one for every step.
    questions: tuple[str, ...]


def read_samples(
    source: Source, locate: Callable[[str], Path], *, seed: int, seen: Container[str] = ()
) -> list[Sample]:
    """The source's usable examples, or a seeded sample of `source.limit` of them."""
    examples: Iterable[Example] = read_examples(locate(source.path))
    if source.ladders:
        examples = with_ladders(examples, locate(source.ladders))
    if source.labels == "parts":
        examples = {part.question: part for example in examples for part in example.parts}.values()
    pool = [replace(example, distractors=(), parts=()) for example in examples]
    random.Random(seed).shuffle(pool)
    samples = (_sample(example, source) for example in pool)
    usable = (
        sample
        for sample in samples
        if sample.key not in seen and (not source.grounded or _is_grounded(sample))
    )
    return list(islice(usable, source.limit))


def _sample(example: Example, source: Source) -> Sample:
    passages = example.context(source.context)
    rungs = [rung.question for rung in example.ladder]
    questions = (rungs[-1] if rungs and rungs[-1] else example.question,)
    if example.ladder:
        chain = to_chain(follow(example.answer, passages, example.ladder), range(len(rungs)))
    else:
        chain = arrange(example.answer, passages, question=example.question)
    labels: tuple[str, ...] = questions
    if source.labels == "ladder" and all(rungs[:-1]):
        labels = (*filter(None, rungs[:-1]), *questions)
    name = f"{Path(source.path).name}:{source.labels}:{example.id}"
    return Sample(name, source, len(rungs) or len(passages), focus(chain, question=" ".join(labels)), labels)


def _is_grounded(sample: Sample) -> bool:
    """Whether the model can see every name in the final question. If not, it would learn to invent them."""
    return is_grounded(sample.questions[-1], " ".join(step_prompts(sample.chain)))
