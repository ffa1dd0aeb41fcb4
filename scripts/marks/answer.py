"""Picks the answer out of all that a student handed in, with the headers that it includes."""

from __future__ import annotations

import hashlib
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from . import InputError
from .files import ARCHIVE, Budget, File, inner_path, open_archives
from .text import printable, some_of

ANSWER = re.compile(r"\.(cu|cpp|cc|cxx)(\.txt)?$|(?<=^student)\.(c|txt)$", re.IGNORECASE)

# Canvas tells a second upload of a name from the first by -1, -2 and so on, and then by a UUID.
CANVAS_COPY = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.[A-Za-z]\w*)+$)")

# In a copy of the course these hold kernels that are not the student's.
COURSE_FOLDERS = ("bin", "build", "common", "docs", "scripts", "tests")


@dataclass
class Answer:
    file: str  # as the student knows it
    path: str  # its key in `sources`
    sources: dict[str, bytes]
    notes: list[str] = field(default_factory=list)

    def digest(self) -> str:
        return hashlib.sha256(repr((self.path, sorted(self.sources.items()))).encode()).hexdigest()

    def write(self, folder: Path) -> Path:
        for path, data in self.sources.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        return folder / self.path


class Submission:
    """One student's files, with their archives opened."""

    def __init__(self, files: list[File]) -> None:
        budget = Budget()
        self.read = cache(budget.read)  # so that each file is charged once
        self.faults: list[str] = []
        self.earlier = earlier_tries(files)
        files = [file for file in files if file not in self.earlier]
        self.files = [f for f in open_archives(files, budget, self.faults) if not f.is_folder]

    def text(self, file: File) -> str:
        """Good enough to search, even if it is UTF-16."""
        return self.read(file).replace(b"\0", b"").decode(errors="replace")

    def own_sources(self) -> list[File]:
        copies = {f.path[:-2] for f in self.files if f.path[-2:] == ("common", "gpu.h")}
        theirs = [(*top, folder) for top in copies for folder in COURSE_FOLDERS]
        return [
            file
            for file in self.files
            if file.load
            and ANSWER.search(given_name(file))
            and not any(file.path[: len(folder)] == folder for folder in theirs)
        ]

    def included_by(self, answer: File) -> dict[str, bytes]:
        """The student's files that the answer includes, at any remove, by the names it uses."""
        by_path: dict[str, File] = {}
        for file in sorted(self.files, key=lambda f: (f.archive == answer.archive, f.upload)):
            for name in (file.name, given_name(file)) if file.load else ():
                by_path["/".join((*file.path[:-1], name))] = file

        found: dict[str, bytes] = {}
        waiting = [("/".join(answer.path), answer)]
        while waiting:
            path, file = waiting.pop()
            for name in re.findall(r'#\s*include\s*"([^"\n]+)"', self.text(file)):
                header = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
                if header in by_path and header not in found:
                    found[header] = self.read(by_path[header])
                    waiting.append((header, by_path[header]))
        return found


def given_name(file: File) -> str:
    """The name that the student gave it."""
    renamed = file.upload and not file.archive and len(file.path) == 1
    return CANVAS_COPY.sub("", file.name) if renamed else file.name


def earlier_tries(files: list[File]) -> list[File]:
    """The answers and archives that were uploaded again under the same name."""
    latest = {given_name(file): file.upload for file in sorted(files, key=lambda f: f.upload)}
    replaced = [file for file in files if 0 < file.upload < latest[given_name(file)]]
    return [f for f in replaced if ANSWER.search(given_name(f)) or ARCHIVE.search(given_name(f))]


def stem(file: File) -> str:
    """student, for Student.cu.txt and for "student (2).cu"."""
    return re.sub(r" ?\(\d+\)$", "", ANSWER.sub("", given_name(file))).lower()


def prefer(files: list[File], merit: Callable[[File], Any]) -> list[File]:
    """Those with the most of it."""
    most = max(map(merit, files), default=None)
    return [file for file in files if merit(file) == most]


def named_files(submission: Submission, wanted: str) -> list[File]:
    """For --file, which may lie under a folder that an archive added."""
    *folder, name = inner_path(wanted) or ("",)
    return [
        file
        for file in submission.files
        if file.load
        and ["", *file.path[:-1]][len(file.path) - len(folder) :] == folder
        and ANSWER.sub(".cu", given_name(file)).lower() == ANSWER.sub(".cu", name).lower()
    ]


def likely_files(submission: Submission, problem: Path) -> tuple[list[File], list[File]]:
    """The files that could be the answer, and the likeliest of those."""
    skeleton, headers = (
        "\n".join(path.read_text(errors="replace") for path in problem.glob(pattern))
        for pattern in ("student.cu", "*.h")
    )
    functions = set(re.findall(r"\b(\w+_student) *\(", headers))
    sources = submission.own_sources()
    files = [file for file in sources if any(name in submission.text(file) for name in functions)]
    if not files and len({stem(file) for file in sources}) == 1:
        files = sources  # the grader will say what it lacks
    files = prefer(files, lambda file: submission.text(file).split() != skeleton.split())
    files = prefer(files, lambda file: file.late)  # an earlier try cannot be the late one
    best = prefer(files, lambda file: stem(file) == "student")
    if len(set(map(stem, best))) == 1:
        best = prefer(best, lambda file: file.upload)
    return files, prefer(best, lambda file: file.path[-2:-1] == (problem.name,))


def find_answer(files: list[File], problem: Path, wanted: str = "") -> Answer:
    """Raises InputError if the answer is missing or ambiguous."""
    submission = Submission(files)
    if wanted:
        named = named_files(submission, wanted)
        possible = best = prefer(named, lambda file: (file.upload, -len(file.path)))
    else:
        possible, best = likely_files(submission, problem)
    best = prefer(best, lambda file: given_name(file).lower().endswith(".cu"))

    if not best:
        names = [f"{file}{'' if file.load else ' (a link)'}" for file in submission.files]
        among = f" among {some_of(names)}" if names else ": there are no files"
        raise InputError("; ".join(submission.faults) or f"missing: no {wanted or 'answer'}{among}")
    chosen = best[0]
    if len({submission.read(file) for file in best}) > 1:
        raise InputError(f"ambiguous: the answer could be {some_of(list(map(str, best)))}")

    notes = submission.faults
    name = ANSWER.sub("", given_name(chosen)) + ".cu"
    if not given_name(chosen).endswith(".cu"):
        notes.append(f"{given_name(chosen)} was read as {name}")
    others = [file for file in possible if submission.read(file) != submission.read(chosen)]
    if others := others + submission.earlier:
        notes.append(f"not graded: {some_of(list(map(str, others)))}")
    path = "/".join((*chosen.path[:-1], printable(name)))
    return Answer(
        str(chosen), path, {**submission.included_by(chosen), path: submission.read(chosen)}, notes
    )
