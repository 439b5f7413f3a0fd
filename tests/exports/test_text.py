"""Users' text stays text in every format."""

import csv
import json
import re
from datetime import date
from xml.etree import ElementTree

import jinja2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from hopsmith import Passage, Question, Step, export
from hopsmith.datasets.reading import read_examples
from hopsmith.exports.characters import legal
from hopsmith.exports.fields import distinct

PIECES = [
    *("=1+1", "+", "-", "@", " ", "\t", "\r", "\n", '"', "'", ",", ";", "|", "*", "\\", "#", "#1", "{", "}"),
    *("{{", "}}", "{{answer}}", "{%", "{% endraw %}", "{#", "#}", "file://x", "package:x", "&amp;", "]]>"),
    *("<script>x</script>", "<img src=x>", "</b>", "[sound:x]", "_____", "\\(x\\)", "$$", "\x00", "\x1b"),
    *("\ufffe", "\u2028", "é", "😀", "Petrel. ", "A ship"),
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)
TAGS = {"html", "head", "body", "p", "b", "i", "ol", "li", "blockquote", "small", "span", "br"}


def holding(text):
    """A question with the text in every field."""
    metadata = {"$ref": text, "when": date(2020, 1, 2), "size": float("nan")}
    steps = tuple(
        Step(text, (text,), passage, ((0, len(text)),), text, text)
        for body in (text, f"{text} more")
        for passage in [Passage(id=body, source=text, title=text, text=body, metadata=metadata)]
    )
    return Question(text, text, steps, "e2eqr")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")

    def write(text, to):
        question = holding(text)
        export(question, folder / to, to=to, corpus=[step.passage for step in question.steps])
        return folder / to

    return write


def shown(markup, tags=TAGS):
    page = LexborHTMLParser(markup.replace("<br>", "&#10;"))
    assert {node.tag for node in page.css("*")} <= tags
    assert not re.search(r"\[sound:|_____|\\\(|\$\$|\{\{", markup)
    return page


@pytest.mark.parametrize(
    ("text", "expected"),
    [("a\r\nb\x0cc\td", "a\nb\nc\td"), ("é\x00\x1b\ud800\uffff😀", "é" + "\ufffd" * 4 + "😀")],
)
def test_only_what_a_file_cannot_hold_is_replaced(text, expected):
    assert legal(text) == expected


@given(st.lists(st.sampled_from(["a", "a (2)", "a (3)", "a (2) (2)", "b"])))
def test_distinct_names_keep_each_first_use(names):
    result = distinct(names)
    assert len(set(result)) == len(names)
    assert all(result[names.index(name)] == name for name in names)


@given(hostile)
def test_json_formats_keep_the_text(written, load, text):
    [row] = load(written(text, "ragas"))
    assert [row["user_input"], row["reference_contexts"][0], row["reference_context_ids"][0]] == [text] * 3
    [row] = load(written(text, "deepeval"))
    assert row["context"] == [text, f"{text} more"]
    assert row["additional_metadata"]["steps"][0]["metadata"] == {
        "$ref": text,
        "when": "2020-01-02",
        "size": None,
    }
    [row] = load(written(text, "hotpotqa"))
    assert {"".join(sentences) for sentences in dict(row["context"]).values()} == {text, f"{text} more"}
    [read] = read_examples(written(text, "musique"))
    assert [read.passages[rung.document].text for rung in read.ladder] == [text, f"{text} more"]


@given(hostile)
def test_beir_judges_the_ids_that_it_lists(written, load, text):
    folder = written(text, "beir")
    corpus = {row["_id"]: row["text"] for row in load(folder / "corpus.jsonl")}
    queries = {row["_id"]: row["text"] for row in load(folder / "queries.jsonl")}
    with (folder / "qrels/test.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    assert [(queries[query], corpus[name]) for query, name, _ in rows] == [
        (text, text),
        (text, f"{text} more"),
    ]


