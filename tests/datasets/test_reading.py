import gzip
import json
import tracemalloc

import pyarrow
import pyarrow.parquet
import pytest

from hopsmith import InputError, Passage
from hopsmith.datasets.reading import read_examples
from hopsmith.records import Rung

QUESTION = {"question": "Where did the designer of Corrow study?", "answer": "Okeley"}
CONTEXT = [
    ["Rum", ["Rum is dark."]],
    ["Corrow", ["Corrow is a bridge.", " Ilse designed it."]],
    ["Ilse", ["Ilse studied at Okeley."]],
]
GOLD = (
    Passage(title="Corrow", text="Corrow is a bridge. Ilse designed it."),
    Passage(title="Ilse", text="Ilse studied at Okeley."),
)
HOTPOT = {
    "_id": "q",
    **QUESTION,
    "context": CONTEXT,
    "supporting_facts": [["Ilse", 0], ["Corrow", 1], ["Corrow", 902]],
}
HUB_HOTPOT = {
    "id": "q",
    **QUESTION,
    "context": {"sentences": [row[1] for row in CONTEXT], "title": [row[0] for row in CONTEXT]},
    "supporting_facts": {"title": ["Ilse", "Corrow"], "sent_id": [0, 1]},
}
TWO_WIKI = HOTPOT | {"type": "compositional", "evidences": [["Corrow", "designer", "Ilse"]]}
HUB_TWO_WIKI = {
    name: value if isinstance(value, str) else json.dumps(value) for name, value in TWO_WIKI.items()
}
MUSIQUE = {
    "id": "q",
    **QUESTION,
    "paragraphs": [
        {"idx": idx, "title": title, "paragraph_text": "".join(sentences), "is_supporting": title != "Rum"}
        for idx, (title, sentences) in zip([0, 7, 4], CONTEXT, strict=True)
    ],
    "question_decomposition": [
        {"id": 1, "question": "Corrow >> designer", "answer": "Ilse", "paragraph_support_idx": 7},
        {"id": 2, "question": "Where did #1 study?", "answer": "Okeley", "paragraph_support_idx": 4},
    ],
}
PLAIN = {
    "id": "q",
    **QUESTION,
    "documents": [{"title": passage.title, "text": passage.text} for passage in GOLD],
}


def save(path, rows):
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
        return path
    text = "\n".join(map(json.dumps, rows)) if ".jsonl" in path.name else json.dumps(rows, indent=1)
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path


@pytest.mark.parametrize(
    ("row", "name"),
    [
        (row, name)
        for row in (HOTPOT, TWO_WIKI, MUSIQUE, PLAIN)
        for name in ("a.json", "a.jsonl", "a.json.gz", "a.jsonl.gz")
    ]
    + [(row, "a.parquet") for row in (HUB_HOTPOT, HUB_TWO_WIKI, MUSIQUE, PLAIN)],
)
def test_every_layout_gives_the_same_example(tmp_path, row, name):
    first, second = read_examples(save(tmp_path / name, [row, row]))
    assert first == second
    assert (first.id, first.question, first.answer, first.passages) == ("q", *QUESTION.values(), GOLD)


def test_contexts(tmp_path):
    [example] = read_examples(save(tmp_path / "a.json", [HOTPOT]))
    assert [passage.text for passage in example.context("facts")] == [
        "Ilse designed it.",
        "Ilse studied at Okeley.",
    ]
    assert example.context("all") == (*GOLD, Passage(title="Rum", text="Rum is dark."))


def test_musique_gives_its_order_and_its_one_hop_questions(tmp_path):
    [example] = read_examples(save(tmp_path / "a.jsonl", [MUSIQUE, MUSIQUE | {"answerable": False}]))
    assert example.ladder == (Rung(1), Rung(0, "Ilse", parent=0))
    assert [(part.question, part.passages) for part in example.parts] == [("Where did Ilse study?", GOLD[1:])]


def test_squad_as_published_and_as_on_the_hub(tmp_path):
    asked = {"id": "s", "question": "Where?", "answers": [{"text": "Okeley", "answer_start": 3}]}
    paragraph = {"context": "At Okeley.", "qas": [asked, asked | {"answers": [], "is_impossible": True}]}
    published = save(
        tmp_path / "a.json", {"version": "2", "data": [{"title": "Ilse_Varn", "paragraphs": [paragraph]}]}
    )
    row = asked | {
        "title": "Ilse_Varn",
        "context": "At Okeley.",
        "answers": {"text": ["Okeley"], "answer_start": [3]},
    }
    [example] = read_examples(published)
    assert [example] == list(read_examples(save(tmp_path / "a.parquet", [row])))
    assert (example.answer, example.passages) == ("Okeley", (Passage(title="Ilse Varn", text="At Okeley."),))


def test_plain_rows_as_people_save_them(tmp_path):
    row = json.dumps(
        {"Question": "When?", "ANSWER ": 1974, "Documents": [{"Title": None, "Text": "In 1974."}]}
    )
    for name in ("A.JSONL", "lines.json"):
        (tmp_path / name).write_bytes(f"\ufeff{row}\r\n\r\n{row}\r\n".encode())
        found = [(example.id, example.answer, example.passages) for example in read_examples(tmp_path / name)]
        assert found == [(number, "1974", (Passage(text="In 1974."),)) for number in ("1", "2")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", f"{json.dumps(PLAIN)}\n\n{{oops", "line 3: not valid JSON"),
        ("a.json", f"[{json.dumps(PLAIN)}, {{oops", "row 2: not valid JSON"),
        ("a.json", json.dumps([PLAIN, PLAIN | {"answer": " "}]), "row 2: answer"),
        ("a.jsonl", json.dumps(PLAIN | {"documents": [{}]}), "line 1: documents.0.text"),
        ("a.jsonl", json.dumps(HOTPOT | {"context": []}), "line 1: none of the titles"),
        ("a.jsonl", json.dumps(PLAIN | {"ladder": [{"document": 5}]}), "line 1: a rung's document"),
        ("a.jsonl", '{"name": 1}', "line 1: not a row of HotpotQA"),
        ("a.jsonl", "3", "line 1: expected an object"),
        ("a.jsonl", "", "no examples"),
        ("a.json.gz", "not gzip", "cannot be read"),
        ("a.parquet", "not parquet", "cannot be read"),
    ],
)
def test_a_bad_row_is_reported_by_file_and_position(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        list(read_examples(tmp_path / name))


def test_a_large_array_is_streamed(tmp_path):
    path = save(tmp_path / "a.json", [HOTPOT | {"question": "why " * 2000}] * 2000)
    tracemalloc.start()
    count = sum(1 for _ in read_examples(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 10
