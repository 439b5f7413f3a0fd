"""How far down a ranking each step of a question is found."""

from collections.abc import Sequence

from hopsmith.records import Passage, Question, Step
from hopsmith.scoring.facts import statement
from hopsmith.scoring.quotes import quotes
from hopsmith.scoring.restatement import restates


class Target:
    """What a retriever must find for one step."""

    def __init__(self, step: Step, aliases: Sequence[str] = ()) -> None:
        self._step, self._fact = step, statement(step, aliases)
        self._quotes = quotes(step.passage, self._fact)

    def find(self, ranking: Sequence[Passage]) -> tuple[int | None, str | None]:
        """The first rank, from 1, by which the step is found, and what it is found by."""
        best: tuple[int | None, str | None] = None, None
        if self._step.passage in ranking:
            at = ranking.index(self._step.passage)
            best, ranking = (at + 1, "passage"), ranking[:at]
        ranks = [
            min(filter(None, (form.rank(ranking) for form in forms)), default=0) for forms in self._quotes
        ]
        if ranks and all(ranks):
            rank = max(ranks)
            best, ranking = (rank, "evidence"), ranking[: rank - 1]
        for rank, other in enumerate(ranking, 1):
            if restates(other, self._step, self._fact):
                return rank, "same fact"
        return best


def targets(question: Question) -> list[Target]:
    return [Target(step, () if at else question.aliases) for at, step in enumerate(question.steps)]
