import pwd

import pytest
from support.disks import ordinary_users_folder

from nardi import load_rules, paths
from nardi.cli.main import run
from nardi.engine.evaluation.registry import SHIPPED, network_path, own_network_path
from nardi.errors import FileError
from nardi.storage.database import Database


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The system's temporary folder, and the working one, for this test alone."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(paths, "_private_temporary_dir", lambda: folder)
    paths._writable_or_temporary.cache_clear()
    yield folder
    paths._writable_or_temporary.cache_clear()


@pytest.fixture(params=["no home", "unwritable"])
def no_data_dir(request, tmp_path, monkeypatch):
    if request.param == "unwritable":
        (tmp_path / "file").touch()
        monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path / "file" / "data"))
        return
    monkeypatch.setenv("NARDI_CACHE_DIR", str(paths.cache_dir()))
    for variable in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "NARDI_DATA_DIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


def test_the_database_never_moves_to_a_temporary_folder(no_data_dir, temporary):
    with pytest.raises(FileError, match=r"cannot write to the data folder .* set NARDI_DATA_DIR"):
        Database()
    assert not any(temporary.iterdir())


def test_training_is_refused_before_it_starts(no_data_dir, temporary, capsys):
    assert run(["train", "--games", "1"]) == 2
    assert capsys.readouterr().err.startswith("nardi: cannot write to the data folder")
    assert not any(temporary.iterdir())


def test_what_keeps_no_data_needs_no_data_folder(no_data_dir, tmp_path, capsys):
    assert run(["hint", "start", "3-1", "--level", "expert"]) == 0
    assert "8/5 6/5" in capsys.readouterr().out
    Database(str(tmp_path / "elsewhere.sqlite")).close()


def test_the_cache_does_move_to_a_temporary_folder(no_data_dir, temporary, tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_CACHE_DIR", str(paths.data_dir()))
    assert paths.cache_dir() == temporary


def test_data_that_the_first_release_left_in_the_temporary_folder_is_named(no_data_dir, temporary):
    (temporary / "nardi.sqlite").touch()
    with pytest.raises(FileError, match=f"move {temporary}/nardi.sqlite"):
        paths.writable_data_dir()


def test_a_tilde_means_the_home_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("NARDI_DATA_DIR", "~/club")
    assert paths.writable_data_dir() == tmp_path / "club"


def test_a_read_only_folder_gives_its_network_and_a_closed_one_the_shipped(monkeypatch):
    rules = load_rules("long")
    shipped = network_path(rules)
    assert shipped.parent == SHIPPED
    with ordinary_users_folder() as folder:
        monkeypatch.setenv("NARDI_DATA_DIR", str(folder))
        (own := own_network_path(rules)).parent.mkdir()
        own.touch()
        folder.chmod(0o500)
        assert network_path(rules) == own
        with pytest.raises(FileError, match="Permission denied"):
            paths.writable_data_dir()
        folder.chmod(0)
        assert network_path(rules) == shipped
        folder.chmod(0o700)
