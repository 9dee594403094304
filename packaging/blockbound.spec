# What PyInstaller bundles. make_download.py runs this, having put the icon in `workpath`'s parent.

import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT, WORK = Path(SPECPATH).parent, Path(workpath).parent
sys.path.insert(0, str(ROOT))

# Reached only through imports that are optional, or never run.
UNUSED = "PIL setuptools pkg_resources tkinter unittest pydoc pytest readline"
UNUSED += " ssl _ssl _hashlib bz2 lzma sqlite3"
# A Linux desktop has these, and its graphics driver may need a newer copy than the builder's.
THE_DESKTOPS = ("libstdc++.so", "libgcc_s.so", "libz.so", "libexpat.so", "libGL", "libEGL", "libX", "libxcb")
THE_DESKTOPS += ("libbsd.so", "libmd.so")

analysis = Analysis(
    [str(ROOT / "run.py")],
    pathex=[str(ROOT)],
    hiddenimports=["glsl"],
    excludes=UNUSED.split(),
    datas=[
        *collect_data_files("glsl"),
        *collect_data_files("game"),
        *collect_data_files("chardet"),
        *collect_data_files("font_fredoka_one"),
        *collect_data_files("fontpkg_varela_round"),
    ],
)
binaries, datas = analysis.binaries, analysis.datas
if sys.platform == "linux":
    # The links are not needed, and some ways of unpacking a zip turn them into broken files.
    binaries, datas = (
        [entry for entry in entries if entry[2] != "SYMLINK" and not entry[0].startswith(THE_DESKTOPS)]
        for entries in (binaries, datas)
    )
if sys.platform == "win32" and (runtime := Path(sys.base_prefix, "ucrtbase.dll")).exists():
    # Wine's own C runtime is not enough for NumPy. Windows 10 and later ignore this copy.
    binaries = [*binaries, ("ucrtbase.dll", str(runtime), "BINARY")]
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
