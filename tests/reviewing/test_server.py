import json
import os
import re
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

import hopsmith
from hopsmith.decisions import decisions_path
from hopsmith.output import write_rows
from hopsmith.reviewing.run import opened
from hopsmith.sets import read_reviewed

REJECTED = {"state": "rejected"}


def test_decisions_reach_exports_and_the_next_run_and_leave_the_set_alone(set_path, call):
    before = set_path.read_bytes()
    edit = {"state": "accepted", "question": "Where did Łęcka grow up?", "answer": None}
    with opened(set_path) as address:
        assert call(address, "questions/0", REJECTED).status == 204
        assert call(address, "questions/1", edit).status == 204
    assert decisions_path(set_path).read_text().splitlines() == [
        '{"format": 1, "id": "q1", "state": "rejected"}',
        r'{"format": 1, "id": "q2", "state": "accepted", "question": "Where did \u0141\u0119cka grow up?"}',
    ]
    first, *rest = read_reviewed(set_path)
    assert (first.question, first.answer, len(rest)) == ("Where did Łęcka grow up?", "Dunmarrow", 6)
    with opened(set_path) as address:
        assert json.loads(call(address, "questions").text)["rows"][1]["mark"] == edit
    assert set_path.read_bytes() == before


def test_other_sites_and_requests_without_the_token_are_refused(set_path, call):
    with opened(set_path) as address:
        parts = urlsplit(address)
        assert parts.hostname == "127.0.0.1"
        for path in ("/", "/main.js", "/questions", "/wrong/questions", "/%C3%A9/", parts.path[:-2] + "/"):
            response = call(address, path)
            assert (response.status, parts.path[1:-1] in response.text) == (403, False)
        assert call(address, "/wrong/questions/0", REJECTED).status == 403
        for headers in (
            {"Host": f"other.example:{parts.port}"},
            {"Host": "127.0.0.1"},
            {"Origin": "https://other.example"},
            {"Origin": "http://127.0.0.1"},
            {"Origin": "null"},
        ):
            assert call(address, "questions", **headers).status == 403
            assert call(address, "questions/0", REJECTED, **headers).status == 403
        assert call(address, "..%2Fserver.py").status == 404
        local = f"localhost:{parts.port}"
        page = call(address, Host=local, Origin=f"http://{local}")
        assert page.status == 200
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert not decisions_path(set_path).exists()
    with opened(set_path, port=parts.port) as again:
        assert again != address
        assert call(address, "questions").status == 403


@pytest.mark.parametrize(
    ("rater", "position", "mark", "status"),
    [
        (None, 8, REJECTED, 404),
        (None, 0, [], 400),
        (None, 0, {"state": "maybe"}, 400),
        (None, 0, {"state": "accepted", "answer": " "}, 400),
        (None, 0, {"state": "accepted", "question": "half a pair: \ud83d"}, 400),
        ("ann", 0, {"fluency": 6}, 400),
        ("ann", 0, {"hops_needed": 5}, 400),
    ],
)
def test_a_bad_mark_is_not_written(set_path, call, rater, position, mark, status):
    with opened(set_path, rater=rater) as address:
        assert call(address, f"questions/{position}", mark).status == status
    assert not list(set_path.parent.glob("set.jsonl.*"))


def test_a_blind_rater_is_sent_only_questions_answers_and_passages(set_path, questions, call, write_rows):
    write_rows(set_path, [questions[3].record() | {"verdict": "fail", "reasons": ["too easy"]}])
    with opened(set_path) as reviewer, opened(set_path, rater="ann") as ann:
        assert call(reviewer, "questions/0", {"state": "rejected", "question": "Edited?"}).status == 204
        assert call(ann, "questions/0", {"fluency": 4}).status == 204
    with opened(set_path, rater="bo") as address:
        listing, details = (json.loads(call(address, path).text) for path in ("questions", "questions/0"))
    mark = {"fluency": None, "hops_needed": None, "answer_matches": None}
    row = {"id": 0, "question": questions[3].question, "answer": "1871", "passages": 3, "mark": mark}
    assert listing == {"name": "Blind rating", "rater": "bo", "rows": [row]}
    passages = [{"place": step.passage.title, "text": step.passage.text} for step in questions[3].steps]
    assert details == {"passages": passages}


def test_the_blind_order_shows_neither_the_files_order_nor_the_chains(set_path, questions, call):
    seen = []
    for rater, order in (("ann", 1), ("bo", -1)):
        write_rows(set_path, [replace(item, steps=item.steps[::order]) for item in questions[::order]])
        with opened(set_path, rater=rater) as address:
            seen.append([call(address, f"questions/{at}").text for at in range(len(questions))])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("rater", [None, "ann"])
def test_two_runs_cannot_write_one_file(set_path, rater):
    with opened(set_path, rater=rater), pytest.raises(hopsmith.InputError, match="Another run is writing"):
        hopsmith.review(set_path, browser=False, blind=bool(rater), rater=rater and rater.upper())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"blind": True}, "go together"),
        ({"rater": "ann"}, "go together"),
        ({"blind": True, "rater": "../ann"}, "letters, digits"),
        ({"agreement": True, "blind": True}, "all raters"),
        ({"agreement": True}, "no ratings yet"),
        ({"port": 70000}, "up to 65535"),
    ],
)
def test_bad_usage_is_explained(set_path, options, message):
    with pytest.raises(hopsmith.InputError, match=message):
        hopsmith.review(set_path, browser=False, **options)


def test_bad_files_and_a_busy_port_are_explained(set_path, root):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(hopsmith.InputError, match="in use"):
        hopsmith.review(set_path, browser=False, port=busy.getsockname()[1])
    with pytest.raises(hopsmith.InputError, match="line 1: not a question"):
        hopsmith.review(root / "examples/audit.jsonl", browser=False)
    decisions_path(set_path).write_text('{"id": "q1"}\n')
    with pytest.raises(hopsmith.InputError, match=r"set\.jsonl\.review, line 1: state"):
        hopsmith.review(set_path, browser=False)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_the_command_opens_a_browser_and_serves_until_ctrl_c(set_path, call):
    with subprocess.Popen(
        [sys.executable, "-m", "hopsmith", "review", set_path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"BROWSER": "echo %s"},
        # A shell ignores Ctrl-C for a job in the background, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert call(address, "questions/0", REJECTED).status == 204
        finally:
            process.send_signal(signal.SIGINT)
        messages = process.stderr.read()
    assert process.returncode == 0
    assert re.fullmatch(rf".*set\.jsonl\.review\.\nThe page is at {address}\nPress Ctrl-C.*\n", messages)
    assert len(read_reviewed(set_path)) == 7
