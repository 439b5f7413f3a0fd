"""A rater's desk: each question with its answer and passages, and nothing that could sway a rating."""

from pathlib import Path
from typing import Any

from hopsmith.decisions import read_marks, save_mark
from hopsmith.records import digest
from hopsmith.reviewing.ratings import Rating, ratings_path
from hopsmith.sets import read_set


class BlindDesk:
    def __init__(self, path: Path, rater: str) -> None:
        self.output, self._rater = ratings_path(path, rater), rater
        # The order hides how the file was put together. All raters get it, so their work overlaps.
        distinct = {question.id: question for question in read_set(path)}
        self._questions = [distinct[name] for name in sorted(distinct, key=digest)]
        self._ratings: dict[str, Rating] = {}

    def __len__(self) -> int:
        return len(self._questions)

    def load(self) -> None:
        self._ratings = read_marks(self.output, Rating)

    def listing(self) -> dict[str, Any]:
        rows = []
        for position, question in enumerate(self._questions):
            rating = self._ratings.get(question.id) or Rating(id=question.id)
            rows.append(
                {
                    "id": position,
                    "question": question.question,
                    "answer": question.answer,
                    "passages": question.hops,
                    "mark": rating.content(),
                }
            )
        return {"name": "Blind rating", "rater": self._rater, "rows": rows}

    def details(self, position: int) -> dict[str, Any]:
        # The chain's own order would show the way to the answer.
        steps = self._questions[position].steps
        passages = sorted((step.passage for step in steps), key=lambda passage: passage.content)
        return {"passages": [{"place": passage.place, "text": passage.text} for passage in passages]}

    def save(self, position: int, mark: dict[str, Any]) -> None:
        question = self._questions[position]
        rating = Rating.model_validate(mark | {"id": question.id})
        if (rating.hops_needed or 0) > question.hops:
            raise ValueError(f"hops_needed: there are only {question.hops} passages")
        save_mark(self.output, rating)
        self._ratings[question.id] = rating
