from dataclasses import replace

import pytest

import hopsmith
from hopsmith.output import write_rows as write_questions


def test_alpha_is_that_of_krippendorffs_worked_example(set_path, questions, write_rows):
    """Four observers, twelve units and missing values, whose interval alpha is 0.849."""
    write_questions(set_path, [replace(questions[0], id=str(unit)) for unit in range(12)])
    table = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}
    for rater, values in table.items():
        rows = [{"id": str(unit), "fluency": int(value)} for unit, value in enumerate(values) if value != "."]
        write_rows(set_path.with_name(f"set.jsonl.{rater}.ratings"), rows)
    overall, two_hops = hopsmith.review(set_path, agreement=True)
    assert (overall.rating, overall.rated, overall.shared) == ("fluency", 12, 11)
    assert overall.alpha == pytest.approx(0.849, abs=5e-4)
    assert overall.same == pytest.approx(43 / 55)
    assert two_hops == replace(overall, hops=2)


def test_the_table_counts_each_raters_latest_ratings_of_this_set(set_path, write_rows, cli):
    def rate(name, *rows):
        fields = "id", "fluency", "hops_needed", "answer_matches"
        write_rows(set_path.with_name(name), [dict(zip(fields, row, strict=False)) for row in rows])

    rate("set.jsonl.ann.ratings", ("q1", 1), ("q1", 5, 2, True), ("q2", 3, 2, False), ("q4", 4), ("gone", 1))
    rate("set.jsonl.bo.ratings", ("q1", 5, 2, True), ("q2", 3, 2, True))
    rate("set.jsonl.old.bo.ratings", ("q1", 1, 1, False))
    result = cli("review", set_path, "--agreement")
    assert result.stdout.splitlines() == [
        "hops  rating          rated  mean   shared  same    alpha",
        "all   fluency         3      4.00   2       100.0%  1.000",
        "all   hops_needed     2      2.00   2       100.0%  -",
        "all   answer_matches  2      75.0%  2       50.0%   0.000",
        "2     fluency         2      4.00   2       100.0%  1.000",
        "2     hops_needed     2      2.00   2       100.0%  -",
        "2     answer_matches  2      75.0%  2       50.0%   0.000",
        "3     fluency         1      4.00   0       -       -",
    ]
    assert "set.jsonl: 1.\nRaters: ann, bo.\n" in result.stderr
