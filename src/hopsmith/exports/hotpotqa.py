"""HotpotQA's distractor setting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hopsmith.exports.distractors import Distractors
from hopsmith.exports.fields import distinct, json_array, origins
from hopsmith.records import Question, Span, Step
from hopsmith.rows import Row
from hopsmith.text.sentences import sentence_spans

PARAGRAPHS = 10


def lines(questions: Sequence[Question], distractors: Distractors) -> Iterator[str]:
    return json_array(_row(question, distractors) for question in questions)


def _row(question: Question, distractors: Distractors) -> Row:
    passages = distractors.context(question, PARAGRAPHS)
    titles = dict(zip(passages, distinct(item.place or "Untitled" for item in passages), strict=True))
    facts = ((titles[step.passage], at) for step in reversed(question.steps) for at in _supporting(step))
    return {
        "_id": question.id,
        "question": question.question,
        "answer": question.answer,
        "type": "bridge",
        "supporting_facts": list(dict.fromkeys(facts)),
        "context": [
            [title, [passage.text[start:end] for start, end in _sentences(passage.text)]]
            for passage, title in titles.items()
        ],
        "passages": origins(passages),
    }


def _sentences(text: str) -> list[Span]:
    """As in HotpotQA, each keeps the space before it, so that together they are the text."""
    return list(pairwise([0, *(end for _, end in sentence_spans(text)[:-1]), len(text)]))


def _supporting(step: Step) -> list[int]:
    sentences = _sentences(step.passage.text)
    found = [
        at
        for at, (start, end) in enumerate(sentences)
        if any(step.passage.text[max(start, begin) : min(end, stop)].strip() for begin, stop in step.evidence)
    ]
    return found or list(range(len(sentences)))
