import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

import hopsmith
from hopsmith.display import score_table
from hopsmith.evaluation.tokens import tokenise

ROWS = [
    {
        "question": "Who designed the Corrow Bridge?",
        "reference": "who designed the corrow bridge ?",
        "hops": 2,
    },
    {
        "question": "Where did Ilse's teacher study?",
        "reference": "Where did the teacher of Ilse learn?",
        "hops": 2,
    },
    {
        "question": "Which film was shot\nin the town?",
        "reference": "Which film was shot in the market town?",
        "hops": 3,
    },
    {"question": "", "reference": "When did it open?", "hops": 3},
]


def direct(scorer, rows, **options):
    references, questions = (
        {at: [tokenise(row[name])] for at, row in enumerate(rows)} for name in ("reference", "question")
    )
    return scorer.compute_score(references, questions, **options)[0]


@pytest.fixture
def no_java(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.mark.skipif(not shutil.which("java"), reason="METEOR needs Java")
def test_scores_equal_those_of_the_scorers_called_directly(tmp_path, write_rows):
    report = hopsmith.evaluate(write_rows(tmp_path / "p.jsonl", ROWS))
    assert list(report) == ["all", "2", "3"]
    meteor = Meteor()
    for group, rows in [("all", ROWS), ("2", ROWS[:2]), ("3", ROWS[2:])]:
        scores = report[group]
        assert scores["n"] == len(rows)
        assert scores["bleu4"] == round(100 * direct(Bleu(), rows, verbose=0)[3], 2)
        assert scores["rouge_l"] == round(100 * direct(Rouge(), rows), 2)
        assert scores["meteor"] == round(100 * direct(meteor, rows), 2)
        assert all(low <= scores[name] <= high for name, (low, high) in scores["intervals"].items())


def test_without_java_only_meteor_is_missing(no_java):
    report = hopsmith.evaluate(
        [hopsmith.Prediction("a", "Who designed the bridge?", "Who designed the bridge?", 2)]
    )
    assert (report["all"]["bleu4"], report["all"]["meteor"], report["all"]["rouge_l"]) == (100, None, 100)
    assert "meteor:missing" in report["all"]["signature"]
    assert "100.00 [100.00, 100.00]  missing" in score_table(report)


def test_intervals_narrow_with_more_examples(tmp_path, write_rows, no_java):
    few, many = (
        hopsmith.evaluate(write_rows(tmp_path / "p.jsonl", ROWS * copies))["all"]["intervals"]["rouge_l"]
        for copies in (4, 64)
    )
    assert (few[1] - few[0]) / (many[1] - many[0]) == pytest.approx(4, rel=0.2)


def test_a_row_without_a_reference_is_named(tmp_path, write_rows):
    with pytest.raises(hopsmith.InputError, match="line 2: reference"):
        hopsmith.evaluate(write_rows(tmp_path / "p.jsonl", [ROWS[0], {"question": "Why?"}]))


def test_tokenise():
    assert tokenise('Who\'s in "Go-Op" (U.S., 1,000)?') == 'who \'s in " go-op " ( u.s. , 1,000 ) ?'


@given(st.lists(st.sampled_from(["it's", "don't", '"A"', "(b),", "U.S.?", "c", "?"])))
def test_tokenised_text_stays_as_it_is(words):
    once = tokenise(" ".join(words))
    assert tokenise(once) == once


def test_selected_sentences_are_scored_against_the_gold_ones(tmp_path, write_rows):
    row = {"question": "Who?", "reference": "Who?", "reference_facts": [["A", 0], ["B", 1]]}
    rows = [row | {"facts": facts} for facts in ([["B", 1], ["A", 0]], [["A", 0], ["A", 1], ["C", 1]])]
    scores = hopsmith.evaluate(write_rows(tmp_path / "rows.jsonl", rows))["all"]
    assert (scores["facts_f1"], scores["facts_em"]) == (70, 50)
