"""Grouping a model's inputs so that little work goes into padding."""

from collections.abc import Iterable

# Inputs are read together while their lengths stay within this ratio.
_PADDING_RATIO = 1.25


def like_lengths(inputs: Iterable[tuple[int, ...]]) -> list[list[tuple[int, ...]]]:
    """The distinct inputs, in groups of about one length."""
    groups: list[list[tuple[int, ...]]] = []
    for tokens in sorted(dict.fromkeys(inputs), key=len):
        if not groups or len(tokens) > _PADDING_RATIO * len(groups[-1][0]):
            groups.append([])
        groups[-1].append(tokens)
    return groups
