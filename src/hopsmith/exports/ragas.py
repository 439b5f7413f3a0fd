"""A test set for Ragas's `Testset.from_jsonl`."""

from collections.abc import Iterator, Sequence

from hopsmith.exports.fields import json_lines
from hopsmith.records import Question


def lines(questions: Sequence[Question]) -> Iterator[str]:
    return json_lines(
        {
            "id": question.id,
            "user_input": question.question,
            "reference": question.answer,
            "reference_contexts": [step.passage.text for step in question.steps],
            "reference_context_ids": [step.passage.id for step in question.steps],
            "synthesizer_name": f"hopsmith_{question.hops}_hop",
        }
        for question in questions
    )
