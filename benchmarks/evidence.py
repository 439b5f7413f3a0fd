"""F1 of two rules and of the priors, which choose sentences with no language model.

Given the same --sample, the examples are those of `hopsmith predict`.
"""

import argparse
from pathlib import Path

import bm25s

from hopsmith.chains.units import prior_ranking, select_units, split_units
from hopsmith.datasets.reading import sample_examples
from hopsmith.datasets.support import facts_of
from hopsmith.evaluation.metrics import set_f1
from hopsmith.text.phrases import bare_title
from hopsmith.text.words import content_words, mentions


def plain_rule(example, passages):
    """Each paragraph's first sentence, and its first mention of the answer and of another's title."""
    chosen = set()
    for passage in passages:
        titles = [bare_title(other.title) for other in passages if other != passage]
        for phrase in (example.answer, *titles):
            found = (at for at, text in enumerate(example.sentences[passage]) if mentions(text, phrase))
            chosen |= {(passage.title, 0), (passage.title, next(found, 0))}
    return chosen


def bm25_rule(example):
    """The plain rule, on the best paragraph for the answer and the best paragraph for that one's words."""
    passages = sorted(example.context("all"), key=lambda passage: passage.content)
    texts = [sorted(content_words(f"{passage.title} {passage.text}")) for passage in passages]
    index = bm25s.BM25()
    index.index(texts, show_progress=False)
    first = index.get_scores(sorted(content_words(example.answer)) or [example.answer]).argmax()
    second = next(at for at in (-index.get_scores(texts[first])).argsort(kind="stable") if at != first)
    return plain_rule(example, [passages[first], passages[second]])


def by_prior(example, context):
    ranking = prior_ranking(split_units(example.answer, example.context(context)))
    selected = select_units(ranking, from_every_passage=context == "paragraphs")
    return {fact for unit in selected for fact in facts_of(example, unit)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="HotpotQA or 2WikiMultihopQA, with distractors")
    parser.add_argument("--sample", type=int)
    arguments = parser.parse_args()
    examples = list(sample_examples(arguments.dataset, sample=arguments.sample)[1])
    rules = {
        "plain rule, gold paragraphs": lambda example: plain_rule(example, example.passages),
        "BM25 rule, all paragraphs": bm25_rule,
        "priors, gold paragraphs": lambda example: by_prior(example, "paragraphs"),
        "priors, all paragraphs": lambda example: by_prior(example, "all"),
    }
    for name, rule in rules.items():
        metric = set_f1([(rule(example), set(example.support)) for example in examples])
        print(f"{name}: F1 {100 * metric.statistics[:, 0].mean():.1f} on {len(examples)} examples")


if __name__ == "__main__":
    main()
