"""The files of a whole class: a folder or a zip, at any depth and under any names."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from reliable_core.errors import ScenarioError
from reliable_core.teaching.handins import MOST_BYTES

MOST_FILES = 10_000
_MOST_IN_A_STUDENTS_ZIP = 20
_LITTER = ("__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class Delivered(NamedTuple):
    name: str
    read: Callable[[], bytes]  # at most one byte past the limit


def delivered(place: Path, but: Path) -> list[Delivered]:
    """By name. `but` is the file of marks, which may lie among them."""
    if not place.exists():
        raise ScenarioError(f"There is no such folder or zip as {str(place)!r}. Check its name.")
    if place.is_dir():
        files = (file for one in _in_folder(place, but) for file in _unwrapped(one))
    elif place.suffix.lower() == ".zip" or zipfile.is_zipfile(place):
        try:
            files = (file for one in _in_zip(zipfile.ZipFile(place)) for file in _unwrapped(one))
        except _DAMAGE:
            raise ScenarioError(f"{str(place)!r} is a damaged zip. Download it again.") from None
    else:
        return [Delivered(place.name, partial(_from_disk, place))]
    found = [file for _, file in zip(range(MOST_FILES + 1), files, strict=False)]
    if not 0 < len(found) <= MOST_FILES:
        held = f"over {MOST_FILES:,} files" if found else "no files"
        raise ScenarioError(f"{str(place)!r} holds {held}. Name the folder or the zip that has the hand-ins.")
    return sorted(found, key=lambda file: file.name)


def _in_folder(folder: Path, but: Path) -> Iterator[Delivered]:
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            name = path.relative_to(folder).as_posix()
            if not _is_litter(name) and path.resolve() != but.resolve():
                yield Delivered(name, partial(_from_disk, path))


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Delivered]:
    for member in archive.infolist():
        if not member.filename.endswith("/") and not _is_litter(member.filename):
            yield Delivered(member.filename, partial(_from_zip, archive, member))


def _unwrapped(file: Delivered) -> list[Delivered]:
    """A student may zip their one file. Any other zip stays one file, which is no hand-in."""
    if not file.name.lower().endswith(".zip"):
        return [file]
    try:
        inside = list(_in_zip(zipfile.ZipFile(io.BytesIO(file.read()))))
    except _DAMAGE:
        return [file]
    if not 0 < len(inside) <= _MOST_IN_A_STUDENTS_ZIP:
        return [file]
    return [Delivered(f"{file.name}/{name}", read) for name, read in inside]


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or part.startswith("._") for part in PurePosixPath(name).parts)


def _from_disk(path: Path) -> bytes:
    if not path.is_file():
        raise ScenarioError("It is not an ordinary file.")
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"The file cannot be read: {error.strerror}.") from None


def _from_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MOST_BYTES:
        return bytes(MOST_BYTES + 1)  # enough to be refused, with nothing unpacked
    try:
        with archive.open(member) as file:
            return file.read(MOST_BYTES + 1)
    except _DAMAGE:
        raise ScenarioError("The file cannot be unpacked: it is damaged, or has a password.") from None
