"""Goldens for DeepEval's `add_goldens_from_json_file`."""

from collections.abc import Iterator, Sequence

from hopsmith.exports.fields import json_array, step_details
from hopsmith.records import Question


def lines(questions: Sequence[Question]) -> Iterator[str]:
    return json_array(
        {
            "input": question.question,
            "expected_output": question.answer,
            "context": [step.passage.text for step in question.steps],
            "source_file": question.steps[0].passage.source,
            "additional_metadata": {
                "id": question.id,
                "hops": question.hops,
                "aliases": question.aliases,
                "steps": step_details(question),
            },
        }
        for question in questions
    )
