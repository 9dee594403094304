"""Runs first in the download, and takes back what PyInstaller's launcher put in the environment.

Otherwise every program that the game starts, such as the file manager, would load the download's libraries in
place of its own. The game still finds them, since the loader reads its search path only at start-up. When the
game starts itself again, as the solver, the launcher sets the copy up afresh.
"""

import os
import sys

if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
