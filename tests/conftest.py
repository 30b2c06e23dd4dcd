"""Fixtures for what a machine may lack. With GDSSL_NO_SKIPS set, a skip is a failure."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent
SHARED_DATA = Path(os.environ.get("GDSSL_DATA") or ROOT.parent / "shared" / "data")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps tests out of the user's cache, except for numba's, which takes a minute to fill."""
    from gdssl_core.paths import cache_folder

    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder("numba")))
    os.environ["GDSSL_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared_data():
    if not (SHARED_DATA / "orl").is_dir():
        pytest.skip(f"needs the real data sets in {SHARED_DATA}; GDSSL_DATA names another folder")
    return SHARED_DATA


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GDSSL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped where no skip is allowed: {report.longrepr}"
    return report
