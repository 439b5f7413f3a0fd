import pytest

import hopsmith
from hopsmith.journal import Journal, Origin, content_digest
from hopsmith.records import Question, Step


@pytest.fixture(scope="session")
def passages(demo):
    return {passage.title: passage for passage in hopsmith.read_collection(demo)}


@pytest.fixture(scope="session")
def questions(passages):
    def step(title, evidence, sub_question, answer, bridge=None):
        start = passages[title].text.index(evidence)
        bridges = (bridge,) if bridge else ()
        return Step("", bridges, passages[title], ((start, start + len(evidence)),), sub_question, answer)

    study = step(
        "Ilse Varnhagen",
        "Ilse Varnhagen is a civil engineer who was born in Tarnmouth. She studied at the Okeley Institute.",
        "Where did Ilse Varnhagen study?",
        "Okeley Institute",
        "Ilse Varnhagen",
    )
    design = step(
        "Corrow Bridge",
        "Corrow Bridge is a suspension bridge designed by Ilse Varnhagen.",
        "Who or what is the designer of Corrow Bridge?",
        "Ilse Varnhagen",
    )
    emigration = step(
        "Anselm Rooke",
        "Anselm Rooke was a shipbuilder who emigrated from Port Ansgar in 1871.",
        "In what year did Anselm Rooke emigrate?",
        "1871",
        "Anselm Rooke",
    )
    founding = step(
        "Fennick Shipyards",
        "Fennick Shipyards is an engineering company founded by Anselm Rooke.",
        "Who or what is the founder of Fennick Shipyards?",
        "Anselm Rooke",
        "Fennick Shipyards",
    )
    building = step(
        "Skerry Light",
        "Skerry Light is a granite lighthouse built by Fennick Shipyards.",
        "Who or what is the company that built the Skerry Light?",
        "Fennick Shipyards",
    )
    return [
        Question("qa", "Okeley Institute", (study, design), "e2eqr", ("OI",)).reworded(
            "Where did the engineer who designed Corrow Bridge study?"
        ),
        Question("qb", "1871", (emigration, founding, building), "e2eqr").reworded(
            "In what year did the founder of the builder of Skerry Light leave?"
        ),
    ]


@pytest.fixture(scope="session")
def save():
    def write(path, questions, documents):
        settings = {"documents": content_digest(hopsmith.read_collection(documents))}
        list(Journal(path, Origin(settings=settings, paths=[documents]), overwrite=False).saving(questions))
        return path

    return write


@pytest.fixture
def saved(tmp_path, save, questions, demo):
    return save(tmp_path / "set.jsonl", questions, demo)
