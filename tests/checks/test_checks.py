import pytest

from hopsmith import Passage
from hopsmith.checks import first_fault
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.records import Candidate, Hop

STUDIED = Passage(title="Ilse Varn", text="She studied engineering at Okeley.")
DESIGNED = Passage(text="Corrow Bridge was designed by Ilse Varn.")
FIRST = "Where did Ilse Varn study engineering?"
UNSTATED = "is garbled, or assumes something that its passages do not state"
GOOD = "Where did the designer of Corrow Bridge study engineering?"


def trial(ladder, *others, studied=STUDIED):
    chain = (
        Hop((studied,), "Okeley", "Okeley", ("Ilse Varn",), aliases=("OIT",)),
        Hop((DESIGNED,), "Ilse Varn", "Ilse Varn"),
    )
    evidence = tuple(((0, len(passage.text)),) for passage in (studied, DESIGNED))
    return Trial(Candidate(chain, evidence), ladder, Index([studied, DESIGNED, *others]))


def reason(tried):
    return (first_fault(tried) or [None])[0]


@pytest.mark.parametrize(
    ("ladder", "fault"),
    [
        ((FIRST, GOOD), None),
        (("Did Ilse Varn study at OKELEY?", GOOD), "names the answer"),
        (("Where in OIT did Ilse Varn study?", GOOD), "names the answer"),
        ((FIRST, "Where did Ilse Varn, designer of Corrow Bridge, study engineering?"), "names a bridge"),
        ((FIRST, "Where did Varn, designer of Corrow Bridge, study engineering?"), "names a bridge"),
        ((FIRST, "Where did the Okeleyan designer of Corrow Bridge study engineering?"), "names the answer"),
        ((FIRST, GOOD[:-1]), "not a question"),
        ((FIRST, "Where did the designer of this bridge study engineering?"), "does not stand alone"),
        (
            (FIRST, "Where did the Corrow Bridge designer of the Corrow Bridge study engineering?"),
            "repeats itself",
        ),
        (
            ("What did Ilse Varn study?", "What did the designer of Corrow Bridge study?"),
            "does not single out its answer",
        ),
        (
            (FIRST, "Where did the person who demolished Corrow Bridge study engineering?"),
            UNSTATED,
        ),
        (
            (FIRST.replace("study", "teach"), GOOD.replace("study", "teach")),
            UNSTATED,
        ),
        ((FIRST, "Where did the designer of the bridge from Corrow to Corrow study?"), "repeats itself"),
        ((FIRST, FIRST), "names a bridge"),
        ((GOOD, GOOD), "a rung does not name its bridge"),
        (("Where did the woman study engineering?", GOOD), "a rung does not name its bridge"),
        ((FIRST, "Who designed Corrow Bridge?"), "a rewrite loses the question"),
        ((FIRST, "Where did the designer study engineering?"), "a rewrite describes too little"),
        (
            (FIRST, "Where did the designer of Corrow Bridge study engineering in 1950?"),
            "invents a name or number",
        ),
    ],
)
def test_faults(ladder, fault):
    assert reason(trial(ladder)) == fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Piet Rooke studied engineering at Tarn College.", None),
        ("Ilse Varn studied engineering at Okeley for years.", None),
        ("Ilse Varn studied engineering at Tarn College.", "another passage gives another answer"),
        ("Piet Rooke was the designer of Corrow Bridge.", "a description fits another thing too"),
        ("The designer of Corrow Bridge studied engineering at Okeley.", "one passage answers it"),
    ],
)
def test_the_rest_of_the_collection_counts(text, fault):
    assert reason(trial((FIRST, GOOD), Passage(text=text))) == fault


def test_a_rare_name_beside_the_bridge_is_a_way_round_it():
    studied = Passage(title="Ilse Varn", text="She studied engineering under Piet Rooke at Okeley.")
    ladder = [question.replace("?", " under Piet Rooke?") for question in (FIRST, GOOD)]
    assert reason(trial(ladder, studied=studied)) == "a name besides the bridge finds the passage"


def test_a_fault_names_its_step():
    assert first_fault(trial((FIRST, GOOD[:-1]))) == ("not a question", 1)


def test_the_rest_of_the_answers_passage_counts():
    whole = Passage(title=STUDIED.title, text=f"{STUDIED.text} She later designed Corrow Bridge.")
    assert reason(trial((FIRST, GOOD), studied=whole)) == "a description finds the passage before"


def test_a_ladder_gives_its_one_hop_questions_and_scores():
    passed = trial((FIRST, GOOD))
    assert first_fault(passed) is None
    assert passed.sub_questions == [FIRST, "Who or what is the designer of Corrow Bridge?"]
    assert [set(scores) for scores in passed.scores] == [
        {"support", "rival"},
        {"support", "rival", "shortcut"},
    ]
