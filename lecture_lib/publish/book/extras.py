"""The pages that come from no notebook: the front page, practice, the decks and the gallery."""

from collections.abc import Sequence
from itertools import groupby

from lecture_lib import gallery
from lecture_lib.gallery.registry import CSS_PIXELS_PER_INCH, FigureSpec
from lecture_lib.problems import TOPICS
from lecture_lib.publish.book.book import TITLE, Book, Page, widget
from lecture_lib.publish.book.frames import FRAMES_PER_WORKER
from lecture_lib.publish.book.lesson import LessonPage, add_picture, practice_html
from lecture_lib.publish.book.prose import section
from lecture_lib.publish.lessons import lessons
from lecture_lib.publish.slides import build_decks
from lecture_lib.publish.slides.command import MAX_STOPS
from lecture_lib.publish.slides.course import course_deck, deck_files, find_deck
from lecture_lib.publish.workers import parallel_map

PART = "More"


def home_page(lesson_pages: Sequence[LessonPage], book: Book) -> Page:
    """What the course is, and each lesson with its question and the learner's progress."""
    sections = [section(1, TITLE, widget("welcome", first=book.lessons[0]))]
    for part, members in groupby(lesson_pages, lambda member: member.page.part):
        sections.append(section(2, part, widget("cards", lessons=list(members))))
    sections.append(section(2, "Your work", widget("your_work", repository=book.repository)))
    return Page("index", "", sections)


def practice_page() -> Page:
    """Problems on any topic."""
    form = practice_html("all", next(iter(TOPICS)), 1, list(TOPICS))
    return Page("practice", PART, [section(1, "Practice problems", widget("practice_introduction") + form)])


def decks_page(lesson_pages: Sequence[LessonPage], book: Book) -> Page:
    """Build the lessons' decks and, for the whole course, the lectures'."""
    names = [path.stem for path in deck_files()]
    titles = {each.page.name: each.page.sections[0].title for each in lesson_pages if each.page.name in names}
    lectures = (
        [name for name in names if not name[0].isdigit()] if set(book.lessons) == set(lessons()) else []
    )
    if wanted := [*titles, *lectures]:
        decks = build_decks(wanted, max_stops=min(MAX_STOPS, book.max_frames))
        book.files |= {f"decks/{name}": content for name, content in decks.items()}
    html = widget("decks", titles=titles, lectures={name: _lecture_title(name) for name in lectures})
    return Page("decks", PART, [section(1, "Slides", html)])


def _lecture_title(name: str) -> str:
    return course_deck(find_deck(name)).cover.title.text


def gallery_page(lesson_pages: Sequence[LessonPage], book: Book) -> Page:
    """Every figure with its caption, lesson by lesson."""
    topics = {lesson.topic for lesson in book.lessons}
    specs = [
        entry for entry in gallery.everything() if isinstance(entry, FigureSpec) and entry.topic in topics
    ]
    names = [spec.name for spec in specs]
    drawn = dict(
        zip(names, list(parallel_map(gallery.render, names, len(names) // FRAMES_PER_WORKER, "figure")))
    )
    sections = [section(1, "Figure gallery", widget("gallery_introduction"))]
    for member in lesson_pages:
        figures = [
            (spec, add_picture(drawn[spec.name], spec.alt, round(CSS_PIXELS_PER_INCH * spec.size[0]), book))
            for spec in specs
            if spec.topic == member.lesson.topic
        ]
        if figures:
            sections.append(section(2, member.page.sections[0].title, widget("gallery", figures=figures)))
    return Page("gallery", PART, sections)
