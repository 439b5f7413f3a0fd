"""The values that travel between stages."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

FORMAT = 1

Span = tuple[int, int]
# A sentence as HotpotQA names it: its paragraph's title, and its number there from 0.
Fact = tuple[str, int]
Context = Literal["facts", "paragraphs", "all"]
Verdict = Literal["pass", "fail", "unknown"]


def digest(*content: object) -> str:
    """An id that depends on the content alone."""
    return hashlib.blake2b(ascii(content).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A paragraph or chunk, and where a person finds it."""

    id: str | int = field(default="", compare=False)
    source: str = field(default="", compare=False)
    title: str = ""
    text: str
    headings: tuple[str, ...] = ()
    page: int | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @property
    def content(self) -> tuple[str, tuple[str, ...], str]:
        """A sort key that ignores paths and ids."""
        return self.title, self.headings, self.text

    @property
    def place(self) -> str:
        """The title and the nearest heading."""
        return " > ".join(filter(None, [self.title, *self.headings[-1:]]))


@dataclass(frozen=True)
class Hop:
    """What one step of E2EQR reads. Only a merged comparison has more than one passage."""

    passages: tuple[Passage, ...]
    # The answer at the first hop; after it, the bridge to replace, as the earlier passage spells it.
    target: str
    # The target as this hop's own passage spells it.
    mention: str
    # The bridges that lead from this hop to later ones.
    bridges: tuple[str, ...] = ()
    # The target's other names in the collection.
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.target, self.mention, *self.aliases)))


Chain = tuple[Hop, ...]


@dataclass(frozen=True)
class Unit:
    """A sentence for NENE to rank."""

    passage: Passage
    span: Span
    # The log-odds that it is essential, from what its pool shows with no model.
    prior: float = field(default=0.0, compare=False)

    @property
    def text(self) -> str:
        return self.passage.text[slice(*self.span)]

    @property
    def chance(self) -> float:
        return (1 + math.tanh(self.prior / 2)) / 2


@dataclass(frozen=True)
class Labelled:
    """What a model trains on."""

    chain: Chain
    # The final question, or one for every step.
    questions: tuple[str, ...]
    # The rest is NENE's.
    essential: tuple[Unit, ...] = ()
    non_essential: tuple[Unit, ...] = ()
    trains_ranker: bool = True


@dataclass(frozen=True)
class Task:
    """All that a model is told of a dataset's example."""

    answer: str
    passages: tuple[Passage, ...]
    context: Context


@dataclass(frozen=True)
class Draft:
    """What a model wrote for a task, with E2EQR's earlier rungs or the units that NENE selected."""

    question: str
    ladder: tuple[str, ...] = ()
    selected: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Candidate:
    """A chain of single passages, and for each the character ranges that the writer will read."""

    chain: Chain
    evidence: tuple[tuple[Span, ...], ...]
    # The word that the first question must start with, if any.
    opening: str = ""


@dataclass(frozen=True)
class Claim:
    """That the passages bear out all that the question assumes, and give this answer."""

    question: str
    answer: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Rung:
    """The label for one step: an index into an example's passages, and the bridge that it describes."""

    document: int
    bridge: str = ""
    question: str | None = None
    # The earlier rung whose passage holds the bridge. By default, the latest that does.
    parent: int | None = None


@dataclass(frozen=True, kw_only=True)
class Example:
    """A question from a dataset. `facts` holds the supporting sentences of `passages`, where labelled."""

    id: str | int
    question: str
    answer: str
    passages: tuple[Passage, ...]
    facts: tuple[Passage, ...] = ()
    distractors: tuple[Passage, ...] = ()
    # Where sentences are labelled: the dataset's own cut of each passage, and the supporting ones.
    sentences: Mapping[Passage, Sequence[str]] = field(default_factory=dict, compare=False)
    support: tuple[Fact, ...] = ()
    ladder: tuple[Rung, ...] = ()
    # The one-hop questions that the dataset decomposes this one into.
    parts: tuple["Example", ...] = ()

    @property
    def hops(self) -> int:
        return len(self.ladder or self.passages)

    def context(self, kind: Context) -> tuple[Passage, ...]:
        if kind == "facts":
            return self.facts or self.passages
        return self.passages + self.distractors if kind == "all" else self.passages


@dataclass(frozen=True)
class Step:
    """One rung of a ladder, with the passage that it adds."""

    question: str
    bridges: tuple[str, ...]
    passage: Passage
    evidence: tuple[Span, ...]
    # The one-hop question that this passage answers, and its answer: the question's own, or a bridge.
    sub_question: str
    sub_answer: str
    scores: Mapping[str, float] = field(default_factory=dict, compare=False)

    @property
    def quote(self) -> str:
        """The evidence's words, on one line."""
        return " ".join(" ".join(self.passage.text[start:end] for start, end in self.evidence).split())


@dataclass(frozen=True)
class Question:
    """A multi-hop question and the ladder that it grew from."""

    id: str
    answer: str
    steps: tuple[Step, ...]
    model: str
    aliases: tuple[str, ...] = ()

    @property
    def question(self) -> str:
        return self.steps[-1].question

    @property
    def hops(self) -> int:
        return len(self.steps)

    def reworded(self, question: str) -> "Question":
        return replace(self, steps=(*self.steps[:-1], replace(self.steps[-1], question=question)))

    def record(self) -> dict[str, Any]:
        """The question as one row of a set."""
        head = {"format": FORMAT, "id": self.id, "hops": self.hops, "question": self.question}
        return head | asdict(self)


@dataclass(frozen=True)
class Attempt:
    question: Question
    # Why the question is refused, if it is.
    fault: str | None
    # The step at which the fault was found.
    step: int = 0

    def record(self) -> dict[str, Any]:
        return self.question.record() | {"reasons": [self.fault] if self.fault else []}


@dataclass(frozen=True)
class QuestionSet:
    """The questions that were kept, and the number of candidates refused for each reason."""

    questions: tuple[Question, ...]
    refused: Mapping[str, int]

    def __iter__(self) -> Iterator[Question]:
        return iter(self.questions)

    def __len__(self) -> int:
        return len(self.questions)


@dataclass(frozen=True)
class Finding:
    """What the checks make of a claim."""

    verdict: Verdict
    reasons: tuple[str, ...]
    scores: Mapping[str, float] = field(default_factory=dict)
    # The passages that are enough to answer, where fewer than all are.
    enough: tuple[Passage, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Checked(Finding):
    """A row of a set as it was read, with its verdict."""

    row: Mapping[str, Any]
    question: str

    def record(self) -> dict[str, Any]:
        enough = [{"title": passage.title, "text": passage.text} for passage in self.enough]
        details = {"scores": self.scores, "enough": enough}
        return {**self.row, "verdict": self.verdict, "reasons": self.reasons, "check": details}


@dataclass(frozen=True)
class Prediction:
    """The question that a model wrote for a dataset's example."""

    id: str | int
    question: str
    reference: str
    hops: int
    # E2EQR's rungs, ending with the question.
    ladder: tuple[str, ...] = ()
    # The sentences that NENE selected and the gold ones, where the dataset labels sentences.
    facts: tuple[Fact, ...] = ()
    reference_facts: tuple[Fact, ...] = ()

    def record(self) -> dict[str, Any]:
        row: dict[str, Any] = {name: getattr(self, name) for name in ("id", "question", "reference", "hops")}
        if self.ladder:
            row["steps"] = [{"question": question} for question in self.ladder]
        if self.reference_facts:
            row |= {"facts": self.facts, "reference_facts": self.reference_facts}
        return row
