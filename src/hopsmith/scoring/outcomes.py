"""How a system did on one question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hopsmith.corpus.search import Index
from hopsmith.records import Passage, Question
from hopsmith.scoring.answers import answer_scores
from hopsmith.scoring.retrieval import targets

# A question is easy if one BM25 query has every step among so many passages.
BM25_DEPTH = 5


@dataclass(frozen=True)
class StepOutcome:
    rank: int | None
    found_by: str | None
    scores: dict[str, float]


@dataclass(frozen=True)
class Outcome:
    question: Question
    response: str | None
    is_missing: bool
    # None without the collection.
    is_easy: bool | None
    steps: tuple[StepOutcome, ...]
    # From 0 to 1.
    scores: dict[str, float]

    def record(self) -> dict[str, Any]:
        steps = [
            {"sub_question": step.sub_question, "passage": step.passage.id, "source": step.passage.source}
            | {"rank": outcome.rank, "found_by": outcome.found_by}
            for step, outcome in zip(self.question.steps, self.steps, strict=True)
        ]
        return {
            **{name: getattr(self.question, name) for name in ("id", "question", "answer", "hops")},
            "response": self.response,
            "missing": self.is_missing,
            "bm25_easy": self.is_easy,
            **{name: round(100 * score, 2) for name, score in self.scores.items()},
            "steps": steps,
        }


def judge(
    question: Question,
    ranking: Sequence[Passage] | None,
    response: str | None,
    *,
    depths: Sequence[int],
    with_answers: bool,
    index: Index | None,
) -> Outcome:
    wanted, steps = targets(question), []
    for at, (step, target) in enumerate(zip(question.steps, wanted, strict=True)):
        rank, found_by = target.find(ranking or ())
        scores = {f"recall@{k}": float(rank is not None and rank <= k) for k in depths}
        if with_answers:
            right = [step.sub_answer] if at else [question.answer, *question.aliases]
            scores |= answer_scores(response or "", right)
        steps.append(StepOutcome(rank, found_by, scores))
    scores = dict(steps[0].scores)
    for k in depths:
        found = [outcome.scores[f"recall@{k}"] for outcome in steps]
        scores |= {f"recall@{k}": sum(found) / len(found), f"chain_recall@{k}": min(found)}
    is_easy = None
    if index:
        nearest = index.nearest(question.question, BM25_DEPTH)
        is_easy = all(target.find(nearest)[0] for target in wanted)
    return Outcome(question, response, ranking is None and response is None, is_easy, tuple(steps), scores)
