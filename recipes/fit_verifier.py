"""Tune the checks' verifier on sound and faulty questions, and write its adapter into the package."""

import random
from dataclasses import replace

from labels import HERE, Labels, ladder
from tuning import read_arguments, tune

from hopsmith.checks.premises import PASSAGE_WORDS, relevant
from hopsmith.checks.trial import asking_for
from hopsmith.datasets.cases import faulty, read_edits
from hopsmith.datasets.reading import read_examples
from hopsmith.models.verifier import VERIFIER, Chances, claim_texts, step_texts
from hopsmith.records import Claim, Example, Rung
from hopsmith.text.words import key, mentions

# The first stage reads fewer words of each passage than the checks do, so that an hour holds more cases.
FIRST_STAGE_WORDS = 40
WRONG_ANSWERS = ("swapped answer", "likely wrong answer")
# What each rating of a step means in the stricter test.
STRICT = {
    "good": Chances(supported=1),
    "doubtful": Chances(0.4, 0.2, 0.4),
    "garbled": Chances(unstated=1),
    "unfaithful": Chances(unstated=1),
    "loose": Chances(wrong_answer=1),
    "needless bridge": Chances(wrong_answer=1),
    "bad": Chances(wrong_answer=1),
}


def cases(examples, edits, rng, *, unedited):
    """Each example that has an edit, and `unedited` others: as it is, and with faults."""
    examples = [
        replace(example, passages=example.context("facts"))
        for example in examples
        if key(example.answer) not in ("yes", "no") and not mentions(example.question, example.answer)
    ]
    others = [example for example in examples if example.id not in edits]
    edited = [example for example in examples if example.id in edits and edits[example.id].old]
    for example in edited + rng.sample(others, min(unedited, len(others))):
        yield Claim(example.question, example.answer, example.passages), Chances(supported=1)
        found = faulty(example, examples, edits.get(example.id), seed=0)
        found.pop("shortcut", None)
        chosen = [fault for fault in found if fault == "edited fact"]
        rest = [fault for fault in found if fault not in chosen]
        for fault in chosen + rng.sample(rest, min(1, len(rest))):
            yield found[fault], Chances(wrong_answer=1) if fault in WRONG_ANSWERS else Chances(unstated=1)


def first_rungs(examples):
    for example in examples:
        for rung in example.ladder[:1] if example.hops > 1 else ():
            passages = (example.passages[rung.document],)
            yield replace(example, id=f"{example.id}#", question=rung.question, passages=passages, ladder=())


def whole_questions(sources, rng, most_words):
    for examples, edits, unedited in sources:
        for claim, chances in cases(examples, edits, rng, unedited=unedited):
            passages = tuple(rng.sample(claim.passages, len(claim.passages)))
            yield claim_texts(relevant(replace(claim, passages=passages), most_words=most_words)), chances


def first_stage(data, rng):
    musique = list(read_examples(data / "musique/train.jsonl.gz"))
    invented = list(read_examples(HERE / "ladders/invented.jsonl"))
    parts = {part.question: part for example in musique for part in example.parts}
    sources = [
        (musique, read_edits(HERE / "edits/musique.jsonl"), 100),
        (read_examples(data / "hotpotqa/train.json.gz"), read_edits(HERE / "edits/hotpotqa.jsonl"), 150),
        (invented, read_edits(HERE / "edits/invented.jsonl"), 200),
        (parts.values(), {}, 200),
        (first_rungs(invented), {}, 200),
    ]
    return list(whole_questions(sources, rng, FIRST_STAGE_WORDS))


def drawn_examples(labels):
    for number, chain in enumerate(labels.chains("chains")):
        questions = ladder(chain)
        if len(questions) == len(chain) > 1 and all(step.label == "good" for step in chain):
            rungs = (Rung(0), *(Rung(at, step.things[0].text) for at, step in enumerate(chain) if at))
            passages, answer = tuple(map(labels.evidence, chain)), chain[0].things[0].text
            yield Example(id=number, question=questions[-1], answer=answer, passages=passages, ladder=rungs)


def step_claim(labels, step):
    question = step.text if step.kind == "ask" else asking_for(step.text)
    return Claim(question, step.things[0].text, (labels.evidence(step),))


def strict_case(labels, step):
    return step_texts(step_claim(labels, step), [thing.text for thing in step.things[1:]]), STRICT[step.label]


def second_stage(data, labels, rng):
    """Whole questions, and steps for the stricter test. Returns the cases to train on and those held out."""
    written = [step for [step] in labels.chains("written")]
    kept = [step for step in written if not step.is_held_out]
    # Where the writer failed, the labeller's own text shows what would have been right.
    failed = {step.things for step in kept if step.label != "good"}
    labelled = [step for folder in ("chains", "steps") for chain in labels.chains(folder) for step in chain]
    kept += [step for step in labelled if step.things in failed and step.label == "good" and step.text]
    sources = [
        (read_examples(data / "musique/train.jsonl.gz"), read_edits(HERE / "edits/musique-2.jsonl"), 0),
        (drawn_examples(labels), {}, 200),
    ]
    training = [*whole_questions(sources, rng, PASSAGE_WORDS), *(strict_case(labels, step) for step in kept)]
    # The plain test must go on working for one hop, and must not mind a loose question.
    plain = [step for step in kept if step.label in ("loose", "unfaithful")]
    for step in rng.sample(plain, min(300, len(plain))):
        chances = STRICT["good" if step.label == "loose" else step.label]
        training.append((claim_texts(step_claim(labels, step)), chances))
    return training, [strict_case(labels, step) for step in written if step.is_held_out]


def main():
    arguments, rng = read_arguments(__doc__), random.Random(0)
    if arguments.stage == 1:
        training, held = first_stage(arguments.data, rng), []
    else:
        training, held = second_stage(arguments.data, Labels(arguments.data, arguments.collections), rng)
    tune(VERIFIER, training, arguments, validation=held, learning_rate=5e-4)


if __name__ == "__main__":
    main()
