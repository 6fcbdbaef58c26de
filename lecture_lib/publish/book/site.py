"""`lecture-lib book`: all the site's files, and writing them."""

from collections.abc import Sequence
from pathlib import Path

from lecture_lib.publish import output
from lecture_lib.publish.book import runtime
from lecture_lib.publish.book.book import ASSETS, Book
from lecture_lib.publish.book.downloads import Repository, notebook_files
from lecture_lib.publish.book.generator import check_tools, generate
from lecture_lib.publish.book.outline import in_reading_order
from lecture_lib.publish.lessons import find_lesson, lessons

# Names in these folders follow the contents, so each edition would leave the last one's files behind.
RENAMED_FOLDERS = (f"{ASSETS}/", "pagefind/")
REWRITTEN_FOLDERS = ("_static/", "colab/", "decks/", "notebooks/")
OTHER_PAGES = ("index", "practice", "decks", "gallery", "search")


def write_book(folder: Path, names: Sequence[str], repo: str | None, max_frames: int) -> list[Path]:
    """Build the site from the named lessons, or from all, and return the paths of its files."""
    if max_frames < 1:
        raise ValueError(f"--frames must be at least 1, but got {max_frames}.")
    chosen = in_reading_order({find_lesson(name) for name in names} or lessons())
    book = Book(chosen, None if repo is None else Repository.at(repo), max_frames)
    check_tools()
    # The build takes minutes, so refuse now what would be refused at its end.
    earlier = output.read_record(folder / output.RECORD)
    pages = [f"{name}.html" for name in (*OTHER_PAGES, *(lesson.name for lesson in chosen))]
    for name in [*pages, *(name for name in earlier if name.startswith(REWRITTEN_FOLDERS))]:
        output.check_replaceable(folder, name)
    files = site_files(book)
    paths = output.write_files(folder, files)
    remove_outdated(folder, {name: earlier[name] for name in earlier.keys() - files.keys()})
    return paths


def site_files(book: Book) -> dict[str, bytes]:
    """The contents of each file, by its name."""
    # A wrong argument is refused without waiting for matplotlib.
    from lecture_lib.publish.book import extras, in_browser
    from lecture_lib.publish.book.frames import add_frames
    from lecture_lib.publish.book.lesson import LessonPage

    settings = runtime.add_python(book) | {"stopped": in_browser.stopped_html()}
    read = [LessonPage(lesson, book) for lesson in book.lessons]
    pages = [extras.home_page(read, book), *(each.page for each in read), extras.practice_page()]
    pages += [extras.decks_page(read, book), extras.gallery_page(read, book)]
    # All explorers are drawn together, so that the worker processes start once.
    frames = iter(add_frames([explorer for each in read for explorer in each.explorers], book))
    settings["frames"] = {each.page.name: [next(frames) for _ in each.explorers] for each in read}
    settings["exercises"] = {each.page.name: [e.name for e in each.exercises if not e.needs] for each in read}
    book.files |= notebook_files(book.lessons, book.repository)
    # Without .nojekyll, GitHub Pages leaves out the folder _static.
    return generate(pages, settings) | book.files | {".nojekyll": b""}


def remove_outdated(folder: Path, checksums: dict[str, str]) -> None:
    """Delete an earlier edition's pictures and indexes, if they are exactly as it wrote them."""
    for path in [path for name in RENAMED_FOLDERS for path in (folder / name).rglob("*")]:
        written = checksums.get(path.relative_to(folder).as_posix())
        if written and path.is_file() and written == output.checksum(path.read_bytes()):
            path.unlink()
