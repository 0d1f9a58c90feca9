"""Experiments give the command line's figures, take strategies in Python, and can be stopped."""

import json
import shutil
import signal
import subprocess
import sys

import pandas
import pytest
import storyhelm
from installed import ROOT, TARGET, run

STORIES = ROOT / "tests/stories"
DUNGEON = STORIES / "dungeon.ron"


def test_the_figures_are_those_of_the_command_line():
    flags = (
        "--strategies=random,sas+:2,default --runs=200 --seed=9 --weight=density=2 --simulated-player=uniform --json"
    )
    theirs = json.loads(run(TARGET / "debug/storyhelm", "compare", DUNGEON, *flags.split()))["strategies"]
    ours = storyhelm.compare(
        DUNGEON, ["random", "sas+:2", "default"], runs=200, seed=9, weights={"density": 2}, simulated_player="uniform"
    )
    for row, told in zip(ours, theirs, strict=True):
        assert (row["strategy"], [row["mean_low"], row["mean_high"]]) == (told["name"], told["ci95"])
        assert (row["gain"], [row["gain_low"], row["gain_high"]]) == (told["gain"]["mean"], told["gain"]["ci95"])
        same = {name: told[name] for name in ["mean", "percentile", "moves", "unfinished", "distinct_stories"]}
        assert (same | told["features"]).items() <= row.items()
    assert (
        storyhelm.solve(DUNGEON).items()
        <= json.loads(run(TARGET / "debug/storyhelm", "solve", DUNGEON, "--json")).items()
    )


def test_rows_go_into_pandas_and_do_not_depend_on_threads_or_ranges():
    def sweep(**more):
        return storyhelm.sweep(
            [DUNGEON, STORIES / "small9.ron"], "random", weights=[{}, {"density": 0}], seeds=[1, 5], **more
        )

    rows = sweep(runs=30, threads=3)
    assert [row for row in rows if row["run"] >= 20] == sweep(runs=range(20, 30), threads=1)
    table = pandas.DataFrame(rows)
    assert table.groupby(["story", "weights", "strategy", "seed"]).size().tolist() == [30] * 16
    assert [table[name].dtype.kind for name in ["score", "weight_density", "run", "ended"]] == list("ffib")
    assert (
        storyhelm.summarize(table[table.weights == ""].dropna(axis=1).to_dict("records"))[1]
        == storyhelm.summarize(rows)[1]
    )


def expected_loss(turn, move, depth):
    def loss(turn):
        return turn.loss if turn.ended or depth == 1 else min(expected_loss(turn, it, depth - 1) for it in turn.moves)

    return sum(chance * loss(turn.after(move, point)) for point, chance in turn.odds(move).items())


@pytest.mark.parametrize(("story", "depth", "runs"), [("dungeon", 1, 100), ("edges", 2, 10)])
def test_expectimax_written_in_python_plays_as_ours_does(story, depth, runs):
    def search(turn):
        return min(turn.moves, key=lambda move: round(expected_loss(turn, move, depth), 12))

    rows = storyhelm.sweep(STORIES / f"{story}.ron", [search, f"expectimax:{depth}"], runs=runs)
    none, own, ours = ([row["score"] for row in rows[first : first + runs]] for first in range(0, 3 * runs, runs))
    assert rows[runs]["strategy"] == "search" and none != own == ours


def test_a_turn_shows_the_playthrough_and_outlives_it():
    turns = []
    storyhelm.sweep(STORIES / "corridor.ron", {"jam": lambda turn: turns.append(turn) or turn.moves[-1]}, runs=1)
    first, second = turns
    assert (first.moves, first.happened, first.thought) == ([None, "paper_rustles", "jam_vault"], [], None)
    assert (second.moves, second.happened, second.room, second.thought) == (
        ["free_vault"],
        ["read_note"],
        "study",
        "vault",
    )
    assert first.odds("jam_vault") == {"read_note": 1.0} and first.seed != second.seed
    with pytest.raises(storyhelm.Error, match="cannot happen"):
        first.after("jam_vault", "open_vault")


@pytest.mark.parametrize(
    ("strategy", "error", "words"),
    [
        (lambda turn: 1 / 0, ZeroDivisionError, "division"),
        (lambda turn: 3, TypeError, "int"),
        (lambda turn: "jam_valt", storyhelm.Error, 'did you mean "jam_vault"'),
        (lambda turn: "free_vault", storyhelm.Error, "not a legal move"),
    ],
)
def test_a_faulty_strategy_is_not_covered_up(strategy, error, words):
    with pytest.raises(error, match=words):
        storyhelm.compare(STORIES / "corridor.ron", strategy)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"strategies": ["optimel"]}, 'did you mean "optimal"'),
        ({"strategies": [lambda turn: None, lambda turn: None]}, "two strategies"),
        ({"weights": [{}, {"densty": 1}]}, 'did you mean "density"'),
        ({"simulated_player": "nobody"}, "unknown player model"),
        ({"runs": 0}, "has 0"),
        ({"seeds": range(10**9)}, "from 1 to 5,000,000"),
        ({"seeds": [1, 1]}, "must differ"),
        ({"runs": range(0, 9, 2)}, "count up by 1"),
        ({"stories": [DUNGEON, "gone.ron"]}, "gone.ron:1:1"),
        ({"stories": ROOT / "domains/noir/mediation.ron"}, "not a drama manager's story"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_played(given, words):
    with pytest.raises(storyhelm.Error, match=words):
        storyhelm.sweep(**{"stories": DUNGEON, "strategies": lambda turn: pytest.fail("played")} | given)


def test_a_stale_policy_is_a_warning(tmp_path):
    for name in ["corridor.ron", "corridor.map.ron"]:
        shutil.copy(STORIES / name, tmp_path)
    (tmp_path / "corridor.policy").write_text("stale")
    with pytest.warns(UserWarning, match="refused .*corridor.policy"):
        storyhelm.compare(tmp_path / "corridor.ron", runs=2)


INTERRUPTED = """
import os, signal, sys, threading, time, storyhelm
story, threads = sys.argv[1], lambda: len(os.listdir("/proc/self/task"))

def tell_when_busy():
    # The work must have begun, and this thread runs then only if the work has let go of the interpreter.
    while time.process_time() < 2:
        time.sleep(0.01)
    print("busy", flush=True)

# A job in the background inherits a deaf ear.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=tell_when_busy).start()
try:
    {call}
except KeyboardInterrupt:
    while threads() > 1:
        time.sleep(0.01)
    print("stopped")
"""


@pytest.mark.parametrize(
    "call",
    [
        "storyhelm.Session(story, effort=1000)",
        "storyhelm.compare(story, effort=1000, runs=1)",
        "storyhelm.compare(story, 'sas+:5', runs=100_000)",
        "storyhelm.compare(story, lambda turn: sum(range(10**6)) and turn.moves[0])",
    ],
)
def test_hours_of_work_leave_python_free_and_stop_on_ctrl_c(call):
    command = [sys.executable, "-c", INTERRUPTED.format(call=call), STORIES / "large120.ron"]
    with subprocess.Popen(["timeout", "--foreground", "120", *command], stdout=subprocess.PIPE, text=True) as python:
        assert python.stdout.readline() == "busy\n"
        python.send_signal(signal.SIGINT)
        assert python.stdout.read() == "stopped\n"
