"""What every test shares: seeded property tests, and a home folder that is not the user's."""

import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """Whatever a test starts, in this process or another, saves under the test's own folder."""
    monkeypatch.setenv("BLOCKBOUND_DATA_DIR", str(tmp_path / "data"))
