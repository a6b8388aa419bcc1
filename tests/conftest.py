import pytest

from companion.vision import Recogniser
from tests.films import film_of  # noqa: F401


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser()


@pytest.fixture(autouse=True, scope="session")
def _private_home(tmp_path_factory):
    """No test reads or changes the games and settings of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOS_COMPANION_HOME", str(tmp_path_factory.mktemp("home")))
        yield


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="Fail the run if any test is skipped.")
    parser.addoption("--quick", action="store_true", help="Leave out what needs a browser, a film or training.")


# What `--quick` leaves out: whatever uses one of these fixtures, or lies under one of these paths in this folder.
_SLOW_FIXTURES = {"browser", "filming_browser", "dashboard", "stream", "film_of", "taught", "project"}
_SLOW_PATHS = (
    "cli/test_watch.py", "dashboard/test_workbench.py", "lab", "live/test_any_evening.py", "live/test_feed.py",
    "live/test_table.py", "live/test_trouble.py", "sight", "storage/test_database.py", "storage/test_upgrade.py",
    "teaching", "vision/test_sources.py", "vision/test_streams.py", "vision/test_video_files.py", "workbench",
    "cli/test_read.py", "coach/test_advice.py", "coach/test_learning.py", "coach/test_plans.py", "coach/test_wins.py",
    "dashboard/test_hint_rounds.py", "dashboard/test_hint_turns.py", "test_start.py",
)  # fmt: skip


def pytest_ignore_collect(collection_path, config):
    slow = (config.rootpath / "tests" / path for path in _SLOW_PATHS)
    return (config.getoption("--quick") and collection_path in slow) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = {item for item in items if _SLOW_FIXTURES.intersection(item.fixturenames)}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
