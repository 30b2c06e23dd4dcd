"""A lesson's first letter that is not ASCII can come after a large image."""

from gdssl_core.readers.files import File


def test_utf_8_is_read_as_such_however_late_it_shows():
    text = f"image = {'A' * 250_000}\n[Tuning λ and T]\n"
    assert File("lecture.ini", text.encode()).text(prose=True) == text
