"""Making the chosen files, and writing them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from lecture_lib import gallery
from lecture_lib.gallery.registry import Entry, FigureSpec, Formula, WorkedTable
from lecture_lib.publish.figures.contents import choose, file_name, readme
from lecture_lib.publish.figures.options import PICTURES, Options, check_settings
from lecture_lib.publish.figures.pictures import pictures
from lecture_lib.publish.output import RECORD, read_record, write_files
from lecture_lib.publish.workers import each

SLIDE_DPI = 240
ENTRIES_PER_WORKER = 10  # a worker takes about as long to start as to draw these


def write_figures(names: Sequence[str], folder: Path, options: Options) -> list[Path]:
    """Export the named entries, topics or lessons, or all of them. Return the paths written."""
    entries = choose(names)
    check_settings(entries, options.settings)
    if options.formats == ("tex",) and all(isinstance(entry, FigureSpec) for entry in entries):
        raise ValueError("Only formulas and tables have LaTeX. For a figure in LaTeX, choose --format pdf.")
    subject = entries[0].name if len(entries) == 1 else entries[0].topic
    deck_name = f"{subject if len(names) == 1 else 'figures'}.pptx"
    return write_files(folder, _files(entries, folder, deck_name, options))


def _files(entries: list[Entry], folder: Path, deck: str, options: Options) -> Iterator[tuple[str, bytes]]:
    planned = {file_name(entry, format) for entry in entries for format in _formats(entry, options)}
    if planned:
        earlier = {name for name in read_record(folder / RECORD) if (folder / name).is_file()}
        yield "README.md", readme(planned | earlier).encode()
    slides = {}
    make, names = partial(_make, options=options), [entry.name for entry in entries]
    for files, entry in zip(each(make, names, len(names) // ENTRIES_PER_WORKER, "figure"), entries):
        slides[entry.name] = files.pop("slide", b"")
        yield from ((file_name(entry, format), content) for format, content in files.items())
    if "pptx" in options.formats:
        from lecture_lib.publish.figures import powerpoint

        yield deck, powerpoint.deck(entries, slides, options)


def _formats(entry: Entry, options: Options) -> list[str]:
    possible = PICTURES if isinstance(entry, FigureSpec) else (*PICTURES, "tex")
    return [format for format in options.formats if format in possible]


def _make(name: str, options: Options) -> dict[str, bytes]:
    entry, files = gallery.find(name), dict[str, bytes]()
    # One thread, so that sums are rounded alike however many cores there are.
    with threadpool_limits(1):
        if formats := [format for format in options.formats if format in PICTURES]:
            files |= pictures(entry, formats, options)
        if "pptx" in options.formats and not isinstance(entry, WorkedTable):
            files["slide"] = pictures(entry, ["png"], replace(options, dpi=options.dpi or SLIDE_DPI))["png"]
        if "tex" in options.formats and isinstance(entry, Formula | WorkedTable):
            from lecture_lib.publish.figures.latex import source

            files["tex"] = source(entry).encode()
    return files
