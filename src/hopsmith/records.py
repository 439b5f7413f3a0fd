"""The values that travel between stages."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

FORMAT = 1

Span = tuple[int, int]
Context = Literal["facts", "paragraphs", "all"]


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


Chain = tuple[Hop, ...]


@dataclass(frozen=True)
class Candidate:
    """A chain of single passages, and for each the character ranges that the writer will read."""

    chain: Chain
    evidence: tuple[tuple[Span, ...], ...]
    # The word that the first question must start with, if any.
    opening: str = ""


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
    ladder: tuple[Rung, ...] = ()
    # The one-hop questions that the dataset decomposes this one into.
    parts: tuple["Example", ...] = ()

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


@dataclass(frozen=True)
class Question:
    """A multi-hop question and the ladder that it grew from."""

    id: str
    answer: str
    steps: tuple[Step, ...]
    model: str

    @property
    def question(self) -> str:
        return self.steps[-1].question

    @property
    def hops(self) -> int:
        return len(self.steps)

    def record(self) -> dict[str, Any]:
        """The question as one row of a set."""
        head = {"format": FORMAT, "id": self.id, "hops": self.hops, "question": self.question}
        return head | asdict(self)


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
class Prediction:
    """The ladder that a model wrote for a dataset's example."""

    id: str | int
    ladder: tuple[str, ...]
    reference: str
    hops: int

    @property
    def question(self) -> str:
        return self.ladder[-1]

    def record(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "question": self.question,
            "reference": self.reference,
            "hops": self.hops,
            "steps": [{"question": question} for question in self.ladder],
        }