@given(hostile.filter(lambda text: "\r" not in text))  # Jinja, unlike Nunjucks, rewrites line ends
@example("file://{{answer}}")
def test_promptfoo_templates_give_the_text(written, load, text):
    [row] = load(written(text, "promptfoo"))
    [check] = row["assert"]
    templates = [*row["vars"].values(), *check["value"]]
    rendered = [jinja2.Template(value, keep_trailing_newline=True).render() for value in templates]
    assert rendered == [text, text, f"{text}\n\n{text} more", text]
    for value in (*templates, row["metadata"]["id"], row["metadata"]["steps"]):
        assert not re.search(r"\Afile://|\Apackage:|\{\{\s*\w|\{%|\{#|#\}", value)
    assert json.loads(row["metadata"]["steps"])[0]["metadata"]["$ref"] == text


@given(hostile)
@example(" =1+1")
def test_no_cell_is_a_formula(written, text):
    path = written(text, "csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfid,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert not any(re.match(r"\s*[=+@-]", cell) for cell in row.values())
    for name in ("question", "answer", "step_1_text", "step_1_passage_id"):
        assert row[name] == "'" * bool(re.match(r"\s*[=+@-]", legal(text))) + legal(text)


def test_a_cell_fits_excel(written):
    with written("😀" * 20_000, "csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["answer"] == "😀" * 16_383 + "…"


def test_a_csv_row_has_every_step(saved, tmp_path):
    export(saved, tmp_path / "out", to="csv")
    with (tmp_path / "out").open(encoding="utf-8-sig", newline="") as file:
        two, three = csv.DictReader(file)
    assert (two["answer"], two["aliases"], two["step_3_text"]) == ("École Okeley", "the Poly", "")
    assert (three["step_3_evidence"], three["step_3_source"], three["step_3_metadata"]) == (
        "Its landmark is Corrow Bridge.",
        "file:///town.md:3",
        '{"shelf": "town"}',
    )


@given(hostile)
@example("a*\\*")
def test_moodle_shows_the_text_and_has_no_wildcard(written, text):
    [question] = ElementTree.parse(written(text, "moodle")).getroot()
    assert shown(question.findtext("questiontext/text")).css_first("p").text() == legal(text)
    assert len(shown(question.findtext("generalfeedback/text")).css("li")) == 2
    answer = question.findtext("answer/text")
    assert not re.search(r"(?<!\\)\*", answer)
    assert answer.replace("\\*", "*").split() == legal(text).split()


def test_moodle_accepts_aliases_and_explains_with_the_ladder(saved, questions, tmp_path):
    export(saved, tmp_path / "out", to="moodle")
    _, question = ElementTree.parse(tmp_path / "out").getroot()
    assert (question.get("type"), question.findtext("idnumber")) == ("shortanswer", "three")
    accepted = [(answer.findtext("text"), answer.get("fraction")) for answer in question.iter("answer")]
    assert accepted == [("École Okeley", "100"), ("the Poly", "100")]
    rungs = shown(question.findtext("generalfeedback/text")).css("li > p:first-child")
    assert [rung.text() for rung in rungs] == [step.question for step in questions[1].steps]


@given(hostile)
def test_an_anki_note_is_one_line_of_four_fields(written, text):
    *header, note = written(text, "anki").read_text(encoding="utf-8").splitlines()
    assert header[:2] == ["#separator:Tab", "#html:true"]
    assert len(header) == 4
    assert not note.startswith("#")
    [[front, back, _, tags]] = csv.reader([note], delimiter="\t")
    assert shown(f"<p>{front}").css_first("p").text() == shown(back).css_first("b").text() == legal(text)
    assert tags == "hopsmith 2-hop"


@given(hostile)
def test_the_page_shows_the_text_and_loads_nothing(written, text):
    tags = TAGS | {"meta", "title", "style", "h1", "h2", "article", "details", "summary", "mark"}
    page = shown(written(text, "html").read_text(encoding="utf-8"), tags)
    assert not page.css("[src], [href]")
    assert page.css_first("h2").text() == f"1. {legal(text)}"
    assert [node.text() for node in page.css("mark")] == [legal(text)] * 2
