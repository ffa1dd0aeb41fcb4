"""Sorts a download's files by student, as Moodle, Canvas or a folder of folders names them."""

from __future__ import annotations

import re
import zipfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import InputError
from .answer import ANSWER
from .files import ARCHIVE, DAMAGE, File, folder_files, zip_files


@dataclass
class Student:
    name: str
    id: str
    files: list[File] = field(default_factory=list)
    late: bool | None = None  # None where nothing says
    feedback_name: str = ""  # the name under which the system takes feedback back


# A folder "Ada Lovelace_123_assignsubmission_file", which ended in "_" before Moodle 4.1, or the
# same as the start of a file's name. A group has its own name and number, and the default one none.
MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?", re.DOTALL)

# "lovelaceada_LATE_123_4567_student-1.cu": the student, the upload and the file. What was typed in
# or linked to has no upload.
CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_|late_)?(?P<id>anon_[^_]+|(?<=_)\d+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))",
    re.DOTALL,
)


def moodle(file: File) -> tuple[Student, File] | None:
    for depth, part in enumerate(file.path):
        if match := MOODLE.fullmatch(part):
            name, number, rest = match.groups("")
            student = Student(name, number)
            student.feedback_name = f"{name}_{number}_assignsubmission_file_/feedback.txt"
            return student, replace(file, path=(*filter(None, [rest]), *file.path[depth + 1 :]))
    return None


def canvas(file: File) -> tuple[Student, File] | None:
    """The name may be that of a folder, where a student's archive has been unpacked."""
    for depth, part in reversed(list(enumerate(file.path))):
        match = CANVAS.fullmatch(part)
        if not match or (file.is_folder and part == file.name):
            continue
        student = Student(match["name"] or match["id"], match["id"], late=bool(match["late"]))
        if match["upload"]:
            student.feedback_name = part[: match.start("file")] + "feedback.txt"
        path = (match["file"] or match["typed"], *file.path[depth + 1 :])
        return student, replace(
            file, path=path, upload=int(match["upload"] or 0), late=bool(match["late"])
        )
    return None


def folders(file: File) -> tuple[Student, File] | None:
    """A folder for each student, or one file: ada.cu, ada.zip."""
    name = file.path[0]
    if len(file.path) > 1 or not file.load:
        return None if name[0] == "." else (Student(name, name), replace(file, path=file.path[1:]))
    if suffix := ARCHIVE.search(name) or ANSWER.search(name):
        return Student(name[: suffix.start()], name[: suffix.start()]), file
    return None


# A layout says whose a file is, and gives it the path that the student gave it.
LAYOUTS = {"moodle": moodle, "canvas": canvas, "folders": folders}


def without_wrapper(files: list[File]) -> list[File]:
    """A zip of a folder of students has that folder at its top."""
    inside = [replace(file, path=file.path[1:]) for file in files if len(file.path) > 1]
    students = {found[0].id for file in inside if (found := folders(file))}
    one_clone = any(file.path == ("common", "gpu.h") for file in inside)
    wrapped = len({file.path[0] for file in files}) == 1 and len(students) > 1 and not one_clone
    return inside if wrapped else files


def read_download(download: Path, system: str, out: Path) -> tuple[list[Student], list[str]]:
    """The students, and the files that are nobody's."""
    try:
        if download.is_dir():
            files = list(folder_files(download.resolve(), leave_out=out.resolve()))
        else:
            files = list(zip_files(zipfile.ZipFile(download)))
            files = without_wrapper(files) if system == "folders" else files
    except DAMAGE as error:
        raise InputError(f"'{download}' is neither a folder nor a whole zip") from error
    if any(file.path == ("common", "gpu.h") for file in files):
        raise InputError(
            f"'{download}' is one copy of the course: name the folder that holds them all"
        )

    students: dict[str, Student] = {}
    strays = []
    for file in sorted(files, key=lambda file: file.path):
        found = LAYOUTS[system](file)
        if not found:
            strays += [] if file.is_folder else [str(file)]
            continue
        owner, own = found
        student = students.setdefault(owner.id or owner.name, owner)
        if own.upload > max((earlier.upload for earlier in student.files), default=0):
            student.late, student.feedback_name = owner.late, owner.feedback_name
        if own.path and not own.is_folder:
            student.files.append(own)

    if not students:
        other = [name for name in ("moodle", "canvas") if any(map(LAYOUTS[name], files))]
        raise InputError(
            f"'{download}' holds no submission in the layout of {system}"
            + (f": try --from {other[0]}" if other else "")
        )
    return list(students.values()), strays
