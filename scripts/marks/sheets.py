"""The rows of a class, as CSV files and as feedback to hand back."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from . import InputError
from .answer import Answer, find_answer
from .grading import Points, Result, unjudged
from .layouts import Student
from .roster import Entry
from .text import format_number, printable


@dataclass(eq=False)
class Row:
    student: Student
    result: Result
    answer: Answer | None = None
    entries: list[Entry] = field(default_factory=list)  # in the roster

    @property
    def file(self) -> str:
        return self.answer.file if self.answer else ""

    @property
    def level(self) -> str:
        return self.result.passed[-1] if self.result.passed else ""

    @property
    def notes(self) -> list[str]:
        return [f"Note: {printable(note)}" for note in self.answer.notes] if self.answer else []

    @property
    def reason(self) -> str:
        return ". ".join([self.result.reason.rstrip("."), *self.notes])

    def feedback(self, points: Points) -> str:
        graded = [f"Graded: {printable(self.file)}"] if self.answer else []
        return "\n".join(
            [self.result.summary(points), *graded, *self.notes, "", self.result.feedback]
        )


def first_row(student: Student, problem: Path, wanted: str = "") -> Row:
    try:
        answer = find_answer(student.files, problem, wanted)
    except InputError as error:
        return Row(student, unjudged(str(error)))
    return Row(student, unjudged("it has not been graded yet"), answer)


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    """Quotes keep a text in one cell, and an apostrophe keeps it from being taken for a formula."""

    def cell(text: str) -> str:
        text = printable(text)
        text = "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
        return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text

    return "".join(",".join(map(cell, row)) + "\n" for row in rows)


def marks_csv(rows: list[Row], points: Points) -> str:
    most = format_number(sum(points.values()))
    table = [["student", "id", "file", "verdict", "score", "max_score", "level", "late", "reason"]]
    for row in rows:
        who = [row.student.name, row.student.id, row.file]
        mark = [row.result.verdict, format_number(row.result.score(points)), most, row.level]
        late = {True: "yes", False: "no", None: ""}[row.student.late]
        table.append([*who, *mark, late, row.reason])
    return as_csv(table)


def grades_csv(rows: list[Row]) -> str:
    table = [["student", "verdict", "reason", "kernel_ms"]]
    for row in rows:
        table.append(
            [row.student.name, row.result.verdict, row.reason, format_number(row.result.kernel_ms)]
        )
    return as_csv(table)


def feedback_files(rows: list[Row], points: Points) -> dict[str, str]:
    files: dict[str, str] = {}
    for row in rows:
        parts = dict.fromkeys(filter(None, (row.student.name[:50], row.student.id[:50])))
        name = (
            re.sub(r"[/\\?]|^\.", "_", printable("_".join(parts)))
            .encode()[:230]
            .decode(errors="ignore")
        )
        while f"feedback/{name}.txt" in files:
            name += "_"
        files[f"feedback/{name}.txt"] = row.feedback(points)
    return files


def feedback_zip(rows: list[Row], points: Points) -> bytes:
    """Named so that Moodle or Canvas gives each file to its student."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, row in {row.student.feedback_name: row for row in rows}.items():
            if name:
                archive.writestr(printable(name), row.feedback(points))
    return data.getvalue()
