import os
import signal
import socket
import subprocess
import tomllib

import pytest

from companion.dashboard.server.launch import SETTINGS
from tests.dashboard_server import PATIENCE_S, ROOT, free_port, request, wait_until

BOTH_LAUNCHERS = pytest.mark.parametrize("dashboard", ["command", "streamlit"], indirect=True)


def run_beside(dashboard, port):
    return subprocess.run(
        dashboard.command(port), env=dashboard.environment, capture_output=True, text=True, timeout=PATIENCE_S
    )


def test_both_launchers_have_the_same_private_settings():
    sections = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert {f"{section}.{name}": value for section in sections for name, value in sections[section].items()} == SETTINGS
    assert (SETTINGS["browser.gatherUsageStats"], SETTINGS["server.headless"]) == (False, True)


@BOTH_LAUNCHERS
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_it_starts_on_loopback_once_only_and_stops_at_ctrl_c(dashboard, open_screen, stream, phone_address):
    screen = open_screen(dashboard.start().address)
    screen.sees("Let's play DOS")
    assert "Streamlit" not in dashboard.output
    with pytest.raises(ConnectionRefusedError):
        request(dashboard.port, "/", phone_address)

    second = run_beside(dashboard, free_port())
    assert f"running already, at {dashboard.address}" in second.stdout + second.stderr
    assert "Traceback" not in second.stderr

    screen.watch(stream.address)
    wait_until(lambda: screen.root.locator("canvas").get_attribute("data-time"), "video")
    dashboard.process.send_signal(signal.SIGINT)
    dashboard.process.wait(20)
    screen.page.wait_for_selector("#dos[data-offline]")


def test_lan_opens_the_door_for_phones_but_only_with_a_link(dashboard, phone_address):
    dashboard.start("--lan")
    wait_until(lambda: "Phones join by the QR codes" in dashboard.output, "the word on phones")
    assert request(dashboard.port, "/", phone_address).status == 403


def test_a_busy_port_is_named_in_one_line(dashboard):
    with socket.create_server(("127.0.0.1", dashboard.port)):
        result = run_beside(dashboard, dashboard.port)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert f"Port {dashboard.port} cannot be used" in line


def test_the_demo_is_refereed_but_not_saved_and_a_game_started_from_it_is(dashboard, open_screen):
    screen = open_screen(dashboard.start("--demo").address)
    screen.page.wait_for_selector(".verdict:not(.idle)")
    screen.score_typed("Ann", 12)
    screen.has_totals(12, 0)
    screen.new_game(["Cy", "Di"])
    assert screen.button("Leave the demo").count() == 0
    [saved] = dashboard.saved_games()
    assert saved["players"] == [{"name": "Cy", "total": 0}, {"name": "Di", "total": 0}]
