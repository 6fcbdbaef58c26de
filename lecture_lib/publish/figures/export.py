"""Making the chosen files, and writing them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from lecture_lib import gallery
from lecture_lib.gallery.registry import Entry, FigureSpec, Formula, WorkedTable
from lecture_lib.publish.figures.contents import CAPTIONS, choose, described, file_stem, readme, suffix
from lecture_lib.publish.figures.options import PICTURES, Options, check_settings
from lecture_lib.publish.figures.pictures import pictures
from lecture_lib.publish.output import RECORD, check_replaceable, read_record, write_files
from lecture_lib.publish.workers import parallel_map

SLIDE_DPI = 240
ENTRIES_PER_WORKER = 10  # a worker takes about as long to start as to draw these


@dataclass(frozen=True)
class Exported:
    """An entry's files by format, its picture for the deck, and the words for what was drawn."""

    files: dict[str, bytes]
    slide: bytes
    words: dict[str, str]


def write_figures(names: Sequence[str], folder: Path, options: Options) -> list[Path]:
    """Export the named entries, topics or lessons, or all of them. Return the paths written."""
    entries = choose(names)
    check_settings(entries, options.settings)
    if options.formats == ("tex",) and all(isinstance(entry, FigureSpec) for entry in entries):
        raise ValueError("Only formulas and tables have LaTeX. For a figure in LaTeX, choose --format pdf.")
    subject = entries[0].name if len(entries) == 1 else entries[0].topic
    deck_name = f"{subject if len(names) == 1 else 'figures'}{suffix(options.settings)}.pptx"
    paths = write_files(folder, _files(entries, folder, deck_name, options))
    return [path for path in paths if path.name != CAPTIONS]


def _files(entries: list[Entry], folder: Path, deck: str, options: Options) -> Iterator[tuple[str, bytes]]:
    has_readme = options.formats != ("pptx",)
    if has_readme:
        check_replaceable(folder, "README.md")  # now, and not after a minute of drawing
    names = {name for name in read_record(folder / RECORD) if (folder / name).is_file()}
    captions, slides, drawn = read_record(folder / CAPTIONS), {}, []
    make, workers = partial(_make, options=options), len(entries) // ENTRIES_PER_WORKER
    for exported, entry in zip(
        parallel_map(make, [entry.name for entry in entries], workers, "figure"), entries
    ):
        stem = file_stem(entry, options.settings_of(entry))
        for format, content in exported.files.items():
            names.add(f"{stem}.{format}")
            captions[stem] = exported.words
            yield f"{stem}.{format}", content
        slides[entry.name] = exported.slide
        drawn.append(replace(entry.in_notation(options.notation), **exported.words))
    if has_readme:
        yield "README.md", readme(names, captions).encode()
        yield CAPTIONS, (json.dumps(captions, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()
    if "pptx" in options.formats:
        from lecture_lib.publish.figures import powerpoint

        yield deck, powerpoint.deck(drawn, slides, options)


def _make(name: str, options: Options) -> Exported:
    entry, files, slide = gallery.find(name).in_notation(options.notation), dict[str, bytes](), b""
    # One thread, so that sums are rounded alike however many cores there are.
    with threadpool_limits(1):
        if formats := [format for format in options.formats if format in PICTURES]:
            files, entry = pictures(entry, formats, options)
        if "pptx" in options.formats and not isinstance(entry, WorkedTable):
            sharp, entry = pictures(entry, ["png"], replace(options, dpi=options.dpi or SLIDE_DPI))
            slide = sharp["png"]
        if "tex" in options.formats and isinstance(entry, Formula | WorkedTable):
            from lecture_lib.publish.figures.latex import source

            files["tex"] = source(entry).encode()
    return Exported(files, slide, described(entry))
