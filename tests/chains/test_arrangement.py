from itertools import permutations

import pytest

from hopsmith import Passage
from hopsmith.chains.arrangement import arrange, select
from hopsmith.chains.evidence import focus

TOWN = Passage(
    title="Tarn City, West Veldmark", text="Tarn City in West Veldmark receives 40 inches of rain a year."
)
STATION = Passage(title="WKV Radio", text="WKV Radio is a station licensed to Tarn City, West Veldmark.")
HOST = Passage(title="Hester Amadi", text="Hester Amadi is a journalist who presents the news on WKV Radio.")
RUM = Passage(title="Keeper's Reserve", text="Keeper's Reserve is a dark rum that is aged for twelve years.")


def outline(chain):
    return [(hop.passages[0].title, hop.target, hop.bridges) for hop in chain]


@pytest.mark.parametrize("passages", list(permutations([TOWN, STATION, HOST])))
def test_a_chain_runs_from_the_answer_outwards_in_any_input_order(passages):
    assert outline(arrange("40 inches", passages)) == [
        (TOWN.title, "40 inches", ("Tarn City",)),
        (STATION.title, "Tarn City", ("WKV Radio",)),
        (HOST.title, "WKV Radio", ()),
    ]


def test_a_tree_is_ordered_breadth_first():
    root = Passage(title="Treaty", text="In 1871 Anselm Rooke sold land to Norrland Marine.")
    seller = Passage(title="Fennick Yard", text="Fennick Yard was founded by Anselm Rooke.")
    buyer = Passage(title="Skerry Light", text="Skerry Light is owned by Norrland Marine.")
    leaf = Passage(title="Petrel", text="Petrel is a ship built at Fennick Yard.")
    chain = arrange("1871", [leaf, buyer, seller, root])
    assert set(chain[0].bridges) == {hop.target for hop in chain[1:3]} == {"Anselm Rooke", "Norrland Marine"}
    assert outline(chain)[3] == ("Petrel", "Fennick Yard", ())


def test_a_lower_case_phrase_can_be_the_bridge():
    first = Passage(text="Every amber notice must be answered within 48 hours.")
    second = Passage(text="A failed audit leads to an amber notice.")
    assert arrange("48 hours", [second, first])[1].target == "amber notice"


@pytest.mark.parametrize("answer", ["yes", "Odile Brask", "director"])
def test_a_comparison_is_one_step(answer):
    people = [
        Passage(title=name, text=f"{name} is a French film director.")
        for name in ("Odile Brask", "Piet Oyelaran")
    ]
    [hop] = arrange(answer, people)
    assert set(hop.passages) == set(people)


def test_a_longer_form_of_the_answer_still_starts_the_chain():
    assert [hop.passages for hop in arrange("40 inch", [STATION, TOWN])] == [(TOWN,), (STATION,)]


def test_every_passage_is_used_even_without_a_bridge():
    assert [hop.passages[0] for hop in arrange("40 inches", [RUM, STATION, TOWN])].count(RUM) == 1


def test_select_passes_over_irrelevant_passages():
    assert [hop.passages[0] for hop in select("40 inches", [RUM, HOST, STATION, TOWN], 2)[0]] == [
        TOWN,
        STATION,
    ]
    assert select("40 inches", [RUM, TOWN], 2) == []


def test_evidence_keeps_the_answer_however_deep_it_lies():
    long = Passage(title=TOWN.title, text="The harbour is busy in the summer. " * 40 + TOWN.text)
    text = focus(arrange("40 inches", [long, STATION]))[0].passages[0].text
    assert text.endswith(TOWN.text)
    assert len(text.split()) <= 55
