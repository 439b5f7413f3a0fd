"""Notes for Anki's text importer."""

from collections.abc import Iterator, Sequence

from hopsmith.exports.markup import escaped, ladder
from hopsmith.records import Question


def lines(questions: Sequence[Question]) -> Iterator[str]:
    # With a GUID, a second import updates a note and keeps its schedule.
    yield "#separator:Tab\n#html:true\n#guid column:3\n#tags column:4\n"
    for question in questions:
        back = f"<p><b>{escaped(question.answer)}</b></p>{ladder(question)}"
        yield f"{escaped(question.question)}\t{back}\t{escaped(question.id)}\thopsmith {question.hops}-hop\n"
