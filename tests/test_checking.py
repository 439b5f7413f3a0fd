import csv
import json

import pytest

import hopsmith
from hopsmith import InputError, Passage
from hopsmith.datasets.claims import QUESTION_FIELDS, read_claim
from hopsmith.records import Claim
from hopsmith.rows import read_rows

QUESTION, ANSWER = "Where did the designer of Corrow Bridge study?", "Okeley"
TEXTS = ["Corrow Bridge was designed by Ilse Varn.", "Ilse Varn studied at Okeley, near Łódź."]
CLAIM = Claim(QUESTION, ANSWER, tuple(Passage(text=text) for text in TEXTS))
PLAIN = {"question": QUESTION, "answer": ANSWER, "documents": [{"text": text} for text in TEXTS]}
RAGAS = {"user_input": QUESTION, "reference": ANSWER, "reference_contexts": TEXTS}
LAYOUTS = {
    "plain": PLAIN,
    "ours": {"question": QUESTION, "answer": ANSWER, "steps": [{"passage": {"text": t}} for t in TEXTS]},
    "ragas": RAGAS | {"reference_contexts": [f"<{at}-hop>\n\n{text}" for at, text in enumerate(TEXTS, 1)]},
    "early ragas": {"Question": QUESTION, "answer": "Tarn", "ground_truth": ANSWER, "contexts": TEXTS},
    "deepeval": {"input": QUESTION, "expected_output": ANSWER, "context": TEXTS, "retrieval_context": None},
    "deepeval, joined": {"input": QUESTION, "expected_output": ANSWER, "context": "|".join(TEXTS)},
    "hotpotqa": {
        "question": QUESTION,
        "answer": ANSWER,
        "context": [["a", TEXTS[:1]], ["b", TEXTS[1:]], ["c", ["Rum is dark."]]],
        "supporting_facts": [["a", 0], ["b", 0]],
    },
    "musique": {
        "question": QUESTION,
        "answer": ANSWER,
        "paragraphs": [
            {"idx": at, "title": "", "paragraph_text": text, "is_supporting": at < 2}
            for at, text in enumerate([*TEXTS, "Rum is dark."])
        ],
    },
}
CASES = [
    ({}, "pass", None),
    ({"question": "Where did Ilse Varn study?"}, "fail", "one passage answers it"),
    (
        {"question": "Where did Ilse Varn, who designed Corrow Bridge, study?"},
        "fail",
        "one passage answers it",
    ),
    ({"documents": [" ".join(TEXTS)], "answer": "long " * 30}, "fail", "has only one passage"),
    ({"documents": [*TEXTS, "Rum is dark."]}, "fail", "a passage is not needed"),
    ({"answer": "Ilse Varn"}, "fail", "its passages give another answer"),
    ({"answer": "Tarn College"}, "fail", "its passages do not give its answer"),
    (
        {"question": QUESTION.replace("study", "die")},
        "fail",
        "assumes something that its passages do not state",
    ),
    ({"question": "Near what is Okeley, Okeley being a school?"}, "fail", "names the answer"),
    ({"question": "According to the context, where did she study?"}, "fail", "does not stand alone"),
    ({"answer": "long " * 30}, "unknown", "the answer is free text of over 15 words"),
    ({"answer": "Yes"}, "unknown", "the answer is yes or no"),
    (
        {"question": "Which is older, Okeley or Tarn?"},
        "unknown",
        "the question compares things that it names",
    ),
    ({"answer": None, "documents": []}, "unknown", "the row has no answer or passages"),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_claim(layout):
    claim, _ = read_claim(LAYOUTS[layout])
    assert (claim.question, claim.answer, [item.text for item in claim.passages]) == (QUESTION, ANSWER, TEXTS)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("above", [[], [["Questions, May"], []]])
def test_a_table_as_people_save_it_gives_the_same_claim(tmp_path, separator, above):
    path = tmp_path / "set.CSV"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        header = [f"{name.upper()} " for name in RAGAS]
        csv.writer(file, delimiter=separator).writerows([*above, header, [], RAGAS.values(), ["", "", ""]])
    assert [read_claim(row)[0] for _, row in read_rows(path, header=QUESTION_FIELDS)] == [CLAIM]


@pytest.mark.parametrize(("change", "verdict", "reason"), CASES)
def test_verdicts(tmp_path, write_rows, change, verdict, reason):
    [result] = hopsmith.check(write_rows(tmp_path / "set.jsonl", [PLAIN | change]))
    assert (result.verdict, result.reasons) == (verdict, (reason,) if reason else ())


def test_look_alikes_come_from_the_corpus_or_else_the_other_rows(tmp_path, write_rows):
    whole = "The designer of Corrow Bridge studied at Okeley."
    path = write_rows(tmp_path / "set.jsonl", [PLAIN, PLAIN | {"documents": [whole]}])
    assert hopsmith.check(path)[0].enough == (Passage(text=whole),)
    assert hopsmith.check(path, corpus=[Passage(text="Rum is dark.")])[0].verdict == "pass"


def test_rows_come_back_whole_and_in_order(cli, tmp_path, write_rows):
    rows = [RAGAS | {"Team": {"Name": "ops"}}, RAGAS | {"reference": "No"}]
    result = cli("check", write_rows(tmp_path / "set.jsonl", rows), "-o", tmp_path / "out.jsonl")
    written = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert all(row.items() <= out.items() for row, out in zip(rows, written, strict=True))
    assert [row["verdict"] for row in written] == ["pass", "unknown"]
    assert (result.returncode, result.stdout) == (0, "")
    assert "Passed: 1 of 2." in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"prompt": "Who?"}', "line 1: a row needs its question"),
        ("a.jsonl", b'{"input": "Who?", "context": [{"body": "x"}]}', "line 1: context.0.text"),
        ("a.jsonl", b"\n", "holds no questions"),
        ("a.csv", b"prompt,reply\nWho?,Ilse", "needs a header"),
        ("a.csv", b"input,context\nWho?,['Ilse", "line 2: context: .*its list of passages is broken"),
        ("a.csv", b"input,context\nWho, then?,Ilse", "line 2: has more cells"),
        ("a.csv", "input,context\nWho?,Zoë".encode("cp1252"), "Save it as CSV UTF-8"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        hopsmith.check(tmp_path / name)
