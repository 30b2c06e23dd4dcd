from gdssl_core.datasets import downloads
from pages.parts.text import literal

JOINER = "\u2060"


def test_a_download_address_and_a_windows_path_can_be_copied():
    url = downloads.registry()["orl/ORL_32x32.mat"][1]
    shown = literal(f"Save {url} as C:\\data\\orl")
    assert f"Save <{url}> as " in shown
    assert JOINER not in shown


def test_a_users_address_is_no_link():
    assert literal("https://example.org").startswith(f"https\\:{JOINER}")
