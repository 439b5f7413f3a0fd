import pytest
import torch
from transformers import DynamicCache, EncoderDecoderCache

from hopsmith.models import e2eqr, stream
from hopsmith.models.folder import load_trainable
from hopsmith.models.manifest import Manifest
from hopsmith.models.prompts import step_prompts
from hopsmith.models.settings import Accumulation
from hopsmith.records import Hop, Labelled, Passage

TEXTS = [
    "Kato owns two grey cats.",
    "Alby is home to Kato.",
    "The river Tana floods Alby every spring, and Eton too.",
]
TARGETS = ["cats", "Kato", "Alby"]


def chain(hops, extra=""):
    return tuple(
        Hop((Passage(text=TEXTS[at] + extra),), TARGETS[at], TARGETS[at], tuple(TARGETS[at + 1 : hops][:1]))
        for at in range(hops)
    )


@pytest.fixture(scope="module", params=["t5", "bart", "google/flan-t5-small"])
def model(request, tiny_bases):
    base = str(tiny_bases.get(request.param, request.param))
    return load_trainable(Manifest(base=base, lora_rank=None), None).eval()


@pytest.fixture(autouse=True)
def short_questions(monkeypatch):
    monkeypatch.setattr(stream, "QUESTION_TOKENS", 12)


def in_tokens(model, hops, questions):
    return model.stream.lesson(step_prompts(hops), questions)


def reference_loss(model, lesson):
    """The paper's scheme: one example, one token at a time, the cache kept across steps, and no masks."""
    backbone, settings = model.stream.backbone, model.stream.accumulation
    past, memory, written, losses = DynamicCache(), [], [], []
    for step, prompt in enumerate(lesson.prompts):
        memory.append(backbone.model.get_encoder()(input_ids=torch.tensor([prompt])).last_hidden_state)
        memory = memory if settings.cross_attention else memory[-1:]
        cache = EncoderDecoderCache(past if settings.self_attention else DynamicCache(), DynamicCache())
        label = lesson.questions[0] if step == len(lesson.prompts) - 1 else None
        question = []
        while question[-1:] != [backbone.end]:
            logits = backbone.model(
                encoder_outputs=(torch.cat(memory, dim=1),),
                decoder_input_ids=torch.tensor([question[-1:] or [backbone.start]]),
                use_cache=True,
                **{backbone.cache_argument: cache},
            ).logits[0, -1]
            if label:
                question.append(label[len(question)])
                losses.append(-logits.log_softmax(-1)[question[-1]])
            elif len(question) + 1 == stream.QUESTION_TOKENS:
                question.append(backbone.end)
            else:
                question.append(
                    logits.index_fill(0, torch.tensor(backbone.unwritable), -torch.inf).argmax().item()
                )
        written.append(question)
    return torch.stack(losses).mean(), written[:-1]


def gradient(model, loss):
    parts = torch.autograd.grad(loss, list(model.parameters()), materialize_grads=True)
    return torch.cat([part.flatten() for part in parts])


def test_loss_and_gradients_equal_the_step_by_step_reference(model):
    assert_equals_reference(model)


@pytest.mark.parametrize("switch", ["self_attention", "cross_attention"])
def test_an_ablation_equals_the_reference_that_forgets_the_same(tiny_bases, switch):
    whole, ablated = (
        load_trainable(Manifest(base=str(tiny_bases["t5"]), lora_rank=None, e2eqr=settings), None).eval()
        for settings in (Accumulation(), Accumulation(**{switch: False}))
    )
    assert_equals_reference(ablated)
    example = Labelled(chain(2), ("What does the one in Alby own?",))
    assert whole([example]) != ablated([example])


def assert_equals_reference(model):
    lessons = [
        in_tokens(model, chain(3), ["What does the one on Tana own?"]),
        in_tokens(model, chain(1), ["What does Kato own?"]),
        in_tokens(model, chain(2, " Mira is in Deal."), ["What does the one in Alby own?"]),
    ]
    fast = model.stream(lessons)
    plain, written = zip(*(reference_loss(model, lesson) for lesson in lessons), strict=True)
    assert model.stream.rewrite(*model.stream.encode(lessons), [2, 0, 1]) == list(written)
    torch.testing.assert_close(fast, torch.stack(plain), rtol=1e-4, atol=1e-5)
    ours, theirs = gradient(model, fast.sum()), gradient(model, sum(plain))
    assert (ours - theirs).norm() < 1e-4 * theirs.norm()


def test_the_last_questions_gradient_reaches_step_one(model):
    lesson = in_tokens(model, chain(3), ["What does the one on Tana own?"])
    seen = {}

    def keep(name):
        def hook(module, inputs, output):
            if torch.is_grad_enabled():
                seen[name] = inputs[0]
                inputs[0].retain_grad()

        return hook

    layers = [
        module
        for name, module in model.stream.backbone.model.get_decoder().named_modules()
        if name.endswith((".v", ".v_proj"))
    ]
    hooks = [layers[0].register_forward_hook(keep("stream")), layers[1].register_forward_hook(keep("memory"))]
    model.stream([lesson]).sum().backward()
    for hook in hooks:
        hook.remove()
    model.zero_grad()
    [[first_question]] = model.stream.rewrite(*model.stream.encode([lesson]), [1])
    assert seen["stream"].grad[0, : len(first_question)].norm(dim=-1).min() > 0
    assert seen["memory"].grad[0, : len(lesson.prompts[0])].norm(dim=-1).min() > 0


def test_an_output_does_not_depend_on_its_batch_mates(model):
    chains = [chain(3), chain(1), chain(2, " Mira is in Deal." * 9), chain(2), chain(3, " Pia owns cats.")]
    alone = [model.write([item])[0] for item in chains]
    assert [len(ladder) for ladder in alone] == [3, 1, 2, 2, 3]
    assert model.write(chains) == alone
    assert model.write(chains[::-1]) == alone[::-1]


def test_a_question_does_not_see_later_documents(model):
    longer = chain(3)
    changed = (*longer[:2], Hop((Passage(text="Usk floods Alby."),), "Alby", "Alby"))
    assert model.write([longer])[0][:2] == model.write([changed])[0][:2]


def test_a_guide_dictates_the_start_of_a_question(model):
    [ladder] = model.write([chain(2)], lambda row, earlier: "What does Kato" if earlier else "")
    assert ladder[0] == model.write([chain(2)])[0][0]
    assert ladder[1].startswith("What does Kato")


def test_a_labelled_ladder_is_scored_on_every_rung(model):
    first, final = "What does Kato own?", "What does the one in Alby own?"
    one, other = (model([Labelled(chain(2), (rung, final))]) for rung in (first, "Tana floods floods?"))
    assert one != other


def test_truncation_keeps_the_answer_and_the_bridge(model):
    [prompt, _] = in_tokens(model, chain(2, " Mira is in Deal." * 500), ["?"]).prompts
    assert len(prompt) == e2eqr.PROMPT_TOKENS
    assert model.stream.backbone.detokenize(prompt).startswith("Answer: cats | Name: Kato | Kato owns")
