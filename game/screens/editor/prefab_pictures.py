"""The pictures of the library's prefabs. Only those in sight are made, and one at most in a frame."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.scene import Scene
from engine.tilted import ZERO
from game.courses.design import Design, PrefabCopy
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.editor.importing import prefabs_used
from game.editor.prefab_library import FilePictures, LibraryPrefab, pictured, read_pictures
from game.play.previews import Previews
from game.screens.editor.palette import BACKDROP, PICTURE_SIZE
from game.view.framed import framed_picture

DEEPEST_METRES = 8.0  # under its origin, a cliff or a pillar runs out of the picture

Listed = LibraryPrefab | str  # a prefab of the library, or the name of one in the course


@dataclass(frozen=True, eq=False)
class PrefabPicture:
    """What one picture shows. It is drawn once, and known by its identity."""

    plan: Plan
    version: object  # what it was made from

    def scene(self) -> Scene:
        width, height = PICTURE_SIZE
        boxes = np.array([piece.bounds for piece in self.plan.pieces]).reshape(-1, 2, 3)
        heights = boxes[:, :, 1]
        is_deep = len(boxes) and heights.min() < -DEEPEST_METRES < 0 <= heights.max()
        heights.clip(min=-DEEPEST_METRES, out=heights)
        return framed_picture(
            replace(self.plan, sky=BACKDROP.sky), width / height, boxes if is_deep else None
        )


class PrefabPictures:
    """The pictures so far. Another process reads the files."""

    def __init__(self) -> None:
        self.ready: dict[Listed, PrefabPicture] = {}
        self.loading = False  # whether the next poll may well bring another
        self._previews = Previews(read_pictures)

    def problem(self, prefab: Listed) -> str:
        """Why a prefab's file cannot be used, if that is known."""
        preview = None if isinstance(prefab, str) else self._previews.get(prefab.path)
        return preview.problem if preview else ""

    def poll(self, in_sight: Sequence[Listed], design: Design) -> None:
        """Ask for the files that are needed, and make the first picture that is missing or out of date."""
        self._previews.poll(list(dict.fromkeys(p.path for p in in_sight if isinstance(p, LibraryPrefab))))
        self.loading = self._previews.due_soon
        for prefab in in_sight:
            old = self.ready.get(prefab)
            new = _of_course(prefab, design, old) if isinstance(prefab, str) else self._of_file(prefab, old)
            if new and new is not old:
                self.ready[prefab] = new
                self.loading = True
                return

    def close(self) -> None:
        self._previews.close()

    def _of_file(self, prefab: LibraryPrefab, old: PrefabPicture | None) -> PrefabPicture | None:
        preview = self._previews.get(prefab.path)
        if not isinstance(preview, FilePictures) or (old and old.version is preview):
            return old
        return PrefabPicture(preview.plans[prefab], preview)


def _of_course(name: str, design: Design, old: PrefabPicture | None) -> PrefabPicture:
    copy = PrefabCopy(use=name, position=ZERO)
    version = design.colors, [design.prefabs[used] for used in prefabs_used([copy], design.prefabs)]
    if old and old.version == version:
        return old
    try:
        return PrefabPicture(pictured(replace(design, pieces=(copy,))), version)
    except CourseError:  # a prefab that has no copy may be one that cannot have any
        return PrefabPicture(Plan(), version)
