"""Fit the weights that give each sentence its prior of being essential, and write them into the package.

Each example is seen twice: as its gold paragraphs, and among its distractors.
"""

import argparse
from pathlib import Path

from networks import fit, write

from hopsmith.chains.network import UNIT_WEIGHTS
from hopsmith.chains.unit_signals import unit_signals
from hopsmith.chains.units import bare_units
from hopsmith.datasets.reading import read_examples
from hopsmith.datasets.support import supports


def choices(example):
    for passages in dict.fromkeys(map(example.context, ("paragraphs", "all"))):
        units = bare_units(passages)
        for unit, features in zip(units, unit_signals(example.answer, units), strict=True):
            is_essential = supports(example, unit)
            yield [({}, not is_essential), (features, is_essential)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="+", type=Path, help="training files with supporting sentences")
    examples = [example for path in parser.parse_args().datasets for example in read_examples(path)]
    groups = [group for example in examples for group in choices(example)]
    write(UNIT_WEIGHTS, *fit(groups, units=16, penalty=5.0))


if __name__ == "__main__":
    main()
