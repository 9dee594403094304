# What PyInstaller bundles. make_download.py runs this, having put the icon in `workpath`'s parent.

import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT, WORK = Path(SPECPATH).parent, Path(workpath).parent
sys.path.insert(0, str(ROOT))

# Reached only through imports that are optional, or never run.
UNUSED = "PIL setuptools pkg_resources tkinter unittest pydoc pytest readline"
UNUSED += " _hashlib bz2 lzma sqlite3"
# Any Linux desktop has the first kind, and its graphics driver may need a newer copy than the builder's.
# Windows 10 and later have the second.
THE_SYSTEMS = ("libstdc++.so", "libgcc_s.so", "libz.so", "libexpat.so", "libGL", "libEGL", "libX", "libxcb")
THE_SYSTEMS += ("libbsd.so", "libmd.so", "api-ms-win-", "ucrtbase.dll")

analysis = Analysis(
    [str(ROOT / "run.py")],
    pathex=[str(ROOT)],
    hiddenimports=["glsl", *collect_submodules("zeroconf")],
    runtime_hooks=[str(ROOT / "packaging" / "restore_environment.py")],
    excludes=UNUSED.split(),
    datas=[
        *collect_data_files("glsl"),
        *collect_data_files("game"),
        *collect_data_files("chardet"),
        *collect_data_files("font_fredoka_one"),
        *collect_data_files("fontpkg_nunito"),
        *collect_data_files("fontpkg_varela_round"),
    ],
)
binaries, datas = analysis.binaries, analysis.datas
if sys.platform != "darwin":
    # Only a Mac needs the links, and some ways of unpacking a zip turn them into broken files.
    binaries, datas = (
        [entry for entry in entries if entry[2] != "SYMLINK" and not entry[0].startswith(THE_SYSTEMS)]
        for entries in (binaries, datas)
    )
(WORK / "bundled.json").write_text(json.dumps([entry[1] for entry in (*analysis.pure, *binaries)]))

modules = PYZ(analysis.pure)
# A Windows program either has a console or has none, so the commands that print get one of their own.
names = {"Blockbound": False} | ({"blockbound-console": True} if sys.platform == "win32" else {})
icon = None if sys.platform == "linux" else str(WORK / "icon.png")
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in names.items()
]
folder = COLLECT(*programs, binaries, datas, name="Blockbound")
if sys.platform == "darwin":
    BUNDLE(folder, name="Blockbound.app", icon=icon)
