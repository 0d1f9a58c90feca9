"""A strategy in Python beside ours: python own_strategy.py STORY"""

import sys

import pandas
import storyhelm


def greedy(turn: storyhelm.Turn) -> str | None:
    def expected_loss(move: str | None) -> float:
        return sum(chance * turn.after(move, point).loss for point, chance in turn.odds(move).items())

    return min(turn.moves, key=expected_loss, default=None)


rows = storyhelm.compare(sys.argv[1], [greedy, "default"], runs=500)
print(pandas.DataFrame(rows)[["strategy", "mean", "gain", "gain_low", "gain_high"]])
