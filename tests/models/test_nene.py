import json
import math
import random
from collections import defaultdict
from statistics import fmean

import pytest
import torch

import hopsmith
from hopsmith.chains.units import split_units
from hopsmith.models.folder import load_trainable, load_writer
from hopsmith.models.manifest import Manifest
from hopsmith.models.nene import order_loss, ranker_loss
from hopsmith.models.nene_inputs import draw_inputs
from hopsmith.models.settings import NeneSettings
from hopsmith.records import Hop, Labelled, Passage

TEXTS = ["Kato owns cats.", "Alby is home to Kato.", "Tana floods Eton.", "Usk floods Deal."]
UNITS = {unit.text: unit for unit in split_units("cats", [Passage(text=text) for text in TEXTS])}
CHAIN = (
    Hop((Passage(text=TEXTS[0]),), "cats", "cats", ("Kato",)),
    Hop((Passage(text=TEXTS[1]),), "Kato", "Kato"),
)
EXAMPLE = Labelled(
    CHAIN,
    ("What does the one in Alby own?",),
    tuple(UNITS[text] for text in TEXTS[:2]),
    tuple(UNITS[text] for text in TEXTS[2:]),
)


@pytest.fixture
def build(tiny_bases):
    def load(base="t5", **settings):
        torch.manual_seed(0)
        manifest = Manifest(
            method="nene", base=str(tiny_bases[base]), lora_rank=None, nene=NeneSettings(**settings)
        )
        return load_trainable(manifest, None).eval()

    return load


def spy(monkeypatch, model):
    """The texts that reach the encoder from now on."""
    backbone, texts = model.stream.backbone, []
    encode = backbone.encode
    monkeypatch.setattr(
        backbone, "encode", lambda rows: texts.extend(map(backbone.detokenize, rows)) or encode(rows)
    )
    return texts


def test_the_ranker_loss_by_hand():
    # The essential unit is read twice, with chances of 1/2 and 3/4. The other has 3/4.
    essential, other = EXAMPLE.essential[0], EXAMPLE.non_essential[0]
    loss = ranker_loss(
        torch.tensor([0, math.log(3), math.log(3)]), [essential, essential, other], [essential]
    )
    assert loss.item() == pytest.approx(-(math.log(1 / 2 * 3 / 4) / 2 + math.log(1 / 4)) / 2)


def test_the_order_loss_by_hand():
    # The positive lies 5 away. The negatives lie 2 and 10 away, and give 5 - 2 + 1 and 0.
    anchor, positive, *negatives = torch.tensor([[1.0, 1], [4, 5], [1, 3], [7, 9]])
    assert order_loss(anchor, positive, torch.stack(negatives), margin=1).item() == pytest.approx(2)


def test_the_generator_loss_is_the_backbones_own(build):
    model = build(non_essential=False, ranker_weight=0, order_weight=0)
    backbone = model.stream.backbone
    prompt, question = "Ask: cats | * Kato owns [ cats ].", "What does Kato own?"
    inputs = backbone.tokenizer(prompt, text_target=question, return_tensors="pt")
    plain = backbone.model(input_ids=inputs.input_ids, labels=inputs.labels).loss
    example = Labelled(CHAIN[:1], (question,), EXAMPLE.essential[:1], EXAMPLE.non_essential)
    torch.testing.assert_close(model([example])[0], plain)


