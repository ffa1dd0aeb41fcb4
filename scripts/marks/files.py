"""Lists the files of a folder or an archive.

No archive is unpacked to the disk, so none can write there. A file is read only when it is needed.
"""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from . import InputError

MOST_MEGABYTES = 200  # for one student, unpacked
MOST_ENTRIES = 20000
MOST_DEPTH = 3  # of archives inside archives

ARCHIVE = re.compile(r"\.(zip|tgz|tar(-\d+)?(\.(gz|bz2|xz))?)$", re.IGNORECASE)
DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)


@dataclass(frozen=True)
class File:
    path: tuple[str, ...]
    size: int = 0
    load: Callable[[], bytes] | None = None  # None for a folder, a link or a device
    is_folder: bool = False
    archive: str = ""  # the student's own, that it came out of
    upload: int = 0  # Canvas numbers its uploads in order
    late: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    def __str__(self) -> str:
        return "/".join(filter(None, (self.archive, *self.path)))


class Budget:
    """What is left of one student's allowance."""

    def __init__(self) -> None:
        self.bytes, self.entries = MOST_MEGABYTES << 20, MOST_ENTRIES

    def spend(self, size: int, entries: int = 0) -> None:
        self.bytes -= size
        self.entries -= entries
        if self.bytes < 0:
            raise InputError(f"it is too large: over {MOST_MEGABYTES} MB unpacked")
        if self.entries < 0:
            raise InputError(f"it is too large: over {MOST_ENTRIES} files")

    def read(self, file: File) -> bytes:
        self.spend(0 if file.archive else file.size)  # an archive was charged as it was opened
        try:
            return file.load() if file.load else b""
        except DAMAGE as error:
            raise InputError(f"{file} cannot be read: {error}") from error


def is_litter(name: str) -> bool:
    """What macOS, Windows, git and editors leave beside the files that matter."""
    known = ("__MACOSX", ".git", ".DS_Store", "Thumbs.db", ".ipynb_checkpoints")
    return name in known or name.startswith("._")


def inner_path(name: str) -> tuple[str, ...]:
    """A path that stays inside its folder, or () if the entry is of no use."""
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
    return () if any(map(is_litter, parts)) else parts


def folder_files(folder: Path, leave_out: Path | None = None) -> Iterator[File]:
    """Follows no link, since one could lead to anyone's file."""
    for path in sorted(folder.iterdir()):
        if is_litter(path.name) or path == leave_out:
            continue
        status = path.lstat()
        load = path.read_bytes if stat.S_ISREG(status.st_mode) else None
        yield File((path.name,), status.st_size, load, stat.S_ISDIR(status.st_mode))
        if stat.S_ISDIR(status.st_mode) and os.access(path, os.R_OK | os.X_OK):
            for file in folder_files(path, leave_out):
                yield replace(file, path=(path.name, *file.path))


def zip_name(entry: zipfile.ZipInfo) -> str:
    """Canvas and macOS write UTF-8 without the flag that says so."""
    try:
        return entry.filename.encode("utf-8" if entry.flag_bits & 0x800 else "cp437").decode()
    except UnicodeError:
        return entry.filename


def read_zip_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # With the other methods, zipfile would unpack all that there is, whatever size was declared.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed by an unusual method")
    if entry.flag_bits & 1:
        raise ValueError("it needs a password")
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def zip_files(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        plain = not entry.is_dir() and not stat.S_ISLNK(entry.external_attr >> 16)
        if path := inner_path(zip_name(entry)):
            load = partial(read_zip_entry, archive, entry) if plain else None
            yield File(path, entry.file_size, load, entry.is_dir())


def tar_files(data: bytes, budget: Budget) -> Iterator[File]:
    for magic, module in ((b"\x1f\x8b", gzip), (b"BZh", bz2), (b"\xfd7zXZ", lzma)):
        if data.startswith(magic):
            with module.open(io.BytesIO(data)) as stream:
                data = stream.read(budget.bytes + 1)
            break
    budget.spend(len(data))
    archive = tarfile.TarFile(fileobj=io.BytesIO(data))
    for entry in archive:
        budget.spend(entry.size if entry.issparse() else 0, entries=1)
        if path := inner_path(entry.name):
            contents = archive.extractfile(entry) if entry.isfile() else None
            yield File(path, entry.size, contents.read if contents else None, entry.isdir())


def archive_files(file: File, budget: Budget) -> list[File]:
    """The contents of a student's archive."""
    data = budget.read(file)
    try:
        if data.startswith(b"PK"):
            inside = list(zip_files(zipfile.ZipFile(io.BytesIO(data))))
            budget.spend(sum(entry.size for entry in inside), len(inside))
        else:
            inside = list(tar_files(data, budget))
    except DAMAGE as error:
        raise InputError(f"{file} is damaged, or no archive") from error
    except InputError as error:
        raise InputError(f"{file} is refused, as {error}") from error
    return [
        replace(entry, archive=str(file), upload=file.upload, late=file.late) for entry in inside
    ]


def open_archives(
    files: list[File], budget: Budget, faults: list[str], depth: int = 0
) -> list[File]:
    """The files, with each archive's contents in its place. One that is refused adds a fault."""
    opened = []
    for file in files:
        if not file.load or not ARCHIVE.search(file.name) or depth == MOST_DEPTH:
            opened.append(file)
            continue
        allowance = budget.bytes, budget.entries
        try:
            opened += open_archives(archive_files(file, budget), budget, faults, depth + 1)
        except InputError as error:
            faults.append(str(error))
            if budget.bytes < 0 or budget.entries < 0:
                budget.bytes, budget.entries = allowance[0] // 2, allowance[1] // 2
    return opened
