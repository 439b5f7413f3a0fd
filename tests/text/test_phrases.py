import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.text.phrases import DATE, QUANTITY, name_spans
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import mentions


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The Bank of Veldmark hired Zofia Łęcka's aunt.", ["Bank of Veldmark", "Zofia Łęcka"]),
        ("In St. Orla, J. K. Rooke met the U.S. envoy.", ["St. Orla", "J. K. Rooke", "U.S."]),
        ("It calls NET_Open on an eBook.", ["NET_Open", "eBook"]),
    ],
)
def test_names(text, names):
    assert [text[start:end] for start, end in name_spans(text)] == names


def test_dates_and_quantities():
    text = "On 3 May 1968 and June 2, 1970, not in 1982, it cost $1,200.50 for 14 business days, or 12%."
    assert DATE.findall(text) == ["3 May 1968", "June 2, 1970", "1982"]
    assert QUANTITY.findall(text) == ["$1,200.50", "14 business days", "12%"]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [("ZOFIA LECKA", True), ("the Salt Ledger", True), ("Salt Led", False), ("ofia", False), ("", False)],
)
def test_mentions(phrase, expected):
    assert mentions("Did Zofia Łęcka's Salt-Ledger sell?", phrase) is expected


@given(
    st.lists(
        st.sampled_from(["Łódź 😀 is far.", " ", "\n\n", "\r\n", "Dr. No", '"Go!"', "e.g. this", "東京。"])
    )
)
def test_sentences_cover_the_text_in_order(pieces):
    text = "".join(pieces)
    assert "".join("".join(text[start:end] for start, end in sentence_spans(text)).split()) == "".join(
        text.split()
    )
