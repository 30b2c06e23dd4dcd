from playwright.sync_api import expect

from tests.support.browser.files import share
from tests.support.browser.harness import choose, settle

expect.set_options(timeout=30_000)


def test_the_photos_and_the_chosen_digits_each_outlast_a_reload_and_back(page, server):
    def assert_shows(data, words):
        expect(page).to_have_url(f"{server.url}/data?data={data}")
        expect(page.get_by_text(words)).to_be_attached()
        settle(page)

    photos, digits = ("photos", "a clean scan of a digit"), ("digits", "handwritten digit whole")
    page.goto(before := f"{server.url}/_stcore/health")
    page.goto(f"{server.url}/data")
    assert_shows(*photos)
    choose(page, "Data set", "Digits")
    assert_shows(*digits)
    page.reload()
    assert_shows(*digits)
    expect(share(page).locator("pre code")).to_have_text(page.url)
    page.go_back()
    assert_shows(*photos)
    page.go_forward()
    assert_shows(*digits)
    page.go_back()
    assert_shows(*photos)
    page.go_back()
    expect(page).to_have_url(before)
