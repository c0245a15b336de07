import pytest

from linreg_ui.export.site import SiteError, build_site, folder, runtime
from linreg_ui.lab.room import Room


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and file.name != folder.RECORD)
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in files}


def test_someone_elses_folder_is_refused_before_any_download(tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"my home page")
    for taken in (tmp_path, tmp_path / "index.html"):
        with pytest.raises(SiteError, match="not a site that this command wrote"):
            build_site(Room(), taken)
    assert contents(tmp_path) == {"index.html": b"my home page"}
    assert not capsys.readouterr().out


def test_a_new_build_removes_the_old_one_and_nothing_else(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "gone/index.html": b"1", "lab/a.bin": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    folder.write(tmp_path, {"index.html": b"2", "lab/b.bin": b"2"})
    assert contents(tmp_path) == {"index.html": b"2", "lab/b.bin": b"2", "CNAME": b"mine"}
    assert not (tmp_path / "gone").exists()
    with pytest.raises(SiteError, match="CNAME is in the way"):
        folder.write(tmp_path, {"CNAME": b"ours"})


def test_the_record_cannot_name_a_file_outside_the_site(tmp_path):
    folder.write(tmp_path / "site", {"index.html": b"1"})
    (tmp_path / "thesis.tex").write_bytes(b"years of work")
    (tmp_path / "site" / folder.RECORD).write_text("index.html\n../thesis.tex")
    folder.write(tmp_path / "site", {"index.html": b"2"})
    assert (tmp_path / "thesis.tex").exists()


def test_a_missing_npm_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SiteError, match="needs npm, which comes with Node"):
        build_site(Room(), tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_failed_download_says_why_and_keeps_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setattr(runtime, "NUMPY", "0.0.1")
    with pytest.raises(SiteError, match=r"(?s)could not download numpy.*No matching distribution"):
        runtime.numpy()
    assert contents(tmp_path) == {}


def test_a_damaged_download_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    runtime.cache_folder().mkdir()
    (runtime.cache_folder() / f"pyodide-{runtime.PYODIDE}.tgz").write_bytes(b"half a file")
    with pytest.raises(SiteError, match="is damaged; delete it"):
        runtime.pyodide()
