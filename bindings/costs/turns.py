"""Times turns through the Python package. table.py says how a driver is spoken to."""

import json
import sys
import time

import storyhelm

form, path, options, positions, *points = sys.argv[1:]
session, work = storyhelm.Session(path, **json.loads(options)), int(positions)


def direct() -> None:
    session.reset(0)
    for point in points:
        session.think(work=work)
        session.commit()
        session.happened(point)


def values() -> None:
    session.request({"op": "reset", "seed": 0})
    for point in points:
        session.request({"op": "decide"})
        session.request({"op": "happened", "plot_point": point})


play = {"direct": direct, "values": values}[form]
for count in sys.stdin:
    start = time.perf_counter_ns()
    for _ in range(int(count)):
        play()
    score = json.dumps(session.score())
    print(time.perf_counter_ns() - start, score, flush=True)
