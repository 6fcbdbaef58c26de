"""The problems of one worksheet or quiz: topics by versions, in the instructor's notation."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from lecture_lib import notation as notations
from lecture_lib.markup import Table
from lecture_lib.notation import Notation
from lecture_lib.problems import TOPICS, Problem, find_topic, problems
from lecture_lib.problems.problem import Blank, Diagram, Part
from lecture_lib.publish.output import checksum

MAX_VERSIONS = 1000
# Too many seeds for a student to try them all against their own sheet.
SEEDS = range(10**17, 10**18)


@dataclass(frozen=True)
class Assignment:
    """`versions[topic]` has one problem for each version, of which the first `distinct[topic]` differ."""

    versions: dict[str, list[Problem]]
    distinct: dict[str, int]
    seed: int
    count: int
    code: str

    @property
    def label(self) -> str:
        """What names its files: the topics, if they are few, and the code."""
        return "_".join([*(self.versions if len(self.versions) <= 4 else ()), self.code])

    @property
    def repeats(self) -> list[str]:
        """A sentence for each topic whose generator ran out."""
        return [
            f"The topic {topic} has only {distinct} different sets of answers here, so version "
            f"{distinct + 1} repeats version 1, and so on."
            for topic, distinct in self.distinct.items()
            if distinct < self.count
        ]


def listing() -> str:
    """Each topic with its lesson and its problem's title."""
    return "\n".join(
        f"{name:18}{topic.lesson:25}{topic.make(Random(0)).title}" for name, topic in TOPICS.items()
    )


def assign(
    names: Sequence[str], seed: int | None, count: int, notation: str | Path | Notation | None = None
) -> Assignment:
    """Draw `count` versions on the named topics, or on all. With no seed, a random one is used."""
    if not 1 <= count <= MAX_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {MAX_VERSIONS}, but got {count}.")
    topics, symbols = list(dict.fromkeys(map(find_topic, names))) or list(TOPICS), notations.load(notation)
    seed = secrets.choice(SEEDS) if seed is None else seed
    drawn = {topic: problems(topic, seed, count) for topic in topics}
    distinct = {topic: len(set(map(id, versions))) for topic, versions in drawn.items()}
    # The code pairs sheets with keys and keeps last week's files apart. It does not reveal the seed.
    shown = repr([(versions[0].story, versions[0].facts) for versions in drawn.values()])
    code = checksum(f"{shown}{symbols}".encode())[:6].upper()
    if symbols.changes:
        drawn = {topic: [in_notation(p, symbols) for p in versions] for topic, versions in drawn.items()}
    return Assignment(drawn, distinct, seed, count, code)


def in_notation(problem: Problem, notation: Notation) -> Problem:
    """The same problem with other symbols, in its words, tables and pictures."""
    read: list[str] = []

    def words(original: object) -> str:
        read.append(str(original))
        return notation.text(read[-1])

    def table(old: Table) -> Table:
        rows = [
            [Blank(words(c.value)) if isinstance(c, Blank) else words(c) for c in row] for row in old.rows
        ]
        return Table(list(map(words, old.header)), rows)

    def diagram(old: Diagram) -> Diagram:
        blank, solved = (
            re.sub(r"(?<=>)[^<]+(?=</text>)", lambda found: notation.text(found[0]), svg)
            for svg in (old.blank, old.solved)
        )
        return Diagram(blank, solved, words(old.blank_alt), words(old.solved_alt))

    def part(old: Part) -> Part:
        answers = [replace(answer, label=words(answer.label)) for answer in old.answers]
        steps, filled = list(map(words, old.steps)), table(old.table) if old.table else None
        return Part(words(old.question), answers, steps, words(old.discussion), old.lines, filled)

    exhibits = [table(e) if isinstance(e, Table) else diagram(e) for e in problem.exhibits]
    parts = list(map(part, problem.parts))
    rewritten = Problem(words(problem.title), words(problem.story), exhibits, parts, problem.facts)
    _refuse_clash(problem.title, " ".join(read), notation)
    return rewritten


def _refuse_clash(title: str, words: str, notation: Notation) -> None:
    # "a" and "A" alone are English words, and the problems use neither as a symbol.
    letters = set(re.findall(r"(?<![A-Za-z'(])[B-Zb-z](?![A-Za-z])|[α-ωΑ-Ω]", words))
    for old, new in notation.changes.items():
        if old in letters and new.letter in letters - notation.changes.keys():
            raise ValueError(
                f"The problem “{title}” uses {new.letter} for something else, so it cannot stand for {old}. "
                "Choose another symbol, or leave out that topic."
            )
