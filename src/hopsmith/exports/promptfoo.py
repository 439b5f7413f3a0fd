"""Tests for promptfoo, which reads strings as Nunjucks templates, or as the names of files to load."""

import json
import re
from collections.abc import Iterator, Sequence

from hopsmith.exports.fields import answers, json_lines, step_details
from hopsmith.records import Question

# The first character of "{{", "{%", "{#" or "#}".
_TAG = re.compile(r"\{(?=[{%#])|#(?=\})")
_LOADED = re.compile(r"\A(?=file://|package:)")


def lines(questions: Sequence[Question]) -> Iterator[str]:
    return json_lines(
        {
            "vars": {
                "question": _literal(question.question),
                "answer": _literal(question.answer),
                # A list would make one test of each passage.
                "context": _literal("\n\n".join(step.passage.text for step in question.steps)),
            },
            "assert": [{"type": "icontains-any", "value": list(map(_literal, answers(question)))}],
            "metadata": {"id": _literal(question.id), "hops": question.hops, "steps": _steps(question)},
        }
        for question in questions
    )


def _literal(text: str) -> str:
    """A template that gives the text. A raw block would not do: "{{name}}" is replaced even there."""
    return _LOADED.sub('{{ "" }}', _TAG.sub(r'{{ "\g<0>" }}', text))


def _steps(question: Question) -> str:
    """JSON in a string, because promptfoo follows "file://" values and "$ref" keys at any depth."""
    return _TAG.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(step_details(question)))
