"""The page in a real Chromium."""

import runpy
from contextlib import ExitStack
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from hopsmith.decisions import decisions_path, read_decisions
from hopsmith.output import write_rows
from hopsmith.records import Attempt, Checked
from hopsmith.reviewing.ratings import read_all_ratings
from hopsmith.reviewing.run import opened
from hopsmith.sets import read_reviewed

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def script(root):
    return runpy.run_path(str(root / "docs/screenshot.py"))


@pytest.fixture(scope="module")
def browser(script):
    with script["chromium"]() as browser:
        yield browser


@pytest.fixture
def servers():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visit(browser, set_path, servers):
    """Opens the set. The page must raise no error, break no policy, and ask only its own server."""
    faults = []

    def open_page(**options):
        address = servers.enter_context(opened(set_path, **options))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        page.locator(".passage").first.wait_for()
        return page

    with browser.new_page() as page:
        yield open_page
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def states(page, path):
    saved(page)
    return {name: decision.state for name, decision in read_decisions(path).items()}


def test_accept_reject_edit_and_undo_from_the_keyboard(visit, set_path, questions):
    page = visit()
    press(page, "a", "r", "e")
    page.keyboard.insert_text("  Really?")
    press(page, "Tab")
    page.keyboard.type("a rare 650")
    press(page, "Enter")
    assert states(page, set_path) == {"q1": "accepted", "q2": "rejected", "q3": "accepted"}
    edited = read_reviewed(set_path)[1]
    assert (edited.question, edited.answer) == (f"{questions[2].question} Really?", "a rare 650")
    expect(page.locator("#tally span")).to_have_text(["2 accepted", "1 rejected", "5 open"])

    press(page, "u", "u")
    assert states(page, set_path) == {"q1": "accepted", "q2": "open", "q3": "open"}
    assert read_reviewed(set_path) == questions
    page.reload()
    expect(page.locator("h1")).to_have_text(questions[1].question)
    press(page, "k", "o")
    assert states(page, set_path)["q1"] == "open"


def test_a_held_key_an_empty_edit_and_a_cancelled_edit_mark_nothing_more(visit, set_path):
    page = visit()
    for _ in range(3):
        page.keyboard.down("r")
    press(page, "e")
    page.locator("textarea").fill(" ")
    press(page, "Enter")
    expect(page.locator("dialog")).to_be_visible()
    press(page, "Escape")
    expect(page.locator("dialog")).to_be_hidden()
    assert states(page, set_path) == {"q1": "rejected"}


def test_the_ladder_the_chain_and_the_scores_are_shown(visit):
    page = visit()
    page.locator(".row").nth(3).click()
    expect(page.locator(".rung mark")).to_have_text(
        ["the founder of Fennick Shipyards", "the company that built Skerry Light"]
    )
    expect(page.locator(".chain .term")).to_have_text(["1871", "Anselm Rooke", "Fennick Shipyards"])
    expect(page.locator(".chain .name")).to_have_text(["Anselm Rooke", "Fennick Shipyards", "Skerry Light"])
    expect(page.locator(".source").first).to_have_text("people/anselm-rooke.md:3")
    scores = page.locator(".passage").last.locator(".score")
    expect(scores).to_have_text(["support0.92", "rival0.04", "shortcut0.07"])


def test_markup_is_text_and_evidence_counts_code_points(visit, set_path, questions):
    markup = "<img src=x><script>document.title = 'run'</script>"
    first, second = questions[0].steps
    passage = replace(first.passage, title=markup, source=markup, text=f"😀𝒳 here. {markup}")
    steps = replace(first, passage=passage, evidence=((3, 8),)), replace(second, question=markup)
    write_rows(set_path, [Attempt(replace(questions[0], answer=markup, steps=steps), markup)])
    page = visit()
    assert page.locator("blockquote mark").first.text_content() == "here."
    assert page.locator("blockquote").first.text_content() == passage.text
    for selector in ("h1", "#answer", ".row .text", ".chain .name", "figcaption strong"):
        expect(page.locator(selector).first).to_have_text(markup)
    expect(page.locator(".note")).to_have_text(f"Refused: {markup}")
    expect(page.locator("main img, nav img, body script")).to_have_count(0)


