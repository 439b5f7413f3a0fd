import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.text.sentences import sentence_spans

ENTRY = "We marched for ten hours over soft snow."


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_a_short_quotation_stays_in_its_sentence():
    text = f"He wrote “{ENTRY} {ENTRY}” in the log."
    assert sentences(text) == [text]


@pytest.mark.parametrize(("left", "right"), ["“”", '""'])
def test_a_long_quotation_is_split(left, right):
    expected = [left + ENTRY, *[ENTRY] * 20, ENTRY + right]
    assert sentences(" ".join(expected)) == expected


@given(
    st.lists(
        st.sampled_from([ENTRY * 6, f" {ENTRY} " * 6, "“", "”", '"', "(", " ", "\n\n", "é😀"]), max_size=12
    )
)
def test_sentences_hold_every_character_once(parts):
    text = "".join(parts)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
