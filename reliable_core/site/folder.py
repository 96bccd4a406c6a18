"""Writes the site into a folder, in place of the one that was there. It never removes anything else."""

import json
import os
from pathlib import Path

from reliable_core.utils.archives import Files
from reliable_core.utils.errors import ScenarioError, quote_values
from reliable_core.utils.files import write_file

MANIFEST = "published.json"
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # what a file manager leaves in a folder that it has shown


def check_folder(folder: Path, force: bool = False) -> set[str]:
    """Return the files that an earlier publishing left there. Without `force`, a folder with any other is refused."""
    try:
        if folder.exists() and not folder.is_dir():
            raise ScenarioError(f"{str(folder)!r} is a file.", "Name a new or empty folder.")
        listed, held = _read_manifest(folder), set()
        for parent, folders, files in os.walk(folder):
            here = Path(parent).relative_to(folder)
            held |= {(here / name).as_posix() for name in files if name not in _LITTER}
            # A link, or a folder that holds nothing of ours, is someone else's as a whole.
            for name in list(folders):
                inside = f"{(here / name).as_posix()}/"
                if (folder / inside).is_symlink() or not any(file.startswith(inside) for file in listed):
                    folders.remove(name)
                    held.add(inside)
    except OSError as error:
        raise ScenarioError(f"Cannot read {str(folder)!r}: {error.strerror}.", "Name another folder.") from None
    if not force and (strangers := sorted(held - listed)):
        raise ScenarioError(
            f"{str(folder)!r} holds what was not published there: {quote_values(strangers, 5)}. Nothing was changed.",
            "Name a new or empty folder, or move those out. With --force they stay, unless the site needs their names.",
        )
    return held & listed


def _read_manifest(folder: Path) -> set[str]:
    try:
        return {MANIFEST, *map(str, json.loads((folder / MANIFEST).read_bytes())["reliable-lab"])}
    except (FileNotFoundError, IsADirectoryError, ValueError, KeyError, TypeError):
        return set()


def replace_site(folder: Path, files: Files, force: bool = False) -> None:
    """Write these files, and remove those of the earlier site that are no longer needed.

    Every file is on the manifest before it is written, so publishing again mends a run that was cut short.
    """
    before = check_folder(folder, force) - {MANIFEST}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _write_manifest(folder, before | files.keys())
        for name in sorted(files, key=lambda name: name.endswith(".html")):  # a page comes after all that it needs
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if (folder / name).is_symlink():  # what it points to is not ours
                (folder / name).unlink()
            write_file("folder", folder / name, files[name])
        for name in before - files.keys():
            _remove(folder, folder / name)
        _write_manifest(folder, set(files))
    except OSError as error:
        raise ScenarioError(f"Cannot write in {str(folder)!r}: {error.strerror}.", "Name another folder.") from None


def _write_manifest(folder: Path, names: set[str]) -> None:
    write_file("folder", folder / MANIFEST, json.dumps({"reliable-lab": sorted(names)}, indent=0).encode())


def _remove(folder: Path, file: Path) -> None:
    file.unlink()
    for parent in file.parents:
        if parent == folder or any(path.name not in _LITTER for path in parent.iterdir()):
            return
        for litter in parent.iterdir():
            litter.unlink()
        parent.rmdir()
