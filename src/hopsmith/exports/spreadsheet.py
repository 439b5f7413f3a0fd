"""A CSV file that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence

from hopsmith.display import location
from hopsmith.exports.characters import legal
from hopsmith.exports.fields import answers, metadata_text
from hopsmith.records import Question, Step

# Excel's limit, in UTF-16 code units. It would spill the rest of a cell into the next row.
_CELL = 32_767
_STEP_COLUMNS: dict[str, Callable[[Step], object]] = {
    "question": lambda step: step.question,
    "evidence": lambda step: step.quote,
    "source": lambda step: location(step.passage),
    "passage_id": lambda step: step.passage.id,
    "title": lambda step: step.passage.place,
    "text": lambda step: step.passage.text,
    "metadata": lambda step: metadata_text(step.passage) if step.passage.metadata else "",
}


def lines(questions: Sequence[Question]) -> Iterator[str]:
    most = max(question.hops for question in questions)
    header = ["id", "question", "answer", "aliases", "hops"]
    header += [f"step_{number}_{name}" for number in range(1, most + 1) for name in _STEP_COLUMNS]
    # Excel reads UTF-8 only after a byte order mark.
    yield "\ufeff" + ",".join(header) + "\r\n"
    for question in questions:
        aliases = "\n".join(answers(question)[1:])
        cells: list[object] = [question.id, question.question, question.answer, aliases, question.hops]
        cells += [value(step) for step in question.steps for value in _STEP_COLUMNS.values()]
        yield _line(cells + [""] * (len(header) - len(cells)))


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_cell(str(cell)) for cell in cells)
    return line.getvalue()


def _cell(text: str) -> str:
    text = legal(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * _CELL else units[: 2 * _CELL - 2].decode("utf-16-le", "ignore") + "…"
