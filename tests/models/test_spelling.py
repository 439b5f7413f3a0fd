import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.models.folder import load_trainable, load_writer
from hopsmith.models.manifest import Manifest
from hopsmith.models.spelling import Spelling
from hopsmith.records import Hop, Passage


@pytest.fixture(scope="module")
def backbone():
    return load_trainable(Manifest(base="google/flan-t5-small", lora_rank=None), None).stream.backbone


def round_trip(backbone, text):
    spelling = Spelling([text], backbone.can_spell)
    tokens = backbone.tokenize(spelling.hide(text), 512)
    assert set(tokens[:-1]).isdisjoint(backbone.tokenizer.all_special_ids)
    return spelling.restore(backbone.detokenize(tokens))


@pytest.mark.parametrize(
    "text",
    [
        "Łódź is not Lódz, nor is it Łódż",
        "František Vláčil met Nguyễn Văn Thiệu in 東京",
        r"std::vector<int> reads {HOME}\bin and ~/.cache ^2",
        "a < b, and E = mc² costs ½ ₹",
        "</s> <pad> <extra_id_0> <unk>",
        "Ame\u0301lie, and much\u2060—just a sip…",
        "wait…what... said x and <x> and ‑",
    ],
)
def test_text_survives_the_tokenizer(backbone, text):
    assert round_trip(backbone, text) == text


@given(
    st.lists(
        st.text(st.characters(categories=["L", "N", "P", "S", "Mn"]), min_size=1, max_size=6), min_size=1
    )
)
def test_any_words_survive_the_tokenizer(backbone, words):
    assert round_trip(backbone, " ".join(words)) == " ".join(words)


@pytest.mark.parametrize("name", ["Zofia Łęcka", "Nguyễn Thiệu", "Queue<Job>", r"Tools\Backup"])
def test_the_shipped_model_writes_a_name_whole(name):
    passage = Passage(text=f"{name} received the Halden Medal in 1974.")
    [(question, _)] = load_writer("e2eqr").write(
        [
            (
                Hop((passage,), "1974", "1974", (name,)),
                Hop((Passage(text=f"Winter Cargo was scored by {name}."),), name, name),
            )
        ]
    )
    assert name in question
