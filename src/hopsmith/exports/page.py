"""One HTML page, which has no script and loads nothing."""

from collections.abc import Iterator, Sequence

from hopsmith.exports.fields import answers, metadata_text
from hopsmith.exports.markup import escaped, ladder
from hopsmith.records import Question, Step

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Questions</title>
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
article { border-top: 1px solid #8886; padding: 0.75rem 0; }
h2 { font-size: 1.05rem; margin: 0; }
p { margin: 0.4rem 0; }
summary { cursor: pointer; }
summary, small { opacity: 0.75; }
blockquote { margin: 0; padding-left: 0.75rem; border-left: 3px solid #8886; }
mark { background: #fc05; color: inherit; }
</style>
</head>
<body>
<h1>Questions</h1>
"""


def lines(questions: Sequence[Question]) -> Iterator[str]:
    yield _HEAD
    for number, question in enumerate(questions, 1):
        answer, *aliases = map(escaped, answers(question))
        others = f" (also {'; '.join(aliases)})" if aliases else ""
        yield (
            f'<article id="q{number}"><h2>{number}. {escaped(question.question)}</h2>'
            f"<details><summary>Answer and evidence</summary><p><b>{answer}</b>{others}</p>"
            f"{ladder(question, _passage)}<small>Question {escaped(question.id)}</small>"
            "</details></article>\n"
        )
    yield "</body>\n</html>\n"


def _passage(step: Step) -> str:
    """The whole passage, with its evidence marked."""
    passage, parts, done = step.passage, [], 0
    for start, end in sorted(step.evidence):
        start, end = max(start, done), max(end, done)
        parts += [escaped(passage.text[done:start]), f"<mark>{escaped(passage.text[start:end])}</mark>"]
        done = end
    title = f"<p><i>{escaped(passage.place)}</i></p>" if passage.place else ""
    details = f"<p><small>{escaped(metadata_text(passage))}</small></p>" if passage.metadata else ""
    return f"{title}<p>{''.join(parts)}{escaped(passage.text[done:])}</p>{details}"
