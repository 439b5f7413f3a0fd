from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith import Passage
from hopsmith.chains.arrangement import holds
from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.corpus.collection import read_collection
from hopsmith.models.scout import scout


def trusting(prompts):
    return [1] * len(prompts)


def draw(documents, hops=2, seed=0, judge=trusting, **options):
    return list(Drawer(Graph(read_collection(documents)), seed, judge, **options).candidates(hops))


def routes(*passages, **options):
    return {tuple(hop.target for hop in candidate.chain) for candidate in draw(passages, **options)}


@pytest.mark.parametrize("hops", [2, 3, 4])
def test_chains_are_linked_and_offer_no_shortcut(demo, hops):
    candidates = draw(demo, hops)
    assert len(candidates) == len(set(candidates)) > 5
    for candidate in candidates:
        chain = candidate.chain
        passages = [hop.passages[0] for hop in chain]
        assert len(set(passages)) == hops
        assert chain[0].target in passages[0].text[slice(*candidate.evidence[0][0])]
        for at, hop in enumerate(chain[1:], 1):
            assert chain[at - 1].bridges == (hop.target,)
            assert hop.target in passages[at - 1].text or hop.target in passages[at - 1].title
            assert holds(passages[at], hop.target)
            assert not holds(passages[at], chain[0].target)


@given(random=st.randoms())
def test_the_sequence_depends_on_content_not_on_paths_or_order(demo, random):
    moved = [
        replace(passage, source=str(random.random()), id=random.random()) for passage in read_collection(demo)
    ]
    random.shuffle(moved)
    assert draw(moved) == draw(demo)


def test_the_seed_changes_the_sequence(demo):
    assert draw(demo, seed=1) != draw(demo)


def test_a_defined_lower_case_term_is_a_bridge():
    assert ("48 hours", "amber notice") in routes(
        Passage(text="An operator must answer an amber notice within 48 hours."),
        Passage(text="An amber notice is a written warning issued after a failed audit."),
    )


@pytest.mark.parametrize(
    ("fact", "answer"),
    [
        ("Petrel sails at 7:30 am from the north quay.", "7:30 am"),
        ("Petrel is inspected twice a year.", "twice a year"),
        ("Petrel carries eighteen passengers.", "eighteen passengers"),
        ("Petrel was built of larch.", "larch"),
        ("Petrel is booked through #ferry-desk.", "#ferry-desk"),
    ],
)
def test_an_answer_need_not_be_a_name(fact, answer):
    described = Passage(text="Ilse Varn designed and built a racing ferry called Petrel.")
    assert (answer, "Petrel") in routes(Passage(text=fact), described)


@pytest.mark.parametrize("text", ["This function rings the harbour bell.", "Rings the harbour bell."])
def test_a_section_describes_what_its_heading_names(text):
    fact = Passage(text="Since version 2, tide_alarm is deprecated in favour of TideWatch.")
    assert ("TideWatch", "tide_alarm") in routes(fact, Passage(headings=("tide_alarm(level)",), text=text))


def test_a_first_step_that_was_refused_is_not_drawn_again(demo):
    drawer, firsts = Drawer(Graph(read_collection(demo)), 0, trusting), []
    for candidate in drawer.candidates(2):
        firsts.append((candidate.chain[0], candidate.evidence[0]))
        drawer.blame(candidate, 0)
    assert len(draw(demo)) > len(firsts) == len(set(firsts))


def test_part_of_a_longer_name_is_not_a_bridge():
    assert not routes(
        Passage(title="Tarn", text="Tarn is a village with 400 residents."),
        Passage(title="Petrel", text="Petrel is a sailing ship built by New Tarn Shipyards."),
    )


def test_one_name_for_two_things_is_not_a_bridge():
    film = Passage(title="Slipway (1973 film)", text="Slipway is a comedy directed by Odile Brask.")
    assert not routes(
        film, Passage(title="Petrel", text="Petrel is a racing horse that was sired by Slipway.")
    )
    assert routes(
        film, Passage(title="Petrel", text="Petrel is a novel that inspired a 1973 film called Slipway.")
    )


def test_an_acronym_is_the_same_bridge_as_its_long_form():
    [candidate] = {
        candidate
        for candidate in draw(
            [
                Passage(text="The HSB was founded in 1902."),
                Passage(text="The Harbour Safety Board (HSB) is the body that licenses ferry pilots."),
            ]
        )
        if candidate.chain[1].mention != "HSB"
    }
    assert candidate.chain[1].names == ("HSB", "Harbour Safety Board")


@pytest.mark.parametrize(("name", "is_linked"), [("Ilse", True), ("Piet", False)])
def test_one_surname_for_two_people_is_not_a_bridge(name, is_linked):
    found = routes(
        Passage(text="We met Ilse Varn. In the end Varn retired in 1920."),
        Passage(text=f"We met {name} Varn. The harbour wall was designed by Varn."),
    )
    assert (("1920", "Varn") in found) == is_linked


def test_passages_may_be_required_to_come_from_different_files():
    def passages(*sources):
        texts = ("Ilse Varn retired in 1920.", "Corrow Bridge was designed by Ilse Varn.")
        return [Passage(text=text, source=source) for text, source in zip(texts, sources, strict=True)]

    assert routes(*passages("a", "a")) == routes(*passages("a", "b"), across_files=True) != set()
    assert not routes(*passages("a", "a"), across_files=True)


def test_the_scout_keeps_a_telling_description_and_drops_a_passing_mention():
    born = Passage(title="Ilse Varn", text="Ilse Varn (born 3 May 1950) is a Dutch architect.")
    telling = Passage(title="Corrow Bridge", text="Corrow Bridge is a steel bridge designed by Ilse Varn.")
    passing = Passage(text="We walked back slowly that evening with Ilse Varn, and soon fell asleep.")
    assert routes(born, passing)
    assert not routes(born, passing, judge=scout)
    assert ("3 May 1950", "Ilse Varn") in routes(born, telling, judge=scout)
