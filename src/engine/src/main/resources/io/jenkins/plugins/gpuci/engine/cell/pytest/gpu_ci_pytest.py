"""gpu-ci's plugin for pytest: writes results down as they come, limits each test's time, and deals out the cards.

A crash or a hung kernel ends the process, so nothing is kept for the end of the session.
"""

from __future__ import annotations

import faulthandler
import json
import os
import re
from pathlib import Path
from typing import Any, Generator

import pytest

HERE = Path(__file__).parent
SETTINGS = json.loads((HERE / "settings.json").read_text(encoding="utf-8"))
ROUND = json.loads((HERE / "round.json").read_text(encoding="utf-8"))
RESULTS = HERE / f"round-{ROUND['number']}"
LONGEST_TEXT = 32_000
CARD_ERROR = re.compile(r"(cuda|hip)[ _]?error|Error \[(CUDA|HIP)]|(BLAS|CUDNN)_STATUS", re.IGNORECASE)
PUT_OFF = "gpu-ci will retry this test in a process that has had no error from the card"


class Journal:
    """A line for each outcome. Under xdist, the workers' reports arrive here too."""

    def __init__(self) -> None:
        self.file = open(RESULTS / "journal", "a", encoding="utf-8", buffering=1)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        subtest = hasattr(report, "context")
        if report.skipped and (subtest or PUT_OFF in report.longreprtext):
            return
        if not report.passed or (report.when == "call" and not subtest):
            self.write(report, report.duration)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.write(report, 0)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, Any, None]:
        """Failed tests get a status of their own, so that a failure which the project reports later replaces it."""
        (RESULTS / "finished").touch()
        stopped_by_failures = 0 < (session.config.option.maxfail or 0) <= session.testsfailed
        if SETTINGS["retryStatus"] and (
            session.exitstatus == pytest.ExitCode.TESTS_FAILED
            or (session.exitstatus == pytest.ExitCode.INTERRUPTED and stopped_by_failures)
        ):
            session.exitstatus = SETTINGS["retryStatus"]
        yield

    def pytest_unconfigure(self) -> None:
        self.file.close()

    def write(self, report: pytest.TestReport | pytest.CollectReport, seconds: float) -> None:
        if hasattr(report, "wasxfail"):
            message = f"Expected to fail: {report.wasxfail}"
        elif isinstance(report.longrepr, tuple):
            message = report.longrepr[2]
        else:
            crash = getattr(report.longrepr, "reprcrash", None)
            message = crash.message if crash else report.longreprtext.rstrip().rpartition("\n")[2]
        quiet = report.passed or report.skipped
        output = "" if quiet else "\n".join([report.longreprtext, report.capstdout, report.capstderr])
        if len(output) > LONGEST_TEXT:
            output = output[: LONGEST_TEXT // 2] + "\n[...]\n" + output[-LONGEST_TEXT // 2 :]
        shared = getattr(report, "gpu_ci_shared", False)
        entry = dict(id=report.nodeid, phase=report.when, shared=shared, outcome=report.outcome, seconds=seconds)
        self.file.write(json.dumps(dict(entry, message=message[:1000], output=output)) + "\n")


class SharedFixtures:
    """Marks the reports of the phases that tore down a fixture of many tests."""

    def __init__(self) -> None:
        self.torn_down = False

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        self.torn_down |= fixturedef.scope != "function"

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, Any, None]:
        (yield).get_result().gpu_ci_shared = self.torn_down
        self.torn_down = False


class Watchdog:
    """Keeps a file that names the running test, and ends the process if that takes too long.

    No signal would do, since Python handles none while a thread waits for a card.
    """

    def __init__(self) -> None:
        self.file = open(RESULTS / f"running-{os.getpid()}", "ab", buffering=0)
        self.limited = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        self.file.write(json.dumps(item.nodeid).encode() + b"\n")
        self.limited = SETTINGS["timeout"] > 0 and item.get_closest_marker("timeout") is None
        yield
        if self.limited:
            faulthandler.cancel_dump_traceback_later()
        self.limited = False
        self.file.truncate(0)

    def pytest_runtest_logstart(self) -> None:
        """A process has one such timer, and by now pytest has set it for faulthandler_timeout."""
        self.start_timer()

    @pytest.hookimpl(trylast=True)
    def pytest_exception_interact(self) -> None:
        """pytest stops the timer at a failure, and the teardown may yet hang."""
        self.start_timer()

    def pytest_unconfigure(self) -> None:
        self.file.close()

    def start_timer(self) -> None:
        if self.limited:
            faulthandler.dump_traceback_later(SETTINGS["timeout"], exit=True, file=self.file)


class Quarantine:
    """After an error from the card, every later call may fail. No test spends its retry in such a process."""

    def __init__(self) -> None:
        self.retried = set(ROUND["shielded"])
        self.spoiled = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        crash = getattr(report.longrepr, "reprcrash", None)
        if report.failed and crash and CARD_ERROR.search(crash.message):
            self.spoiled = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if self.spoiled and item.nodeid in self.retried:
            pytest.skip(PUT_OFF)


class CardDealer:
    """Gives each xdist worker the card that has the fewest, before it imports anything."""

    def __init__(self) -> None:
        self.cards: dict[str, int] = {}

    def pytest_xdist_newgateway(self, gateway: Any) -> None:
        card = min(range(len(SETTINGS["cards"])), key=list(self.cards.values()).count)
        self.cards[gateway.id] = card
        channel = gateway.remote_exec("import os; os.environ.update(channel.receive())")
        channel.send(SETTINGS["cards"][card])
        channel.waitclose()

    def pytest_testnodedown(self, node: Any) -> None:
        self.cards.pop(node.gateway.id, None)


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, Any, None]:
    """A later round runs only some tests, whose coverage must add to that of the first."""
    if ROUND["number"] > 1:
        early_config.known_args_namespace.cov_append = True
    yield


def pytest_configure(config: pytest.Config) -> None:
    RESULTS.mkdir(exist_ok=True)
    config.pluginmanager.register(SharedFixtures())
    config.pluginmanager.register(Watchdog())
    config.pluginmanager.register(Quarantine())
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Journal())
        if SETTINGS["cards"]:
            config.pluginmanager.register(CardDealer())


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> Generator[None, Any, None]:
    """After every other plugin, so that one which takes a share of the tests takes the same as before."""
    yield
    failed_enough = 0 < (config.option.maxfail or 0) <= ROUND["failures"]
    settled = {item.nodeid for item in items} if failed_enough else set(ROUND["settled"])
    if settled:
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in settled])
        items[:] = [item for item in items if item.nodeid not in settled]
