import pytest
import torch

from hopsmith.models.folder import load_trainable
from hopsmith.models.manifest import Manifest
from hopsmith.models.nene_ranker import WINDOW
from hopsmith.models.settings import NeneSettings
from hopsmith.records import Passage, Unit

PASSAGES = [
    Passage(title=f"Pier {number}", text=f"Kato owns {number} cats. Tana floods Alby {number} times.")
    for number in range(40)
]


def build(base, *, prior):
    torch.manual_seed(0)
    manifest = Manifest(method="nene", base=str(base), lora_rank=None, nene=NeneSettings(prior=prior))
    ranker = load_trainable(manifest, None).eval().ranker
    torch.nn.init.normal_(ranker.head.weight)
    return ranker


@pytest.fixture(scope="module")
def ranker(tiny_bases):
    return build(tiny_bases["t5"], prior=False)


def test_a_long_pool_is_ranked_in_rounds_and_never_cut(ranker, monkeypatch):
    passages = [*PASSAGES, Passage(text="Usk and " * 900), Passage(text="x" * 5000)]
    rounds, encode = [], ranker.backbone.encode
    monkeypatch.setattr(ranker.backbone, "encode", lambda inputs: rounds.append(inputs) or encode(inputs))
    ranking = ranker.rank("Kato", passages)
    for passage in passages:
        spans = sorted(unit.span for unit in ranking if unit.passage == passage)
        assert "".join(passage.text[start:end] for start, end in spans).replace(
            " ", ""
        ) == passage.text.replace(" ", "")
    assert list(ranking.values()) == sorted(ranking.values(), reverse=True)
    assert len(rounds[0]) > len(rounds[1]) >= len(rounds[-1]) == 1
    assert max(len(tokens) for inputs in rounds for tokens in inputs) <= WINDOW + 10


def test_the_order_of_the_passages_does_not_matter(ranker):
    forward, backward = (ranker.rank("7 cats", passages) for passages in (PASSAGES, PASSAGES[::-1]))
    assert list(forward.items()) == list(backward.items())


def test_a_unit_that_its_prior_rules_out_is_ranked_without_being_read(tiny_bases):
    units = [Unit(PASSAGES[at], (0, 9), prior) for at, prior in enumerate([1.0, 0.0, -6.0])]
    ranking = build(tiny_bases["t5"], prior=True).rank_units("Kato", units)
    assert [ranking[unit] == pytest.approx(unit.chance) for unit in units] == [False, False, True]
