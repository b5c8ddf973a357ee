import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.disks import disk_full_after, ordinary_users_folder

from nardi.atomic import atomic_write


def write(path, content=b"new"):
    with atomic_write(path) as file:
        file.write(content)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "match.mat").write_bytes(b"old")
    return path


def test_the_old_file_can_be_read_until_the_new_one_is_whole(old):
    with atomic_write(old) as file:
        file.write(b"new, after ")
        file.flush()
        file.write(old.read_bytes())
    assert contents(old.parent) == {"match.mat": b"new, after old"}


@pytest.mark.parametrize("size", [200, 100_000], ids=["when closing", "when writing"])
@pytest.mark.parametrize("name", ["match.mat", "another.mat"])
def test_a_full_disk_leaves_no_stump_and_the_error_names_the_file(old, name, size):
    with pytest.raises(OSError, match="too large") as failure, disk_full_after(100):
        write(old.with_name(name), bytes(size))
    assert failure.value.filename == str(old.with_name(name))
    assert contents(old.parent) == {"match.mat": b"old"}


def test_ctrl_c_leaves_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), atomic_write(old) as file:
        file.write(bytes(100_000))
        signal.default_int_handler(signal.SIGINT, None)
    assert contents(old.parent) == {"match.mat": b"old"}


def test_an_error_about_something_else_is_not_blamed_on_the_file(old):
    with pytest.raises(BrokenPipeError) as failure, atomic_write(old):
        raise BrokenPipeError(32, "Broken pipe")
    assert failure.value.filename is None


@pytest.mark.parametrize("target", ["match.mat", "not-yet.mat"])
def test_a_symbolic_link_stays_and_its_target_is_written(old, target):
    (link := old.with_name("latest.mat")).symlink_to(target)
    write(link)
    assert link.is_symlink()
    assert old.with_name(target).read_bytes() == b"new"


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o755])
def test_permissions_are_kept_even_while_writing(old, mode):
    old.chmod(mode)
    with atomic_write(old) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == mode
    assert stat.S_IMODE(old.stat().st_mode) == mode


def test_a_new_file_gets_the_usual_permissions(old):
    write(new := old.with_name("n" * 255))
    assert new.stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize(
    ("read_only", "cause"), [("match.mat", "Permission denied"), (".", "its folder")]
)
def test_a_read_only_file_or_folder_is_refused(read_only, cause):
    with ordinary_users_folder() as folder:
        write(path := folder / "match.mat", b"old")
        (folder / read_only).chmod(0o555)
        with pytest.raises(PermissionError, match=cause) as failure:
            write(path)
        assert failure.value.filename == str(path)
        assert contents(folder) == {"match.mat": b"old"}


@pytest.mark.parametrize("name", ["missing/a.mat", "match.mat/a.mat", "loop", ""])
def test_a_path_that_cannot_be_a_file_is_refused_before_any_work(old, name):
    old.with_name("loop").symlink_to("loop")
    with pytest.raises(OSError) as failure, atomic_write(old.parent / name):
        pytest.fail("the block ran")
    assert os.fspath(failure.value.filename) == str(old.parent / name)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read_bytes)
        write(pipe)
        assert received.result() == b"new"
    assert pipe.is_fifo()


def test_standard_output_is_written_in_place_even_if_it_leads_to_a_file(old):
    program = (
        "from nardi.atomic import atomic_write\n"
        "with atomic_write('/dev/stdout') as file: file.write(b' new')\n"
        "print(' last', end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b" new last"
    with old.open("ab") as log:
        subprocess.run([sys.executable, "-c", program], stdout=log, check=True)
    assert old.read_bytes() == b"old new last"
