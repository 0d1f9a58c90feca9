"""A sweep on a cluster: python dask_sweep.py STORY..."""

import sys

import pandas
import storyhelm
from distributed import Client

if __name__ == "__main__":
    # For a cluster of many machines, give its scheduler's address in place of these.
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        weights = [{"manipulation": weight} for weight in (0, 1, 2)]
        rows = storyhelm.sweep(sys.argv[1:], ["random", "default"], weights=weights, seeds=range(4), client=client)
    print(pandas.DataFrame(storyhelm.summarize(rows))[["weights", "strategy", "mean", "moves"]])
