"""`lecture-lib worksheet` and `lecture-lib quiz`."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from lecture_lib.cli.shared import Commands, report

MIN_SAFE_SEED = 10**12


def add_commands(commands: Commands) -> None:
    """Declare the arguments."""
    example = "lecture-lib worksheet margin roc --versions 3"
    add = commands.add(
        "worksheet", _worksheet, "write a printable problem sheet and its key", example, out="worksheets"
    )
    _add_shared(add, versions=1)
    example = "lecture-lib quiz margin roc --format moodle --versions 30"
    add = commands.add("quiz", _quiz, "write a question bank for Moodle or Canvas", example, out="quizzes")
    add("--format", choices=("moodle", "qti"), default="moodle", help="qti is for Canvas; default: moodle")
    _add_shared(add, versions=20)


def _add_shared(add: Callable[..., argparse.Action], versions: int) -> None:
    add("topics", nargs="*", metavar="TOPIC", help="a topic or its lesson; default: all")
    add("--list", action="store_true", help="show the topics, and write nothing")
    add("--seed", type=int, metavar="N", help="repeats a run; default: a random one, shown only in the key")
    add("--versions", type=int, default=versions, metavar="K", help="up to 1000; default: %(default)s")
    add("--notation", metavar="beta|FILE", help="write β and β₀ for w and b, or the symbols in a file")


def _worksheet(args: argparse.Namespace) -> None:
    from lecture_lib.publish.worksheets import write_worksheets

    _run(args, lambda: write_worksheets(args.topics, args.out, args.seed, args.versions, args.notation))


def _quiz(args: argparse.Namespace) -> None:
    from lecture_lib.publish.quiz import write_quiz

    _run(
        args, lambda: write_quiz(args.topics, args.out, args.format, args.seed, args.versions, args.notation)
    )


def _run(args: argparse.Namespace, write: Callable[[], list[Path]]) -> None:
    from lecture_lib.publish.assignment import listing

    if args.list:
        print(listing())
        return
    report(write(), args.out)
    if args.seed is not None and abs(args.seed) < MIN_SAFE_SEED:
        print(
            "A student could guess this seed and make the key. For marks, leave out --seed.", file=sys.stderr
        )
