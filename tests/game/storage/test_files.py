"""The one way to write a file, and what it says when it cannot."""

import os
import stat
import sys
import threading
import time

import pytest

from game.storage.failures import WriteError
from game.storage.files import check_writable, write_file
from game.storage.outputs import write_keeping_old

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix links, permissions or limits")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_makes_folders_and_leaves_no_draft(tmp_path):
    path = tmp_path / "a" / "é 雲" / ("n" * (250 if os.name == "posix" else 60))
    check_writable(path)
    assert files_in(tmp_path) == {}
    write_file(path, b"old and long")
    write_file(path, b"new")
    assert files_in(tmp_path) == {path.name: b"new"}


@pytest.mark.parametrize("write", [check_writable, lambda path: write_file(path, b"new")])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("", "not a plain file"),
        (os.devnull, "not a plain file" if os.name == "posix" else "Cannot write"),
        ("file/inside", "one of its folders is a file"),
        ("n" * 300, "no file can have that name"),
        ("a\0b", "no file can have that name"),
    ],
    ids=["folder", "device", "under a file", "long", "NUL"],
)
def test_the_advice_fits_the_place(tmp_path, write, name, words):
    (tmp_path / "file").write_bytes(b"mine")
    with pytest.raises(WriteError, match=words):
        write(tmp_path / name)
    assert files_in(tmp_path) == {"file": b"mine"}


@posix_only
def test_a_link_is_written_through_and_permissions_are_kept(tmp_path):
    link, real = tmp_path / "link", tmp_path / "elsewhere" / "real"
    link.symlink_to(real)
    with pytest.raises(WriteError, match="its drive or folder is not there"):
        write_file(link, b"old")
    real.parent.mkdir()
    write_file(link, b"old")
    real.chmod(0o600)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, b"new", 0o600)


@posix_only
def test_only_its_owner_may_read_a_private_file_whatever_it_replaces(tmp_path):
    (tmp_path / "old").touch()
    (tmp_path / "old").chmod(0o644)
    for path in (tmp_path / "new", tmp_path / "old"):
        write_file(path, b"secret", private=True)
        assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"secret", 0o600)


@posix_only
@pytest.mark.parametrize("write", [write_file, write_keeping_old])
def test_a_write_that_runs_out_of_room_leaves_the_old_file_alone(tmp_path, write):
    import resource

    (tmp_path / "shot.png").write_bytes(b"old")
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, room[1]))
    try:
        with pytest.raises(WriteError, match="Make room"):
            write(tmp_path / "shot.png", bytes(6_000_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
    assert files_in(tmp_path) == {"shot.png": b"old"}


def test_in_the_players_own_folder_only_that_files_stale_drafts_are_removed(tmp_path):
    names = [".my.toml.0123456789ab.tmp", ".other.0123456789ab.tmp"]
    for name in names:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, time.time() - 3600))
    write_file(tmp_path / "my.toml", b"new")
    assert set(files_in(tmp_path)) == {"my.toml", names[1]}


def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    scanner = threading.Timer(0.2, (tmp_path / "file").open("rb").close)
    scanner.start()
    write_file(tmp_path / "file", b"new")
    scanner.join()
    assert files_in(tmp_path) == {"file": b"new"}


@windows_only
def test_a_file_that_stays_open_is_left_alone_and_the_cause_named(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with (tmp_path / "file").open("rb"), pytest.raises(WriteError, match="another program has the file open"):
        write_file(tmp_path / "file", b"new")
    assert files_in(tmp_path) == {"file": b"old"}
