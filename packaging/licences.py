"""The licences of all that a download holds, gathered from where it was installed."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|ofl|lgpl)([-.].*)?", re.IGNORECASE)
NOT_TEXT = (".py", ".pyc", ".docx", ".rtf")
LIBRARY_NAME = re.compile(r".*\.(dll|dylib)|lib.*\.so[.0-9]*", re.IGNORECASE)
PREFACE = """Blockbound is under the MIT licence. It comes with the software below.
Each has a folder here, and its source is at the address given.

pygame-ce, python-bidi and zeroconf are under the LGPL. To use a changed copy of one,
run or build the game from its own source. The libraries that come with pygame-ce
have their own licences, some the LGPL; they are in docs/licenses of its source.
"""


class Part(NamedTuple):
    name: str
    about: str
    texts: list[Path]
    files: set[Path]  # those of it that are bundled


def write_licences(bundled: Iterable[str], ours: Path, folder: Path) -> None:
    """`bundled` has the path that each module and library was copied from."""
    files = {Path(path).resolve() for path in bundled if path}
    parts = list(_packages(files))
    files = files.difference(*(part.files for part in parts))
    parts += [*_debian_libraries(files), *_conda_libraries(files)]
    parts.append(_python(files.difference(*(part.files for part in parts))))
    index = [PREFACE]
    for part in [Part("Blockbound", "", [ours], set()), *parts]:
        if not part.texts:
            sys.exit(f"{part.name} would be in the download, but its licence was not found.")
        (folder / part.name).mkdir(parents=True)
        for number, text in enumerate(part.texts, 1):
            name = f"{number}-{text.parent.name}-{text.name}" if len(part.texts) > 1 else text.name
            shutil.copyfile(text, folder / part.name / f"{name.lower().removesuffix('.txt')}.txt")
        if part.about:
            libraries = sorted({path.name for path in part.files if LIBRARY_NAME.fullmatch(path.name)})
            index += [f"{part.name} {part.about}", *(f"    {name}" for name in libraries)]
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")


def _licences_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(
        path for path in paths if LICENCE_NAME.fullmatch(path.name) and path.suffix.lower() not in NOT_TEXT
    )


def _packages(files: set[Path]) -> Iterator[Part]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        paths = {Path(file.locate()).resolve() for file in package.files or ()}
        # PyInstaller's own start-up code is in every program that it makes.
        if package.name != "blockbound" and (paths & files or package.name == "pyinstaller"):
            texts = _licences_among(paths)
            about = f"{package.version}, https://pypi.org/project/{package.name}/{package.version}/"
            yield Part(package.name, about, texts, paths & files)


def _debian_libraries(files: set[Path]) -> list[Part]:
    """Libraries that Python links to. Where neither Debian nor conda owns one, it is listed with Python."""
    owned: dict[str, set[Path]] = {}
    for path in files if shutil.which("dpkg") else ():
        if LIBRARY_NAME.fullmatch(path.name) and path.is_relative_to("/usr/lib"):
            pattern = f"*/{path.parent.name}/{path.name}"  # it may know /usr/lib as /lib
            if owner := subprocess.run(["dpkg", "-S", pattern], capture_output=True, text=True).stdout:
                owned.setdefault(owner.partition(":")[0], set()).add(path)
    return [
        Part(name, "from the builder's system", [*Path("/usr/share/doc", name).glob("copyright")], paths)
        for name, paths in sorted(owned.items())
    ]


def _conda_libraries(files: set[Path]) -> Iterator[Part]:
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(record.read_text("utf-8"))
        paths = {Path(sys.base_prefix, name).resolve() for name in package["files"]} & files
        if paths and package["name"] != "python":
            texts = _licences_among(Path(package["extracted_package_dir"], "info", "licenses").glob("*"))
            yield Part(package["name"], f"{package['version']}, from conda", texts, paths)


def _python(files: set[Path]) -> Part:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = [text for home in homes for text in sorted(home.glob("LICENSE*.txt"))]
    return Part("Python", f"{platform.python_version()}, https://www.python.org/", texts, files)
