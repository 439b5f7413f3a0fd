"""Short-answer questions in Moodle XML."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hopsmith.exports.characters import legal
from hopsmith.exports.fields import answers
from hopsmith.exports.markup import escaped, ladder
from hopsmith.records import Question

_NAME_LENGTH = 200


def lines(questions: Sequence[Question]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    yield from (tostring(_element(question), encoding="unicode") + "\n" for question in questions)
    yield "</quiz>\n"


def _element(question: Question) -> Element:
    element = Element("question", type="shortanswer")
    _add(element, "name", _one_line(question.question)[:_NAME_LENGTH])
    _add(element, "questiontext", f"<p>{escaped(question.question)}</p>", format="html")
    _add(element, "generalfeedback", ladder(question), format="html")
    for tag, value in (("defaultgrade", "1"), ("idnumber", legal(question.id)), ("usecase", "0")):
        SubElement(element, tag).text = value
    for answer in answers(question):
        # A bare asterisk would match anything.
        _add(element, "answer", _one_line(answer).replace("*", r"\*"), fraction="100", format="plain_text")
    _add(SubElement(element, "tags"), "tag", f"{question.hops}-hop")
    indent(element)
    return element


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _one_line(text: str) -> str:
    return " ".join(legal(text).split())
