"""Prints what a turn costs through each interface, beside the same turn in Rust.

A driver is started as DRIVER FORM STORY OPTIONS WORK POINT... For each count on its standard input it plays that many
playthroughs of those points, and prints the nanoseconds taken and the reply to `score`.
"""

import json
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen

import storyhelm
from installed import BINDINGS, FOLDER, ROOT, TARGET, beside_package, compiled, run

WORK = 50
ROUNDS = 25
BATCH_NANOSECONDS = 20e6
CALLS_A_DIRECT_TURN = 3

RUST, JS = [TARGET / "release/storyhelm-costs"], ["node", beside_package("costs/turns.js")]
C, PYTHON = [compiled("costs/turns.c")], [sys.executable, BINDINGS / "costs/turns.py"]
# Each with the row that it is compared with.
INTERFACES = {
    "Rust, direct": ([*RUST, "direct"], "Rust, direct"),
    "C, direct": ([*C, "direct"], "Rust, direct"),
    "wasm, direct": ([*JS, "direct"], "Rust, direct"),
    "Python, direct": ([*PYTHON, "direct"], "Rust, direct"),
    "Bevy, a whole frame": ([*RUST, "bevy"], "Rust, direct"),
    "Rust, JSON": ([*RUST, "text"], "Rust, JSON"),
    "C, JSON": ([*C, "text"], "Rust, JSON"),
    "wasm, JSON": ([*JS, "text"], "Rust, JSON"),
    "wasm, objects": ([*JS, "values"], "Rust, JSON"),
    "Python, dicts": ([*PYTHON, "values"], "Rust, JSON"),
    "`serve`, over pipes": ([*RUST, "serve"], "Rust, JSON"),
}


def likeliest_playthrough(session: storyhelm.Session) -> list[str]:
    points: list[str] = []
    while not points or not session.happened(points[-1]):
        session.decide()
        odds = session.predict()
        points.append(max(odds, key=odds.__getitem__))
    return points


def measure(story: Path, strategy: str) -> dict[str, float]:
    """Nanoseconds a turn: the best of rounds in which the interfaces take turns, so that load falls on all alike."""
    session = storyhelm.Session(story, strategy=strategy, budget_work=WORK)
    points = likeliest_playthrough(session)
    arguments = [str(story), json.dumps({"strategy": strategy, "budget_work": WORK}), str(WORK), *points]
    counts, best = dict.fromkeys(INTERFACES, 1), dict.fromkeys(INTERFACES, float("inf"))
    with ExitStack() as stack:
        drivers = {
            name: stack.enter_context(Popen([*command, *arguments], stdin=PIPE, stdout=PIPE, text=True))
            for name, (command, _) in INTERFACES.items()
        }
        for name, driver in [*drivers.items()] * ROUNDS:
            assert driver.stdin and driver.stdout
            print(counts[name], file=driver.stdin, flush=True)
            taken, reply = driver.stdout.readline().split(" ", 1)
            assert json.loads(reply)["score"] == session.score()["score"], f"{name} played another story"
            best[name] = min(best[name], int(taken) / counts[name] / len(points))
            counts[name] = max(1, round(BATCH_NANOSECONDS / best[name] / len(points)))
    return best


def main() -> None:
    folder = Path(shutil.copytree(ROOT / "tests/stories", FOLDER / "stories", dirs_exist_ok=True))
    stories = {"small": folder / "dungeon.ron", "large": folder / "large120.ron"}
    run(TARGET / "release/storyhelm", "prepare", stories["large"], "--effort=0.2")
    columns = {
        f"{size}, `{strategy}`": measure(story, strategy)
        for strategy in ["none", "default"]
        for size, story in stories.items()
    }
    print("| µs a turn |", " | ".join(columns), "|\n|", " | ".join(["---"] * (1 + len(columns))), "|")
    for name, (_, baseline) in INTERFACES.items():
        ratios = ["" if name == baseline else f" ({times[name] / times[baseline]:.1f}×)" for times in columns.values()]
        cells = [f"{times[name] / 1000:.2f}{ratio}" for times, ratio in zip(columns.values(), ratios, strict=True)]
        print(f"| {name} |", " | ".join(cells), "|")
    bare = [columns[f"{size}, `none`"] for size in stories]
    small, large = ((times["C, direct"] - times["Rust, direct"]) / CALLS_A_DIRECT_TURN for times in bare)
    print(f"\nA direct C call adds {small:.0f} ns on the small story and {large:.0f} ns on the large.")


if __name__ == "__main__":
    main()
