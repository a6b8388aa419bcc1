import pytest

from companion.vision import Recogniser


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


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
