"""Each package runs its example outside the checkout, and the examples agree."""

import ast
import json
import re
import shutil
import sys

import pytest
from installed import BINDINGS, FOLDER, ROOT, TARGET, beside_package, compiled, in_chromium, run

# ron keeps 32 bytes for good, which valgrind calls still reachable.
VALGRIND = [
    "valgrind",
    "--quiet",
    "--error-exitcode=9",
    "--leak-check=full",
    "--errors-for-leak-kinds=definite,indirect,possible",
]
ROUTE = ["stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock"]


@pytest.fixture(scope="module")
def story():
    return shutil.copytree(ROOT / "domains/starter", FOLDER / "starter", dirs_exist_ok=True) / "story.ron"


def played(output, parse=json.loads):
    *told, reply = output.splitlines()
    return told, parse(reply)["score"]


@pytest.fixture(scope="module")
def expected(story):
    turns = [request for point in ROUTE for request in [{"op": "decide"}, {"op": "happened", "plot_point": point}]]
    requests = "".join(json.dumps(request) + "\n" for request in [*turns, {"op": "score"}])
    served = run(TARGET / "debug/storyhelm", "serve", story, "--seed=7", input=requests)
    *replies, score = map(json.loads, served.splitlines())
    told = []
    for decision, point in zip(replies[::2], ROUTE, strict=True):
        told += [f"the world: {decision['action']}"] * bool(decision["action"]) + [f"the player: {point}"]
    assert len(told) > len(ROUTE)
    return told, score["score"]


@pytest.mark.parametrize(("compiler", "static"), [("cc", False), ("cc", True), ("c++", False)])
def test_the_c_game_loop_is_clean_under_valgrind(story, expected, compiler, static):
    program = compiled("c/examples/game_loop.c", compiler, static)
    assert ("libstoryhelm_c" in run("ldd", program)) != static
    assert played(run(program, story)) == expected
    # So slowed, the manager may run out of time and choose otherwise.
    assert "the player: wind_clock" in run(*VALGRIND, program, story)


def test_c_refuses_misuse_and_leaks_nothing(story):
    run(*VALGRIND, compiled("c/tests/misuse.c"), story, ROOT / "domains/noir/mediation.ron")


def test_the_header_is_the_generated_one():
    generated = run(TARGET / "unoptimized/storyhelm-generate", "header", BINDINGS / "c")
    assert (FOLDER / "c/include/storyhelm.h").read_text() == generated, "see docs/bindings.md to write it again"


def test_c_sharp_under_mono(story, expected):
    run("mcs", "-warnaserror", "-out:Game.exe", *(BINDINGS / "c/examples").glob("*.cs"))
    assert played(run("mono", "Game.exe", story, env={"LD_LIBRARY_PATH": str(FOLDER / "c/lib")})) == expected


def test_python(story, expected):
    def example(name):
        return run(sys.executable, shutil.copy(BINDINGS / "python/examples" / name, FOLDER), story)

    assert played(example("play.py"), ast.literal_eval) == expected
    assert re.findall("none|greedy|default", example("own_strategy.py")) == ["none", "greedy", "default"]
    assert example("dask_sweep.py").count("manipulation=") == 9


def test_node(story, expected):
    assert played(run("node", beside_package("wasm/examples/play.js"), story)) == expected
    tests = beside_package("wasm/tests/session.test.js")
    assert "# fail 0" in run("node", "--test", "--test-reporter=tap", tests, cwd=ROOT)


def test_typescript_finds_the_types():
    tsc = BINDINGS / "wasm/node_modules/.bin/tsc"
    for module, resolution in [("nodenext", "nodenext"), ("esnext", "bundler")]:
        flags = ["--strict", "--noEmit", "--module", module, "--moduleResolution", resolution, "--target", "es2022"]
        run(tsc, *flags, beside_package("wasm/tests/types.ts"))


def test_the_page_in_chromium(story, expected):
    beside_package("wasm/examples/page.html"), beside_package("wasm/examples/page.js")
    shown = run("node", in_chromium("play-page.js"), story.parent, *ROUTE)
    assert "Grandmother's Clock" in shown and f"Score: {expected[1]:.3f}" in shown


def test_bevy(story, expected):
    game = FOLDER / "game"
    (game / "src").mkdir(parents=True, exist_ok=True)
    shutil.copy(BINDINGS / "bevy/examples/headless.rs", game / "src/main.rs")
    # With the same versions and profile, what the plugin's own tests have compiled serves again.
    shutil.copy(ROOT / "Cargo.lock", game)
    (game / "Cargo.toml").write_text(f"""
        package = {{ name = "game", edition = "2024" }}
        profile.unoptimized = {{ inherits = "dev", debug = false, incremental = false }}
        [dependencies]
        storyhelm-bevy.path = "{BINDINGS}/bevy"
        bevy_app = {{ version = "0.20", default-features = false }}
        bevy_ecs = {{ version = "0.20", default-features = false }}
    """)
    assert played(run("cargo", "run", "--profile=unoptimized", "--target-dir", TARGET, story, cwd=game)) == expected


def test_the_manual_quotes_the_examples():
    examples = [path.read_text() for path in BINDINGS.glob("*/examples/*") if path.is_file()]
    blocks = re.findall(r"```(?:c|csharp|python|js|rust)\n(.*?)```", (ROOT / "docs/bindings.md").read_text(), re.DOTALL)
    assert len(blocks) >= 5
    for block in blocks:
        assert any(" ".join(block.split()) in " ".join(example.split()) for example in examples), block
