"""Install the course as a stranger would, outside the checkout and with no extras, and use all of it.

python scripts/check_wheel.py [SOURCE]

SOURCE is anything that pip can build, such as a git URL; by default, this checkout.
"""

import sys

from environment import ROOT, Environment, temporary_environment

EXPECTED = {
    "course/*.ipynb": len(list((ROOT / "notebooks").glob("*.ipynb"))),
    "figures/*/widest_band.*": 2,
    "talk/*.pptx": 1,
    "talk/01_*.html": 1,
    "worksheets/*.html": 2,
    "quizzes/*.xml": 1,
    "class.csv": 1,
}


def check(source: str, env: Environment) -> None:
    env.run("pip", "wheel", "--quiet", "--no-deps", source)
    pinned = ("--only-binary", ":all:", "--constraint", ROOT / "requirements.txt")
    env.run("pip", "install", "--quiet", *pinned, *env.folder.glob("*.whl"))
    env.run_lessons()
    env.run("lecture-lib", "figures", "widest_band")
    env.run("lecture-lib", "figures", "dual", "--format", "pptx,tex", "--out", "talk")
    env.run("lecture-lib", "slides", "01")
    env.run("lecture-lib", "worksheet")
    env.run("lecture-lib", "quiz", "margin", "--format", "moodle")
    env.run("lecture-lib", "progress", "course", "--csv", "class.csv")
    found = {pattern: len(list(env.folder.glob(pattern))) for pattern in EXPECTED}
    if found != EXPECTED:
        sys.exit(f"Expected the files {EXPECTED}, but found {found}.")
    print("The wheel works.")


if __name__ == "__main__":
    with temporary_environment() as environment:
        check(sys.argv[1] if len(sys.argv) > 1 else str(ROOT), environment)
