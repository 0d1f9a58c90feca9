"""A session's methods are the protocol's, and an edit keeps the playthrough or changes nothing."""

import json
import pickle
import shutil

import numpy
import pytest
import storyhelm
from installed import ROOT

STORIES = ROOT / "tests/stories"


def test_the_methods_play_as_the_requests_do():
    direct = storyhelm.Session(STORIES / "medium29.ron", effort=0.02, budget_work=30, seed=numpy.int64(4))
    spoken, ended = direct.copy(), False
    rooms = {point["id"]: point["room"] for point in direct.describe()["plot_points"]}
    while not ended:
        assert direct.may_act
        for _ in range(3):
            direct.think(work=10)
        assert direct.commit() == spoken.request({"op": "decide"})["action"]
        point = next(iter(direct.predict()))
        direct.moved(rooms[point])
        spoken.call("moved", room=rooms[point])
        ended = direct.happened(point)
        assert ended == spoken.request(json.dumps({"op": "happened", "plot_point": point}))["ended"]
    assert direct.score() == spoken.score()


def test_the_other_methods_reach_their_requests():
    session = storyhelm.Session(STORIES / "corridor.ron")
    session.reset(2**64 - 1)
    session.unavailable({"paper_rustles"})
    session.placed("read_note", "vault")
    save = session.save()
    assert (save["seed"], save["unavailable"], len(save["events"])) == (str(2**64 - 1), ["paper_rustles"], 1)
    action = session.decide()
    assert [move["action"] for move in session.explain() if move["chosen"]] == [action] == [session.failed()]
    assert session.load(json.loads(json.dumps(save))) == []


def test_bad_calls_raise_and_change_nothing():
    session = storyhelm.Session(STORIES / "corridor.ron")
    before, cycle = session.save(), {}
    cycle["op"] = cycle
    with pytest.raises(storyhelm.Error, match='did you mean "read_note"'):
        session.happened("read_not")
    with pytest.raises(storyhelm.Error, match="not a Storyhelm save"):
        session.load({})
    with pytest.raises(TypeError, match="either us or work"):
        session.think(us=1, work=1)
    with pytest.raises(ValueError, match="Circular"):
        session.request(cycle)
    with pytest.raises(TypeError, match="set is not JSON"):
        session.request({"op": {"decide"}})
    assert session.request({"op": "dance"})["ok"] is False
    assert session.save() == before
    with pytest.raises(storyhelm.Error, match="unknown field `sed`"):
        storyhelm.Session(STORIES / "corridor.ron", sed=1)
    with pytest.raises(storyhelm.Error, match="drama manager's story"):
        storyhelm.Session(ROOT / "domains/noir/mediation.ron").decide()


def test_reloading(tmp_path):
    shutil.copy(STORIES / "corridor.map.ron", tmp_path)
    story, text = tmp_path / "story.ron", (STORIES / "corridor.ron").read_text()
    story.write_text(text)
    session = storyhelm.Session(story)
    session.decide(), session.happened("read_note")
    before = session.save()
    story.write_text(text.replace('room: "vault"', 'room: "valt"'))
    with pytest.raises(storyhelm.Error) as raised:
        session.reload()
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics[0]["line"] == 7
    assert session.save() == before
    story.write_text(text.replace("free_vault", "oil_hinges"))
    assert 'action "oil_hinges" is new' in session.reload()
    assert session.copy().decide() == "oil_hinges"
    session.reload({str(story): text})
    assert session.save() == before


def test_content_from_memory():
    files = {"a/s.ron": (STORIES / "corridor.ron").read_text(), "a/s.policy": b"\xff"}
    session = storyhelm.Session(
        "a/s.ron", files=files | {"a/corridor.map.ron": (STORIES / "corridor.map.ron").read_bytes()}
    )
    assert session.decide() == "jam_vault" and "refused a/s.policy" in session.warnings[0]
