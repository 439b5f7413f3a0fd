from dataclasses import replace

from hopsmith.reviewing.ladders import marked_steps


def shown(runs):
    texts = (run["text"] if run["term"] is None else f"{run['text']}#{run['term']}" for run in runs)
    return "".join(f"[{text}]" if run["marked"] else text for run, text in zip(runs, texts, strict=True))


def test_new_words_bridges_and_evidence_are_marked(questions):
    steps = marked_steps(questions[3])
    assert [shown(step["rung"]) for step in steps] == [
        "In what year did Anselm Rooke#1 emigrate from Port Ansgar?",
        "In what year did [the founder of ][Fennick Shipyards#2] emigrate from Port Ansgar?",
        "In what year did the founder of [the company that built Skerry Light] emigrate from Port Ansgar?",
    ]
    assert shown(steps[2]["passage"]) == (
        "[Skerry Light is a granite lighthouse built by ][Fennick Shipyards#2][.]"
        " It was automated in 1982. The lighthouse has 212 steps."
    )
    assert [step["parent"] for step in steps] == [None, 0, 1]


def test_a_chain_may_branch(questions):
    first, second, third = questions[3].steps
    steps = replace(first, bridges=("Anselm Rooke", "Fennick Shipyards")), replace(second, bridges=()), third
    assert [step["parent"] for step in marked_steps(replace(questions[3], steps=steps))] == [None, 0, 0]


def test_ranges_that_overlap_or_overrun_lose_no_text(questions):
    step = questions[0].steps[0]
    step = replace(step, passage=replace(step.passage, text="abcdef"), evidence=((-2, 1), (3, 5), (4, 99)))
    [marked] = marked_steps(replace(questions[0], steps=(step,)))
    assert shown(marked["passage"]) == "[a]bc[d][e][f]"
