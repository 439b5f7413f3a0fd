"""Users' text and ladders as HTML."""

import re
from collections.abc import Callable

from hopsmith.display import location
from hopsmith.exports.characters import legal
from hopsmith.records import Question, Step

# Besides HTML's own: Anki's tabs, comment lines, [sound:…] and {{c1::…}}; Moodle's _____ and @@PLUGINFILE@@.
_REFERENCES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "<br>"}
    | {character: f"&#{ord(character)};" for character in "\t#[{_@"}
)
# MathJax reads the page after references are resolved, but no delimiter of its own across elements.
_MATH = re.compile(r"\\(?=[()\]]|&#91;|begin)|\$(?=\$)")


def escaped(text: str) -> str:
    """One line of HTML that shows the text as it is."""
    return _MATH.sub(r"<span>\g<0></span>", legal(text).translate(_REFERENCES))


def ladder(question: Question, shown: Callable[[Step], str] = lambda step: escaped(step.quote)) -> str:
    """Each rung with its evidence and where that is found."""
    rungs = (
        f"<li><p>{escaped(step.question)}</p><blockquote>{shown(step)}</blockquote>"
        f"<p><small>{escaped(location(step.passage))} "
        f"(passage {escaped(str(step.passage.id))})</small></p></li>"
        for step in question.steps
    )
    return f"<ol>{''.join(rungs)}</ol>"
