"""Handles sets of files in memory. The same files always give the same bytes, so a student's copy stays good."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]  # by their paths, written with /


def files_in(folder: Path, pattern: str = "**/*") -> Files:
    """Return the folder's files that match the pattern, by their paths within it."""
    found = (path for path in sorted(folder.glob(pattern)) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def in_folder(folder: str, files: Mapping[str, bytes]) -> Files:
    """Return the files with this folder put before each path."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def to_zip(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def from_zip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def to_pack(files: Mapping[str, bytes]) -> bytes:
    """Return a gzipped tar of the files, for assets/js/site/workers/python.js.

    A browser unpacks that far sooner than Python in it unpacks a zip. Its name must not end in .gz, because some hosts
    would then have the browser unzip it on the way.
    """
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0)


def fingerprint(files: Mapping[str, bytes]) -> str:
    """Return a short digest that changes with any file's name or content."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:10]
