"""The gallery in the order of the course: choosing from it, listing it, and its README."""

import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from lecture_lib import gallery
from lecture_lib.catalogue import unknown_name
from lecture_lib.gallery.description import changed_settings
from lecture_lib.gallery.registry import Entry, FigureSpec, Formula, WorkedTable
from lecture_lib.publish.figures.options import FORMATS
from lecture_lib.publish.lessons import find_lesson, lessons
from lecture_lib.publish.output import checksum

# The words for each exported picture, so that a later export can describe it as it was drawn.
CAPTIONS = ".captions.json"
KINDS = {FigureSpec: "figure", Formula: "formula", WorkedTable: "table"}
INTRODUCTION = """# Figures, formulas and tables

Written by `lecture-lib figures`. For other formats, themes, sizes and settings, see
`lecture-lib figures --help`."""


def choose(names: Sequence[str] = ()) -> list[Entry]:
    """The entries with these names, or of these topics or lessons. No name means all.

    >>> choose(["1"]) == choose(["maximum_margin"])
    True
    """
    place = {lesson.topic: n for n, lesson in enumerate(lessons())}
    entries = sorted(gallery.everything(), key=lambda entry: (place.get(entry.topic, 100), entry.topic))
    if not names:
        return entries
    return list({entry.name: entry for name in names for entry in _named(name, entries)}.values())


def file_stem(entry: Entry, settings: Mapping[str, object]) -> str:
    """Where an entry's files go in the output folder. Each choice of settings has a name of its own."""
    changed = changed_settings(entry, settings) if isinstance(entry, FigureSpec) else {}
    return f"{entry.topic}/{entry.name}{suffix(changed)}"


def suffix(settings: Mapping[str, object]) -> str:
    """Settings as the end of a file's name. A value that is unsafe in a file name becomes a checksum.

    >>> suffix({"kernel": "rbf", "C": 100.0}), suffix({"text": "a/b"})
    ('_C=100_kernel=rbf', '_text=c14cddc0')
    """
    parts = []
    for name, value in sorted(settings.items()):
        words = repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
        # Capitals too, since some file systems do not tell them from small letters.
        is_plain = re.fullmatch(r"[a-z0-9_.+-]{1,24}|True|False|None", words)
        parts.append(f"_{name}={words if is_plain else checksum(words.encode())[:8]}")
    return "".join(parts)


def described(entry: Entry) -> dict[str, str]:
    """An entry's name, title and caption, and its alt text or LaTeX."""
    keys = ("name", "title", "caption", "alt", "latex")
    return {key: getattr(entry, key) for key in keys if hasattr(entry, key)}


def listing(names: Sequence[str] = ()) -> str:
    """Names, kinds and titles under their topics, with each figure's settings.

    >>> print(listing(["signed_distance"]))
    maximum_margin
      signed_distance  formula  Signed distance to a hyperplane
    """
    entries = choose(names)
    width = max(len(entry.name) for entry in entries)
    lines = []
    for topic, group in groupby(entries, lambda entry: entry.topic):
        lines.append(topic)
        for entry in group:
            defaults = entry.defaults if isinstance(entry, FigureSpec) else {}
            settings = [
                f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
                for name, value in defaults.items()
                if isinstance(value, int | float | str)
            ]
            suffix = f"  [{', '.join(settings)}]" if settings else ""
            lines.append(f"  {entry.name:{width}}  {KINDS[type(entry)]:7}  {entry.title}{suffix}")
    return "\n".join(lines)


def readme(files: Collection[str], captions: Mapping[str, Mapping[str, str]]) -> str:
    """A Markdown page that shows each entry's files, in the words that `captions` has for their stem."""
    stems = sorted({name.rpartition(".")[0] for name in files})
    numbers = {lesson.topic: f"{lesson.label} " for lesson in lessons()}
    links, blocks = [], []
    for topic, group in groupby(choose(), lambda entry: entry.topic):
        sections = []
        for entry in group:
            plain = file_stem(entry, {})
            own = [s for s in stems if s == plain or captions.get(s, {}).get("name") == entry.name]
            sections += [_section(described(entry) | dict(captions.get(s, {})), s, files) for s in own]
        if sections:
            heading = numbers.get(topic, "") + topic
            links.append(f"- [{heading}](#{heading.lower().replace(' ', '-')})")
            blocks += [f"## {heading}", *sections]
    return "\n\n".join([INTRODUCTION, "\n".join(links), *blocks]) + "\n"


def _named(name: str, entries: list[Entry]) -> list[Entry]:
    topic = name
    with contextlib.suppress(ValueError):
        topic = find_lesson(name).topic
    if found := [entry for entry in entries if name == entry.name or topic == entry.topic]:
        return found
    known = dict.fromkeys(word for entry in entries for word in (entry.topic, entry.name))
    raise unknown_name("figure or topic", name, known)


def _section(words: Mapping[str, str], stem: str, files: Collection[str]) -> str:
    paths = {format: path for format in FORMATS if (path := f"{stem}.{format}") in files}
    picture = paths.get("png") or paths.get("svg")
    blocks = [
        f"### {_as_text(words['title'])}",
        f"![{_as_text(words.get('alt', words['title']))}]({picture})" if picture else "",
        _as_text(words["caption"]),
        f"```latex\n{words['latex']}\n```" if "latex" in words else "",
        " · ".join([f"`{words['name']}`", *(f"[{format}]({path})" for format, path in paths.items())]),
    ]
    return "\n\n".join(filter(None, blocks))


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$~]", r"\\\g<0>", " ".join(words.split()))
