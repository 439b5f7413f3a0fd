import http.client
import json
from urllib.parse import urlsplit

import pytest

from hopsmith.output import write_rows
from hopsmith.records import Passage, Question, Step

# An answer, a first question with a gap, and for each step its file, its sentence of evidence, and the
# words for the gap. A name in braces is the bridge to the next step.
LADDERS = [
    (
        "Okeley Institute",
        "Where did _ study?",
        ("people/ilse-varnhagen", 1, "{Ilse Varnhagen}"),
        ("places/corrow-bridge", 0, "the designer of Corrow Bridge"),
    ),
    (
        "Dunmarrow",
        "Where did _ grow up?",
        ("people/zofia-lecka", 0, "{Zofia Łęcka}"),
        ("works/winter-cargo", 3, "the composer who scored Winter Cargo"),
    ),
    (
        "650",
        "How many people does _ employ?",
        ("business/fennick-shipyards", 1, "{Fennick Shipyards}"),
        ("places/skerry-light", 0, "the granite company"),
    ),
    (
        "1871",
        "In what year did _ emigrate from Port Ansgar?",
        ("people/anselm-rooke", 0, "{Anselm Rooke}"),
        ("business/fennick-shipyards", 0, "the founder of {Fennick Shipyards}"),
        ("places/skerry-light", 0, "the founder of the company that built Skerry Light"),
    ),
    (
        "Sedgewick Bay",
        "Where does _ live?",
        ("people/tobias-quill", 1, "{Tobias Quill}"),
        ("works/the-salt-ledger", 0, "the author of {The Salt Ledger}"),
        ("works/winter-cargo", 1, "the author of the novel behind {Winter Cargo}"),
        ("works/tideline", 0, "the author of the novel behind the film whose making Tideline shows"),
    ),
    (
        "Greyling Pictures",
        "Which company did _ found in 1989?",
        ("people/odile-brask", 1, "{Odile Brask}"),
        ("works/winter-cargo", 0, "the director of Winter Cargo"),
    ),
    (
        "840 metres",
        "How long is _?",
        ("places/corrow-bridge", 2, "{Corrow Bridge}"),
        ("places/ambersley", 0, "the bridge by which Ambersley is reached"),
    ),
    (
        "1982",
        "When was _ automated?",
        ("places/skerry-light", 1, "{Skerry Light}"),
        ("business/keepers-rum", 0, "the lighthouse that Keeper's Reserve is named after"),
    ),
]


def build_questions(folder):
    questions = []
    for number, (answer, frame, *rungs) in enumerate(LADDERS, 1):
        steps, target = [], answer
        for at, (name, sentence, words) in enumerate(rungs):
            heading, _, text = (folder / f"{name}.md").read_text(encoding="utf-8").splitlines()
            passage = Passage(id=name, source=f"{name}.md", title=heading[2:], text=text, line=3)
            evidence = text.split(". ")[sentence].rstrip(".") + "."
            span = text.index(evidence), text.index(evidence) + len(evidence)
            bridge = words.partition("{")[2].rstrip("}")
            rung = frame.replace("_", words.replace("{", "").replace("}", ""))
            scores = {"support": 0.98 - 0.03 * at, "rival": 0.02 * at}
            scores |= {} if bridge else {"shortcut": 0.07}
            steps.append(Step(rung, (bridge,) if bridge else (), passage, (span,), rung, target, scores))
            target = bridge
        questions.append(Question(f"q{number}", answer, tuple(steps), "by-hand"))
    return questions


@pytest.fixture
def questions(demo):
    return build_questions(demo)


@pytest.fixture
def set_path(tmp_path, questions):
    write_rows(tmp_path / "set.jsonl", questions)
    return tmp_path / "set.jsonl"


@pytest.fixture(scope="session")
def call():
    """Send a request to a test's own server, and give back the response with its `text`."""

    def send(address, path="", mark=None, **headers):
        parts = urlsplit(address)
        connection = http.client.HTTPConnection(parts.netloc, timeout=60)
        method, body = ("GET", None) if mark is None else ("PUT", json.dumps(mark))
        target = path if path.startswith("/") else parts.path + path
        connection.request(method, target, body, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    return send
