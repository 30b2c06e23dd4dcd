import stat

from gdssl_core.common.paths import writable_cache_folder


def test_a_cache_folder_is_created_empty(tmp_path, monkeypatch):
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path / "new"))
    assert writable_cache_folder("layouts") == tmp_path / "new" / "layouts"
    assert not list((tmp_path / "new" / "layouts").iterdir())


def test_a_private_folder_stands_in_for_one_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "layouts").write_text("a file in the folder's place")
    monkeypatch.setenv("GDSSL_CACHE", str(tmp_path))
    (writable_cache_folder("layouts") / "kept").write_text("yes")
    assert (writable_cache_folder("layouts") / "kept").read_text() == "yes"
    assert stat.S_IMODE(writable_cache_folder("layouts").parent.stat().st_mode) == 0o700
