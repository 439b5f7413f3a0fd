"""The reviewer's desk: all that is known of each question, and a decision on it."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hopsmith.decisions import Decision, decisions_path, read_decisions, save_mark
from hopsmith.records import Verdict
from hopsmith.reviewing.ladders import marked_steps
from hopsmith.rows import located, read_rows
from hopsmith.sets import read_set


class _Check(BaseModel):
    scores: dict[str, float] = {}


class _Judged(BaseModel):
    """What `generate --refused` and `check` add to a row."""

    verdict: Verdict | None = None
    reasons: list[str] = []
    check: _Check = _Check()


class DecidingDesk:
    def __init__(self, path: Path) -> None:
        self._path, self._questions = path, read_set(path)
        self._judged = []
        for place, row in read_rows(path):
            with located(place):
                self._judged.append(_Judged.model_validate(row))
        self._decisions: dict[str, Decision] = {}
        self.output = decisions_path(path)

    def __len__(self) -> int:
        return len(self._questions)

    def load(self) -> None:
        self._decisions = read_decisions(self._path)

    def listing(self) -> dict[str, Any]:
        rows = []
        # A set that `generate` is still writing may have grown between the two readings.
        for question, judged in zip(self._questions, self._judged, strict=False):
            decision = self._decisions.get(question.id) or Decision(id=question.id, state="open")
            rows.append(
                {
                    "id": question.id,
                    "question": question.question,
                    "answer": question.answer,
                    "hops": question.hops,
                    "verdict": judged.verdict or ("refused" if judged.reasons else None),
                    "reasons": judged.reasons,
                    "mark": decision.content(),
                }
            )
        return {"name": self._path.name, "rater": None, "rows": rows}

    def details(self, position: int) -> dict[str, Any]:
        question = self._questions[position]
        scores = self._judged[position].check.scores
        return {"aliases": question.aliases, "scores": scores, "steps": marked_steps(question)}

    def save(self, position: int, mark: dict[str, Any]) -> None:
        question = self._questions[position]
        decision = Decision.model_validate(mark | {"id": question.id})
        if any(text is not None and not text.strip() for text in (decision.question, decision.answer)):
            raise ValueError("the question and the answer must not be empty")
        save_mark(self.output, decision)
        self._decisions[question.id] = decision
