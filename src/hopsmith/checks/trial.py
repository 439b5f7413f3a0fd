"""A ladder under test, with all that a check may look at."""

from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from hopsmith.chains.evidence import as_read
from hopsmith.corpus.search import Index
from hopsmith.records import Candidate, Claim


class Trial:
    def __init__(
        self, candidate: Candidate, ladder: Sequence[str], collection: Index, *, strict: bool = True
    ) -> None:
        # Without it, a step need only be true: `ask` has few chains to choose from.
        self.strict = strict
        self.ladder = ladder
        self.collection = collection
        # The chain's passages are the evidence that the writer read. `passages` are the whole ones.
        self.chain = as_read(candidate)
        self.passages = tuple(hop.passages[0] for hop in candidate.chain)
        self.answer = self.chain[0].target
        # What each rewrite put in place of its bridge.
        self.descriptions = list(map(_description, ladder, ladder[1:]))
        # The checks note their figures here, step by step.
        self.scores: list[dict[str, float]] = [{} for _ in ladder]

    @property
    def sub_questions(self) -> list[str]:
        """A one-hop question for each step, whose answer is that step's target."""
        return [self.ladder[0], *map(asking_for, self.descriptions)]

    def claim(self, step: int) -> Claim:
        """That the step's own evidence bears out its one-hop question."""
        hop = self.chain[step]
        return Claim(self.sub_questions[step], hop.mention, hop.passages)


def asking_for(description: str) -> str:
    return f"Who or what is {description}?"


def _description(before: str, after: str) -> str:
    old, new = (question.rstrip("?").replace("'s ", " 's ").split() for question in (before, after))
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    # "the band Tern" may become "the band that made Petrel".
    articles = [at for at in range(max(start - 4, 0), start + 1) if new[at : at + 1] in (["the"], ["The"])]
    return " ".join(new[max(articles, default=start) : len(new) - end]).replace(" 's", "'s")
