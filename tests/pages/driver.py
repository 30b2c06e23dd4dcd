"""Runs the app's pages without a browser."""

from functools import cache
from unittest.mock import patch

from streamlit.components.v2 import manifest_scanner
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from gdssl_core.common.paths import APP_FOLDER
from pages.parts import uploads

# As on the real server. Otherwise AppTest finds the pages folder and skips app.py after one run.
PagesManager.is_pages_directory_enabled = False
# Each new AppTest would read the metadata of every installed package, which outlasts most pages.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


def open_page(name, upload=None, **parameters):
    """`upload` is a data set that stands for the visitor's own."""
    app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120)
    app.query_params.update({key: str(value) for key, value in parameters.items()})
    with patch.object(uploads, "table", lambda: upload):
        app.run()
        if name != "start":
            # As if the link had led straight to the page, and not through the menu.
            del app.session_state["page before"]
            app.switch_page(f"pages/{name}.py").run()
    assert not app.exception, app.exception[0]
    return app
