"""The packages as `bindings/install` left them, outside the checkout."""

import functools
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BINDINGS = Path(__file__).resolve().parents[1]
ROOT = BINDINGS.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
FOLDER = Path(sys.prefix).parent


def run(*command, cwd=FOLDER, env=None, **more):
    env = os.environ | {"PKG_CONFIG_PATH": str(FOLDER / "c/lib/pkgconfig")} | (env or {})
    ran = subprocess.run(command, check=False, cwd=cwd, env=env, capture_output=True, text=True, timeout=1200, **more)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@functools.cache
def compiled(source, compiler="cc", static=False):
    program = FOLDER / f"{Path(source).stem}-{compiler}-{'static' if static else 'shared'}"
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", *["--static"] * static, "storyhelm"))
    if static:
        flags[flags.index("-lstoryhelm_c")] = "-l:libstoryhelm_c.a"
    else:
        flags.append(f"-Wl,-rpath,{FOLDER}/c/lib")
    run(compiler, "-O2", "-Wall", "-Wextra", "-pedantic", "-Werror", BINDINGS / source, *flags, "-o", program)
    return program


def beside_package(source):
    """A copy of a script where `import "storyhelm"` finds the installed npm package."""
    return Path(shutil.copy(BINDINGS / source, FOLDER / "js"))


def in_chromium(driver):
    beside_package("tests/drivers/chromium.js")
    shutil.copytree(
        BINDINGS / "wasm/node_modules/playwright-core", FOLDER / "js/node_modules/playwright-core", dirs_exist_ok=True
    )
    return beside_package(f"tests/drivers/{driver}")