def test_a_checked_set_shows_its_verdicts_and_filters_combine(visit, set_path, questions):
    findings = [("pass", ()), ("fail", ("one passage answers it",))] * 4
    rows = [
        Checked(*finding, {"shortcut": 0.75}, row=question.record(), question=question.question)
        for question, finding in zip(questions, findings, strict=True)
    ]
    write_rows(set_path, rows)
    page = visit()
    numbers = page.locator(".row .number")
    page.get_by_label("Reason").select_option("one passage answers it")
    expect(page.locator(".note")).to_have_text("Failed the check: one passage answers it")
    expect(page.locator(".aside .score")).to_have_text("shortcut0.75")
    page.get_by_label("Hops").select_option("2 hops")
    expect(numbers).to_have_text(["2", "6", "8"])
    press(page, "r", "f")
    expect(numbers).to_have_text(["6", "8"])
    press(page, "/", *"rare", "Enter", "a")
    expect(page.get_by_text("No question matches")).to_be_visible()
    assert states(page, set_path) == {"q2": "rejected"}
    press(page, "u")
    expect(numbers).to_have_count(8)
    expect(page.locator("h1")).to_have_text(questions[1].question)


def test_a_failed_save_is_shown_and_kept_until_it_succeeds(visit, set_path, servers):
    page = visit()
    decisions_path(set_path).mkdir()
    press(page, "r")
    expect(page.get_by_role("alert")).to_contain_text("set.jsonl.review: cannot be written")
    press(page, "a")
    expect(page.locator("#waiting li")).to_have_text(["Question 1 – state: rejected"])
    decisions_path(set_path).rmdir()
    assert states(page, set_path) == {"q1": "rejected"}
    expect(page.get_by_role("alert")).to_be_hidden()

    servers.close()
    press(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_ten_thousand_questions_put_only_a_screenful_in_the_page(visit, set_path, questions, write_rows):
    row = questions[0].record()
    write_rows(set_path, [row | {"id": str(at), "question": f"Number {at}?"} for at in range(10_000)])
    page = visit()
    press(page, "End", "r")
    expect(page.locator(".row[aria-selected=true]")).to_be_in_viewport()
    assert states(page, set_path) == {"9999": "rejected"}
    assert page.locator(".row").count() < 30
    page.get_by_label("Search").fill("number 777")
    expect(page.locator("#count")).to_have_text("19 of 10,000 questions")
    expect(page.locator(".row[aria-selected=true]")).to_be_in_viewport()


def test_a_blind_rater_gives_three_ratings_and_moves_on(visit, set_path, questions):
    page = visit(rater="ann")
    names = {question.question: question.id for question in questions}
    first = names[page.locator("h1").text_content()]
    expect(page.locator("mark, .chain, .score")).to_have_count(0)
    press(page, "4", "5", "1", "u", "2", "n")
    second = names[page.locator("h1").text_content()]
    page.get_by_role("button", name="Yes").click()
    saved(page)
    assert {name: rating.content() for name, rating in read_all_ratings(set_path)["ann"].items()} == {
        first: {"fluency": 4, "hops_needed": 2, "answer_matches": False},
        second: {"fluency": None, "hops_needed": None, "answer_matches": True},
    }
    expect(page.locator("#tally span")).to_have_text(["1 rated", "7 open"])
    assert not decisions_path(set_path).exists()


def test_the_screenshot_script_takes_a_small_picture(script, browser, set_path, tmp_path):
    script["take"](browser, set_path, tmp_path / "page.png", number=4)
    assert 20_000 < (tmp_path / "page.png").stat().st_size < script["MOST_BYTES"]