@pytest.mark.parametrize("base", ["t5", "bart"])
def test_the_loss_is_the_weighted_sum_of_the_three(build, base):
    model = build(base)
    rng = random.Random(int(torch.randint(1 << 62, (), generator=torch.manual_seed(1))))
    inputs = draw_inputs(EXAMPLE.essential, EXAMPLE.non_essential, rng)
    read = {kind: model.ranker([("cats", units)])[0] for kind, units in inputs.items()}
    surprises = defaultdict(list)
    for kind, units in inputs.items():
        for unit, chance in zip(units, read[kind].logits.sigmoid().tolist(), strict=True):
            surprises[unit].append(-math.log(chance if unit in EXAMPLE.essential else 1 - chance))
    ranker = fmean(map(fmean, surprises.values()))
    away = {
        kind: math.dist(read["anchor"].embedding.tolist(), read[kind].embedding.tolist()) for kind in read
    }
    order = sum(max(0, away["positive"] - away[kind] + 1) for kind in ("easy_negative", "hard_negative")) / 2
    losses = []
    for weighted in (model, build(base, ranker_weight=0, order_weight=0)):
        torch.manual_seed(1)
        losses.append(weighted([EXAMPLE]).item())
    assert order > 0
    assert losses[0] == pytest.approx(losses[1] + ranker + 0.1 * order, rel=1e-4)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_rankers_ablations_read_only_their_inputs(build, monkeypatch, count):
    model = build(ranker_inputs=NeneSettings().ranker_inputs[:count], order_weight=0)
    texts = spy(monkeypatch, model)
    model([EXAMPLE])
    assert sum(text.startswith("Rank:") for text in texts) == count


@pytest.mark.parametrize("non_essential", [False, True])
def test_the_generators_ablation_hides_non_essential_text(build, monkeypatch, non_essential):
    model = build(non_essential=non_essential)
    texts = spy(monkeypatch, model)
    model([EXAMPLE])
    [prompt] = (text for text in texts if text.startswith("Ask:"))
    assert ("floods" in prompt) == non_essential


def test_a_ladder_has_a_rung_for_each_hop_and_follows_its_guide(build, monkeypatch):
    model = build()
    texts = spy(monkeypatch, model)
    short, long = model.write(
        [CHAIN[:1], CHAIN], lambda row, earlier: ["Pia", "Rui"][row] if earlier else "Sana"
    )
    assert [[rung[:3] for rung in ladder] for ladder in (short, long)] == [["San"], ["San", "Rui"]]
    assert texts[1:] == [
        "Ask: cats | Name: Kato | * Kato owns [ cats ].",
        "Ask: cats | Hide: Kato | * Kato owns [ cats ]. | * Alby is home to [ Kato ].",
    ]


def test_a_tiny_model_learns_to_select_and_to_ask(tmp_path, tiny_bases, toy_rows, write_rows):
    rng, rows = random.Random(0), []
    facts = [f"{river} floods." for river in ("Tana", "Usk", "Vah", "Wye", "Yeo", "Zab")]
    for row in (row for row in toy_rows if len(row["documents"]) == 2):
        owns, home = (item["text"] for item in row["documents"])
        noise = rng.sample(facts, 4)
        context = [["a", [noise[0], owns]], ["b", [home, noise[1]]], ["c", noise[2:]]]
        labels = {"context": rng.sample(context, 3), "supporting_facts": [["a", 1], ["b", 0]]}
        rows.append({"question": row["question"], "answer": row["answer"]} | labels)
    rng.shuffle(rows)
    held = write_rows(tmp_path / "held.jsonl", rows[:20])
    write_rows(tmp_path / "toy.jsonl", rows[20:])
    (tmp_path / "recipe.toml").write_text(
        f"""
        method = 'nene'
        base = '{tiny_bases["t5"]}'
        lora_rank = 0
        precision = 'fp32'
        learning_rate = 4e-3
        curriculum.epochs = 10
        nene.prior = false
        data = [{{ path = 'toy.jsonl', context = 'all' }}]
        """
    )
    model = hopsmith.train(tmp_path / "recipe.toml", tmp_path / "model")
    for context in ("paragraphs", "all"):
        predictions = hopsmith.predict(held, tmp_path / "out.jsonl", model=model, context=context)
        assert sum(row.question == row.reference for row in predictions) >= 18
        assert all(sorted(row.facts) == [("a", 1), ("b", 0)] for row in predictions)
    row = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert row.keys() == {"id", "question", "reference", "hops", "facts", "reference_facts"}
    assert all(row.question and not row.facts for row in hopsmith.predict(held, model=model, context="facts"))
    passages = [Passage(title=title, text=" ".join(texts)) for title, texts in rows[0]["context"]]
    assert "floods" not in next(iter(load_writer(model).ranker.rank("cats", passages))).text
