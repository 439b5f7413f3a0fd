"""The phrases that two passages share, ranked by how likely each is to be the bridge between them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from hopsmith.chains.mentions import Mention, Mentions, index_mentions
from hopsmith.chains.network import BRIDGE_WEIGHTS, Features, score
from hopsmith.records import Passage
from hopsmith.text.words import key, mentions, overlap, words

# Signals that mean something else together than apart.
_JOINT = [
    ("same title", "earlier in title"),
    ("earlier is title", "later is title"),
    ("earlier is title", "target is earlier title"),
    ("earlier is title", "later whole name"),
    ("later is title", "earlier whole name"),
    ("later is title", "same sentence"),
    ("earlier in title", "later in title"),
    ("earlier touches title", "same sentence"),
    ("exact", "earlier one word"),
    ("exact", "later whole name"),
    ("later first sentence", "later whole name"),
]


@dataclass(frozen=True)
class Bridge:
    """A shared phrase, as the earlier passage spells it and as the later one does."""

    phrase: str
    mention: str
    # Log-odds against there being no link.
    score: float


@lru_cache(maxsize=1 << 12)
def rank_bridges(earlier: Passage, target: str, later: Passage) -> tuple[Bridge, ...]:
    """The bridges from `earlier`, which is asked about `target`, to `later`; best first."""
    found = list(bridge_features(earlier, target, later))
    scores = score([features for *_, features in found], BRIDGE_WEIGHTS)
    bridges = [
        Bridge(phrase, mention, value) for (phrase, mention, _), value in zip(found, scores, strict=True)
    ]
    return tuple(sorted(bridges, key=lambda bridge: (-bridge.score, bridge.phrase, bridge.mention)))


def bridge_features(earlier: Passage, target: str, later: Passage) -> Iterator[tuple[str, str, Features]]:
    """Each pair of phrases that overlap in their words, with the signals that rank it."""
    here, there = index_mentions(earlier), index_mentions(later)
    target_words = frozenset(words(target))
    anchors = here.find(key(target))
    context = {
        "target is earlier title": key(target) == here.title_key,
        "target in later": mentions(later.text, target),
        "target in later title": mentions(later.title, target),
        "same title": earlier.title == later.title != "",
        "passage overlap": 5 * overlap(here.content, there.content),
    }
    pairs = [pair for pair in _pairs(here, there) if key(target) not in (pair[0].key, pair[1].key)]
    shared = [
        ours
        for ours, theirs in pairs
        if ours.key == theirs.key and ours.features["name"] and theirs.features["name"]
    ]
    for ours, theirs in pairs:
        features: Features = {"link": 1.0, **context, **_match_features(ours, theirs, here, there)}
        features["inside target"] = ours.content <= target_words
        features["touches target"] = bool(ours.content & target_words)
        features |= _nearness_features(ours, anchors, here)
        features |= _rival_features(ours, theirs, shared, here, there)
        features |= {f"earlier {name}": value for name, value in ours.features.items()}
        features |= {f"later {name}": value for name, value in theirs.features.items()}
        features |= {
            f"{one} and {other}": features.get(one, 0) * features.get(other, 0) for one, other in _JOINT
        }
        yield ours.text, theirs.text, features


def _pairs(here: Mentions, there: Mentions) -> Iterator[tuple[Mention, Mention]]:
    """Phrases that both passages have, and each other later name with the most similar earlier one."""
    by_stem, by_acronym = defaultdict(list), defaultdict(list)
    for mention in here.names:
        by_acronym[mention.acronym].append(mention)
        for stem in mention.stems:
            by_stem[stem].append(mention)
    for phrase in sorted(here.shared_phrases(there) | {mention.key for mention in here.names + there.names}):
        ours, theirs = here.mention(phrase), there.mention(phrase)
        if theirs and not ours:
            rivals = [rival for stem in sorted(theirs.stems) for rival in by_stem[stem]]
            rivals += [rival for rival in by_acronym[theirs.acronym] if _is_acronym(rival, theirs)]
            ours = max(rivals, key=lambda rival: overlap(rival.stems, theirs.stems), default=None)
        if ours and theirs:
            yield ours, theirs


def _is_acronym(first: Mention, second: Mention) -> bool:
    return first.acronym == second.acronym != "" and first.text.isupper() != second.text.isupper()


def _match_features(ours: Mention, theirs: Mention, here: Mentions, there: Mentions) -> Features:
    exact = ours.key == theirs.key
    return {
        "exact": exact,
        "word overlap": overlap(ours.content, theirs.content),
        "stem overlap": overlap(ours.stems, theirs.stems),
        "same last word": not exact and ours.key.split()[-1] == theirs.key.split()[-1],
        "earlier is shorter": ours.content < theirs.content,
        "later is shorter": theirs.content < ours.content,
        "later words in earlier": len(theirs.content & here.content) / max(len(theirs.content), 1),
        "acronym": _is_acronym(ours, theirs),
        "whole name in both": exact and ours.features["whole name"] and theirs.features["whole name"],
    }


def _rival_features(
    ours: Mention, theirs: Mention, shared: list[Mention], here: Mentions, there: Mentions
) -> Features:
    """How a phrase stands to the other names that both passages have."""
    rivals = [rival for rival in shared if rival.key != ours.key]
    longer = [rival for rival in rivals if f" {ours.key} " in f" {rival.key} "]
    text = f"{here.text}\n{there.text}"
    return {
        "part of a longer match": any("," not in rival.text for rival in longer),
        "only inside a longer match": any(len(rival.positions) == len(ours.positions) for rival in longer),
        # "Tarn City, West Veldmark": the smaller place is the likelier bridge.
        "contains a rival": any(f"{rival.text}, {ours.text}" in text for rival in rivals),
        "lies in a rival": any(f"{ours.text}, {rival.text}" in text for rival in rivals),
    }


def _nearness_features(mention: Mention, anchors: list[int], here: Mentions) -> Features:
    """A bridge tends to lie close to the phrase that its passage is asked about."""
    pairs = [
        (at, anchor) for at in mention.positions for anchor in anchors if min(at, anchor) >= here.title_length
    ]
    if not pairs:
        return {"not in text with target": 1.0}
    return {
        "distance": math.log1p(min(abs(at - anchor) for at, anchor in pairs)) / 3,
        "same sentence": any(here.sentence[at] == here.sentence[anchor] for at, anchor in pairs),
        "before target": any(at < anchor for at, anchor in pairs),
    }
