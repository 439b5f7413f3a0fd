"""MuSiQue's answerable setting. Its steps run towards the answer, the reverse of a ladder's."""

import re
from collections.abc import Iterator, Sequence

from hopsmith.exports.distractors import Distractors
from hopsmith.exports.fields import answers, json_lines, origins
from hopsmith.records import Question, Step
from hopsmith.rows import Row

PARAGRAPHS = 20


def lines(questions: Sequence[Question], distractors: Distractors) -> Iterator[str]:
    return json_lines(_row(question, distractors) for question in questions)


def _row(question: Question, distractors: Distractors) -> Row:
    passages, steps = distractors.context(question, PARAGRAPHS), question.steps
    own = {step.passage for step in steps}
    return {
        "id": question.id,
        "question": question.question,
        "answer": question.answer,
        "answer_aliases": answers(question)[1:],
        "answerable": True,
        "paragraphs": [
            {"idx": idx, "title": item.place, "paragraph_text": item.text, "is_supporting": item in own}
            for idx, item in enumerate(passages)
        ],
        "question_decomposition": [
            {
                "id": len(steps) - at,
                "question": _citing(steps[at].sub_question, _cited(steps, at)),
                "answer": steps[at].sub_answer if at else question.answer,
                "paragraph_support_idx": passages.index(steps[at].passage),
            }
            for at in reversed(range(len(steps)))
        ],
        "passages": origins(passages),
    }


def _cited(steps: Sequence[Step], at: int) -> dict[str, str]:
    """For each later step that a bridge of step `at` reaches, its mark, such as "#1", and that bridge."""
    cited = {}
    for later, step in enumerate(steps[at + 1 :], at + 1):
        listing = (earlier for earlier in range(later) if step.sub_answer in steps[earlier].bridges)
        if max(listing, default=later - 1) == at:
            cited[f"#{len(steps) - later}"] = step.sub_answer
    return cited


def _citing(text: str, cited: dict[str, str]) -> str:
    """The question with marks for its bridges. Its own "#1", as in "a #1 hit", becomes "# 1"."""
    marks = sorted(cited, key=lambda mark: -len(cited[mark]))
    bridges = (rf"(?<![\w#])({re.escape(cited[mark])})(?!\w)" for mark in marks)
    unused = dict.fromkeys(marks)

    def marked(found: re.Match[str]) -> str:
        if found.lastindex is None:
            return "# "
        unused.pop(marks[found.lastindex - 1], None)
        return marks[found.lastindex - 1]

    text = re.sub("|".join([*bridges, r"#(?=\d)"]), marked, text, flags=re.IGNORECASE)
    # Without its mark, a step would fall out of the chain.
    return text + "".join(f" (about {mark})" for mark in unused)
