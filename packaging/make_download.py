"""Builds a zip that plays with no Python, for the system that this runs on. See docs/download.md."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import time
import zipfile
from itertools import islice
from pathlib import Path

from licences import write_licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
WORK = ROOT / "build" / f"download-{SYSTEM}"
ICON_PIXELS = 256
# For each system, what a player opens, and the program that prints.
PROGRAMS = {
    "windows": ("Blockbound.exe", r".\blockbound-console.exe"),
    "macos": ("Blockbound.app", "Blockbound.app/Contents/MacOS/Blockbound"),
}.get(SYSTEM, ("Blockbound", "./Blockbound"))


def main() -> None:
    sys.path.insert(0, str(ROOT))
    from engine.host.images import png_bytes
    from game import __version__
    from game.app.icon import icon

    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    (WORK / "icon.png").write_bytes(png_bytes(icon(ICON_PIXELS)))
    folder = freeze()
    readme = (HERE / "README.txt").read_text("utf-8")
    (folder / "README.txt").write_text(
        readme.format(version=__version__, game=PROGRAMS[0], console=PROGRAMS[1]), "utf-8"
    )
    for page in ("tutorial", "editor", "typing", "course-files"):
        shutil.copyfile(ROOT / "docs" / f"{page}.md", folder / f"{page}.txt")
    bundled = json.loads((WORK / "bundled.json").read_text())
    if (runtime := Path(sys.base_prefix, "ucrtbase.dll")).exists():
        # Wine's own C runtime is not enough for NumPy. Windows 10 and later ignore this copy.
        shutil.copyfile(runtime, folder / runtime.name)
        bundled.append(str(runtime))
    write_licences(bundled, ROOT / "LICENSE", folder / "licences")
    try_out(folder / PROGRAMS[1])
    machine = platform.machine().lower().replace("amd64", "x86_64")
    archive = pack(folder, ROOT / "dist" / f"blockbound-{__version__}-{SYSTEM}-{machine}.zip")
    print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.0f} MB).")


def freeze() -> Path:
    """Returns the folder that the player unpacks."""
    places = "--workpath", str(WORK), "--distpath", str(WORK / "out")
    command = [
        sys.executable,
        "-m",
        "PyInstaller",
        "--log-level",
        "WARN",
        *places,
        str(HERE / "blockbound.spec"),
    ]
    if subprocess.run(command).returncode:
        sys.exit('PyInstaller failed. If it is missing, install it with: pip install -e ".[download]"')
    folder = WORK / "out" / "Blockbound"
    if SYSTEM == "macos":  # the app holds all that the folder did
        shutil.rmtree(folder)
        folder.mkdir()
        folder.with_suffix(".app").rename(folder / PROGRAMS[0])
    elif SYSTEM != "windows":  # a Linux program has no icon of its own, so this is for a menu entry
        shutil.copyfile(WORK / "icon.png", folder / "blockbound.png")
    return folder


def try_out(program: Path) -> None:
    """Files that PyInstaller has missed show only in use: read a course, solve it, draw it and save."""
    steps = [
        ("export lava lava.toml", ""),
        ("check lava.toml --record lava.replay", ""),
        ("replay lava.replay --verify", ""),
        ("headless --data-dir data --language ru", '{"screenshot": "picker.png"}\n{"click": "Endless"}'),
    ]
    if SYSTEM != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        steps.append(("bench spinner --frames 5", ""))  # in a real window
    for line, request in steps:
        done = subprocess.run(
            [program, *line.split()], input=request, cwd=WORK, capture_output=True, text=True
        )
        if done.returncode or '"error"' in done.stdout:
            sys.exit(f"The built game failed at `{line}`:\n{done.stdout[-500:]}{done.stderr}")
    if not (WORK / "data" / "save.json").exists():
        sys.exit("The built game did not save.")
    if not editor_proves(program):
        sys.exit("The built game's editor gave no verdict.")
    if not race_is_joined(program):
        sys.exit("The built game could not join its own race.")
    if SYSTEM == "linux" and library_path_passed_on(program, "/players/own") != "/players/own":
        sys.exit("The built game passes its own libraries on to the programs that it starts.")


def editor_proves(program: Path) -> bool:
    """Its solver is the same program, started again."""
    with headless(program, "--edit") as game:
        return bool(wait_for("Beatable", game))


def race_is_joined(program: Path) -> bool:
    with headless(program, "--host", "--port", "0") as host:
        address = wait_for(r"127\.0\.0\.1:[0-9]+", host)
        with headless(program, "--join", address) as guest:
            return bool(wait_for("Player 2", guest))


def library_path_passed_on(program: Path, given: str) -> str:
    """A name in Japanese makes pygame start `fc-list`, so a script of that name can see what it inherits."""
    script = WORK / "fc-list"
    script.write_text('#!/bin/sh\nprintf %s "$LD_LIBRARY_PATH" >inherited\n')
    script.chmod(0o755)
    environment = os.environ | {"PATH": f"{WORK}:{os.environ['PATH']}", "LD_LIBRARY_PATH": given}
    command = [str(program), "headless", "--players", "2", "--name", "日本", "--data-dir", "data"]
    subprocess.run(command, input=b"{}", cwd=WORK, env=environment, capture_output=True)
    return (WORK / "inherited").read_text()


def headless(program: Path, *options: str) -> "subprocess.Popen[str]":
    command = [str(program), "headless", *options, "--data-dir", "data"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=WORK, text=True)


def wait_for(pattern: str, game: "subprocess.Popen[str]") -> str:
    """What matches in a reply, or nothing after a minute."""
    assert game.stdin and game.stdout
    for reply in islice(game.stdout, 600):
        if found := re.search(pattern, reply):
            return found[0]
        time.sleep(0.1)
        print("{}", file=game.stdin, flush=True)
    return ""


def pack(folder: Path, archive: Path) -> Path:
    """Unlike `shutil.make_archive`, this keeps links as links, which a Mac's app needs."""
    archive.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                packed.writestr(link, str(path.readlink()))
            else:
                packed.write(path, name)
    return archive


if __name__ == "__main__":
    main()
