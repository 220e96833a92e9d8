import pytest
from hypothesis import HealthCheck, settings

from permcalc.settings import Settings
from tests.support.client import in_process_client
from tests.support.server import running_server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail where a test would skip")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter.stats.get("skipped"):
        reporter.write_line("\nFailing, because a test was skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    # A long deadline, so that a slow machine does not turn an answer into a refusal.
    with in_process_client(Settings(database=str(tmp_path_factory.mktemp("rooms") / "db"), deadline=60)) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), PERMCALC_DEADLINE="60") as server:
        yield server
