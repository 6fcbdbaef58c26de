"""`lecture-lib lab` and `lecture-lib progress`."""

import argparse

from lecture_lib.cli.shared import Commands, path


def add_commands(commands: Commands) -> None:
    """Declare the arguments."""
    add = commands.add(
        "lab", _lab, "copy the lessons to your own folder and open them", "lecture-lib lab course"
    )
    add("folder", nargs="?", type=path, default="workbook", metavar="DIR", help="default: workbook")
    add("--no-launch", action="store_true", help="copy the lessons, but do not start JupyterLab")
    add("--fresh", action="append", default=[], metavar="LESSON", help="put a new copy beside yours")
    add("--no-browser", action="store_true", help="print JupyterLab's address instead of opening it")
    add("--port", type=int, help="default: the first free one from 8888")

    add = commands.add(
        "progress",
        _progress,
        "show which exercises a class's saved notebooks have right",
        "lecture-lib progress submissions.zip --csv class.csv",
    )
    add("paths", nargs="+", type=path, metavar="PATH", help="folders, zip files or notebooks")
    add("--csv", type=path, metavar="FILE", help="also write the table of students by exercises")


def _lab(args: argparse.Namespace) -> None:
    from lecture_lib.publish import lab, workbook

    for line in workbook.copy_lessons(args.folder, args.fresh):
        print(line, flush=True)
    if not args.no_launch:
        lab.launch(args.folder, browser=not args.no_browser, port=args.port)


def _progress(args: argparse.Namespace) -> None:
    from lecture_lib.publish import output, progress, submissions

    found = submissions.read_submissions(args.paths)
    if not found.marks:
        raise ValueError(
            " ".join(["Found no notebook with the course's exercises.", *progress.skipped(found)])
        )
    if args.csv:
        try:
            output.write_files(args.csv.parent, {args.csv.name: progress.as_csv(found)})
        except ValueError as error:
            raise ValueError(str(error).replace("another folder with --out", "another name")) from error
    print(progress.report(found))
    if args.csv:
        print(f"\nWrote {args.csv}")
