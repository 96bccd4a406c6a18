"""Finds the files of a whole class in a folder or a zip, at any depth and under any names."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from reliable_core.teaching.homework.handins import MAX_BYTES
from reliable_core.utils.errors import ScenarioError

MAX_FILES = 10_000
_MAX_DEPTH = 3  # of zips within zips: a student's, in the class's, in one more
_MAX_INNER_ZIP_BYTES = 256 * 2**20  # a zip inside another is unpacked in memory
_FILES_IN_ANY_ZIP = 20  # a zip of this many files is opened, however many other zips there are
_UTF8_NAME = 0x800  # the flag by which a zip says that a member's name is UTF-8
_LITTER = ("__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True, eq=False)
class SubmittedFile:
    """A file on the disk, or a member of the zip that it is `inside`."""

    name: str
    place: Path | zipfile.ZipInfo
    inside: "SubmittedFile | None" = None
    refusal: str = ""  # why a zip was not opened

    @property
    def zip_date(self) -> tuple[int, ...]:
        """The minute that its zip gives the file. One on the disk has none, since copying changes a file's date."""
        return () if isinstance(self.place, Path) else self.place.date_time[:5]

    def read(self, limit: int = MAX_BYTES) -> bytes:
        """Return the content, or one byte more than `limit` if it is longer."""
        if self.refusal:
            raise ScenarioError(self.refusal)
        if isinstance(self.place, Path):
            return _from_disk(self.place, limit)
        assert self.inside is not None
        try:
            with _open_zip(self.inside).open(self.place) as file:
                return file.read(limit + 1)
        except _DAMAGE:
            raise ScenarioError("The file cannot be unpacked: it is damaged, or has a password.") from None


def submitted_files(place: Path, skip: Collection[Path]) -> list[SubmittedFile]:
    """Return the files in order of name. `skip` are the command's other files, which may lie among them."""
    if not place.exists():
        raise ScenarioError(f"There is no such folder or zip as {str(place)!r}.", "Check its name.")
    if place.is_dir():
        files = list(islice(_in_folder(place, {path.resolve() for path in skip}), MAX_FILES + 1))
    elif place.suffix.lower() == ".zip" or zipfile.is_zipfile(place):
        try:
            files = _members(SubmittedFile("", place))
        except _DAMAGE:
            raise ScenarioError(f"{str(place)!r} is a damaged zip.", "Download it again.") from None
    else:
        return [SubmittedFile(place.name, place)]
    if not 0 < len(files) <= MAX_FILES:
        held = f"over {MAX_FILES:,} files" if files else "no files"
        raise ScenarioError(f"{str(place)!r} holds {held}.", "Name the folder or the zip that has the hand-ins.")
    return sorted(_expand_zips(files, MAX_FILES, _MAX_DEPTH), key=lambda file: file.name)


def _in_folder(folder: Path, skip: Collection[Path]) -> Iterator[SubmittedFile]:
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            name = path.relative_to(folder).as_posix()
            if not _is_litter(name) and path.resolve() not in skip:
                yield SubmittedFile(name, path)


def _expand_zips(files: list[SubmittedFile], room: int, depth: int) -> Iterator[SubmittedFile]:
    """Yield the files, with each zip replaced by what it holds. The zips share the `room` for files equally."""
    zips = {file for file in files if depth and file.name.lower().endswith(".zip")}
    share = room // max(len(zips), 1)
    for file in files:
        try:
            members = _members(file) if file in zips else []
        except _DAMAGE:
            yield replace(file, refusal="The zip is damaged or too large to open here. Unpack it, and mark again.")
            continue
        if len(members) > max(share, min(room, _FILES_IN_ANY_ZIP)):
            yield replace(file, refusal=f"The zip holds {len(members):,} files. Unpack the hand-in, and mark again.")
        else:
            yield from _expand_zips(members, share, depth - 1) if members else [file]


def _members(archive: SubmittedFile) -> list[SubmittedFile]:
    return [
        SubmittedFile(f"{archive.name}/{_name_of(member)}".removeprefix("/"), member, archive)
        for member in _open_zip(archive).infolist()
        if not member.is_dir() and not _is_litter(member.filename)
    ]


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's name. Many programs write it in UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


@lru_cache(maxsize=_MAX_DEPTH + 1)  # files are read in order of name, so each zip is needed for one stretch
def _open_zip(archive: SubmittedFile) -> zipfile.ZipFile:
    if isinstance(archive.place, Path):
        if not archive.place.is_file():
            raise zipfile.BadZipFile
        return zipfile.ZipFile(archive.place)
    if archive.place.file_size > _MAX_INNER_ZIP_BYTES:
        raise zipfile.BadZipFile
    return zipfile.ZipFile(io.BytesIO(archive.read(_MAX_INNER_ZIP_BYTES)))


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or part.startswith("._") for part in PurePosixPath(name).parts)


def _from_disk(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise ScenarioError("It is not an ordinary file.")
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise ScenarioError(f"The file cannot be read: {error.strerror}.") from None
