"""Every script in transcripts/*.txt gives the same replies through every interface, and its saves pass between them.

A script's first line is a file of content, from the repository's root, and a JSON object of options. Each later line is
a request, which must be accepted; or with `!` before it, refused. At least one is a `save` in mid-play. `#` starts a
comment line.
"""

import functools
import json
import sys

import pytest
from installed import BINDINGS, ROOT, TARGET, beside_package, compiled, in_chromium, run

FOLDER = BINDINGS / "tests/transcripts"
SCRIPTS = sorted(path.stem for path in FOLDER.glob("*.txt"))


def serve_flags(options):
    weights = [f"--weight={feature}={weight}" for feature, weight in options.get("weights", {}).items()]
    return weights + [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if name != "weights"]


INTERFACES = {
    "rust": lambda: [TARGET / "debug/examples/any_content"],
    "serve": lambda: [TARGET / "debug/storyhelm", "serve"],
    "c": lambda: [compiled("tests/drivers/lines.c")],
    "python": lambda: [sys.executable, BINDINGS / "tests/drivers/lines.py"],
    "node": lambda: ["node", beside_package("tests/drivers/lines.js")],
    "chromium": lambda: ["node", in_chromium("lines-in-chromium.js")],
}


@functools.cache
def read(script):
    text = (FOLDER / f"{script}.txt").read_text()
    head, *lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    path, _, options = head.partition(" ")
    return path, json.loads(options or "{}"), [json.loads(line.removeprefix("!")) for line in lines], lines


def ask(interface, script, requests):
    path, options, *_ = read(script)
    given = serve_flags(options) if interface == "serve" else [json.dumps(options)]
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    return run(*INTERFACES[interface](), path, *given, cwd=ROOT, input=lines).removesuffix("\n").split("\n")


@functools.cache
def transcript(interface, script):
    return ask(interface, script, read(script)[2])


def exactly(replies):
    """Every bit of every number, and the order of keys. Only the spelling may differ, as in 1 and 1.0."""
    return [json.dumps(json.loads(reply, parse_int=float)) for reply in replies]


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_script_plays_as_it_says(script):
    for line, reply in zip(read(script)[3], transcript("rust", script), strict=True):
        assert json.loads(reply)["ok"] != line.startswith("!"), f"{line}\n{reply}"


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("interface", list(INTERFACES)[1:])
def test_the_transcript_is_that_of_rust(interface, script):
    assert exactly(transcript(interface, script)) == exactly(transcript("rust", script))


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("interface", INTERFACES)
def test_play_goes_on_unchanged_from_the_save_of_any_interface_and_after_a_reload(interface, script):
    requests = read(script)[2]
    replied = [json.loads(reply) for reply in transcript("rust", script)]
    at = next(index for index, reply in enumerate(replied) if "save" in reply)
    rest, resumed = requests[at:], exactly(transcript("rust", script)[at:])
    assert len(rest) > 2, "the save should come in mid-play"
    loads = [{"op": "load", "save": json.loads(transcript(maker, script)[at])["save"]} for maker in INTERFACES]
    openings = [[load] for load in loads] + [[loads[0], {"op": "reload"}]]
    replies = ask(interface, script, [request for opening in openings for request in opening + rest])
    for opening in openings:
        told, replies = replies[: len(opening) + len(rest)], replies[len(opening) + len(rest) :]
        assert [json.loads(reply).get("changes") for reply in told[: len(opening)]] == [[]] * len(opening)
        assert exactly(told[len(opening) :]) == resumed
