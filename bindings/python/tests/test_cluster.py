"""A sweep on a cluster gives exactly the rows of one machine, even if a worker dies."""

import os
import signal

import pytest
import storyhelm
from distributed import Client
from installed import ROOT


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def sweep(strategy, **more):
    # The paths are relative to a folder that the workers are not in, so the files must travel.
    stories = ["dungeon.ron", "medium29.ron"]
    strategies = {"random": "random", "default": "default", "own": strategy}
    weights = [{}, {"manipulation": 0.25}]
    return storyhelm.sweep(
        stories, strategies, weights=weights, seeds=range(3), runs=7, effort=0.02, budget_work=5, **more
    )


def test_the_rows_are_those_of_one_machine_though_a_worker_is_killed(client, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT / "tests/stories")
    marker, caller = tmp_path / "killed", os.getpid()

    def own(turn):
        if os.getpid() != caller and len(turn.happened) == 15 and not marker.exists():
            marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return turn.moves[turn.seed % len(turn.moves)]

    alone = sweep(own)
    assert len(alone) == 2 * 2 * 4 * 3 * 7 and len({row["score"] for row in alone}) > 100
    before = set(client.run(os.getpid).values())
    assert sweep(own, client=client, runs_per_task=10) == alone
    client.wait_for_workers(2)
    assert int(marker.read_text()) in before - set(client.run(os.getpid).values())
    assert sweep(own, client=client) == alone


def test_a_refusal_on_a_worker_reaches_the_caller(client):
    with pytest.raises(storyhelm.Error, match="unknown action"):
        storyhelm.sweep(ROOT / "tests/stories/corridor.ron", lambda turn: "dance", client=client)
