"""Tune the scout on labelled steps, and write its adapter into the package."""

import random
from dataclasses import replace
from itertools import pairwise

from labels import Labels, Step
from tuning import read_arguments, tune

from hopsmith.chains.links import Link, link_prompt, sameness_prompt
from hopsmith.models.scout import SCOUT

CHANCES = {"good": 1.0, "doubtful": 0.4, "bad": 0.0, "loose": 0.0, "needless bridge": 0.0}
# A step that the writer got wrong may still be sound.
CHANCES |= {"garbled": 0.2, "unfaithful": 0.2}
# The second stage takes these shares of the single steps, the two-hop chains and the pairs of names.
STEPS_SHARE = 0.15
SHORT_SHARE = 0.25
PAIRS_SHARE = 0.5


def chain_steps(labels, rng):
    for chain in labels.chains("chains"):
        # The longer chains have the only steps that lead on.
        if len(chain) == 2 and rng.random() > SHORT_SHARE:
            continue
        yield from chain
        for before, step in pairwise(chain) if rng.random() < PAIRS_SHARE else ():
            yield Step("same", (before.things[1], step.things[0]), step.same)


def namesakes(passages, steps, rng):
    """Few labelled pairs differ. More are made by giving one pair's name to a thing of another."""
    pairs = [step.things for step in steps if (step.kind, step.label) == ("same", "good")]
    for at, (first, _) in list(enumerate(pairs))[::2]:
        # A near neighbour in the list is from the same collection.
        other = pairs[(at + rng.randint(5, 20)) % len(pairs)][1]
        renamed = passages[other.passage]
        passages.append(replace(renamed, title=renamed.title.replace(other.text, first.text)))
        if other.text != first.text:
            yield Step("same", (first, replace(other, passage=len(passages) - 1, text=first.text)), "bad")


def case(passages, step):
    if step.kind == "same":
        prompt = sameness_prompt(passages, *step.things)
    else:
        prompt = link_prompt(passages, Link(*step.things, leads_on=step.kind == "lead"))
    return (prompt,), (1 - CHANCES[step.label], CHANCES[step.label])


def cases(labels, stage):
    """The cases to train on, and those held out."""
    rng, steps = random.Random(0), [step for [step] in labels.chains("steps")]
    if stage == 1:
        steps += namesakes(labels.passages, [step for step in steps if not step.is_held_out], rng)
    else:
        steps = [*rng.sample(steps, round(STEPS_SHARE * len(steps))), *chain_steps(labels, rng)]
        # What the writer made of a step counts for more than what a labeller could make of it.
        written = {step.things: step for [step] in labels.chains("written")}
        steps = [*(step for step in steps if step.things not in written), *written.values()]
    return [[case(labels.passages, step) for step in steps if step.is_held_out == side] for side in (0, 1)]


def main():
    arguments = read_arguments(__doc__)
    training, held = cases(Labels(arguments.data, arguments.collections), arguments.stage)
    settings = {"batch_size": 16, "learning_rate": 3e-4, "warmup_steps": 20}
    tune(SCOUT, training, arguments, validation=held, curriculum={"epochs": 3 - arguments.stage}, **settings)


if __name__ == "__main__":
    main()
