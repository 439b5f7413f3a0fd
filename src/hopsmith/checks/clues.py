"""A search for a question's words must not land in the middle of its chain."""

from hopsmith.chains.graph import COMMON
from hopsmith.checks.premises import passage_stems
from hopsmith.checks.trial import Trial
from hopsmith.corpus.search import Index
from hopsmith.text.phrases import inner_names
from hopsmith.text.words import content_words, stems

# A description that has this share of its words in the passage before finds that passage as well as its own.
_ECHO = 0.6


def find_fault(trial: Trial, step: int) -> str | None:
    if not trial.strict:
        return None
    question, bridges = trial.sub_questions[step], trial.chain[step].bridges
    named = content_words(" ".join(inner_names(question))) - content_words(" ".join(bridges))
    rare = stems(" ".join(word for word in named if _is_rare(word, trial.collection)))
    if bridges and rare:
        return "a name besides the bridge finds the passage"
    if not step:
        return None
    described = stems(trial.descriptions[step - 1]) - stems(trial.ladder[step - 1])
    earlier = passage_stems([trial.passages[step - 1]])
    if (rare and rare <= earlier) or len(described & earlier) >= _ECHO * len(described) > 0:
        return "a description finds the passage before"
    return None


def _is_rare(word: str, collection: Index) -> bool:
    return len(collection.nearest(word, COMMON + 1)) <= COMMON
