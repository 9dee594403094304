import pytest

from game.editor.solver_process import SolverProcess
from tests.game.editor.drafts import TYPED
from tests.maker import Maker


@pytest.fixture
def no_solver(monkeypatch):
    """For tests that never look at a verdict: starting the solver's process would be most of their time."""
    monkeypatch.setattr(SolverProcess, "follow", lambda self, plan: None)


@pytest.fixture
def maker(no_solver):
    """A new course: the start, a platform at z = -7.5, another at -14.5, and the finish on that."""
    with Maker() as maker:
        yield maker


@pytest.fixture
def path(tmp_path):
    """A typed course file, alone in a folder."""
    (tmp_path / "mine").mkdir()
    path = tmp_path / "mine" / "mine.toml"
    path.write_text(TYPED, newline="")
    return path
