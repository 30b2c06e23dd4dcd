"""What a screen measures, as seen from the back row or on a phone."""

from pathlib import Path

MEASURE = Path(__file__).with_name("measure.js").read_text().partition("export default ")[2]
DRAWN = """() => [...document.querySelectorAll('[class*="st-key-picture-"]')].every((node) =>
    node.querySelector(".main-svg") || [...node.querySelectorAll("*")].some(
        (one) => one.shadowRoot?.querySelector(".viewer[data-paints], .sketch")))"""


def measure(page):
    page.wait_for_function(DRAWN)
    page.wait_for_timeout(150)
    return page.evaluate(MEASURE)
