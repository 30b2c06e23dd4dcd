"""What `explore` shows in a notebook, in Chromium."""

import pytest
from playwright.sync_api import expect

from gdssl_core import GDSSL, explore, load_example
from gdssl_core.studies.verdicts import percent

expect.set_options(timeout=30_000)
MARKUP = "<img src=x onerror=alert(1)> **a**"


@pytest.mark.filterwarnings("ignore::gdssl_core.UnreachedWarning")
def test_two_outputs_of_explore_share_a_notebook_and_leave_it_alone(page, tmp_path):
    data = load_example("data=moons&n=100&labels=2")
    arrays = data.X_train, data.y_train, data.X_privileged
    tested = explore(*arrays, X_test=data.X_test, y_test=data.y_test, class_names=["A", MARKUP])
    (notebook := tmp_path / "notebook.html").write_text(
        f"<meta charset=utf-8>{tested._repr_html_()}{explore(*arrays)._repr_html_()}", "utf-8"
    )
    page.goto(notebook.as_uri())
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    figure = first.locator("#overview .figure").last
    shares = [GDSSL(k).fit(*arrays).score(data.X_test, data.y_test) for k in (10, 1)]
    assert shares[0] != shares[1]
    expect(figure).to_have_text(percent(shares[0]))
    first.locator("input[name=k]").press("Home")
    expect(figure).to_have_text(percent(shares[1]))
    expect(first.locator("#overview .legend")).to_contain_text(MARKUP[:10])
    second.get_by_role("button", name="Graphs").click()
    expect(second.locator("#graphs .viewer[data-paints]")).to_be_visible()
    expect(second.locator("input[name=k]")).to_have_attribute("aria-valuetext", "10")
    expect(second.locator(".verdict")).to_contain_text("X_test and y_test")
    assert (page.url, page.evaluate("document.styleSheets.length")) == (notebook.as_uri(), 0)
    tested.save(saved := tmp_path / "saved.html")
    page.goto(saved.as_uri())
    expect(page.locator(".figures b").last).to_have_text(percent(shares[0]))
