import asyncio
import socket
import ssl
import threading
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse

from companion.dashboard.server import certificate, network, phones
from companion.errors import InputError
from companion.storage.games import SavedGames
from tests.dashboard_server import free_port, request, wait_until

HOME, OTHER = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def addresses(monkeypatch, phone_address):
    """What the computer has just now. A test may change the list."""
    now = [HOME]
    monkeypatch.setattr(phones, "home_addresses", lambda: list(now))
    monkeypatch.setattr(phones, "_CHECK_S", 0.02)
    return now


@pytest.fixture
def attach(tmp_path, addresses):
    loop, attached = asyncio.new_event_loop(), []
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def attacher(setting):
        games = SavedGames(None)
        games.remember("phones", setting)
        attached.append(phones.Phones(games, tmp_path))
        apps = PlainTextResponse("dashboard"), PlainTextResponse("camera")
        asyncio.run_coroutine_threadsafe(attached[-1].attach(*apps, free_port(), False), loop).result()
        return attached[-1]

    attacher.loop = loop
    yield attacher
    for each in attached:
        asyncio.run_coroutine_threadsafe(each.shut_down(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.mark.parametrize("wrong", ["8501", -1, 70000, None, [1], {"a": 1}])
def test_wrong_values_in_the_setting_are_passed_over(attach, wrong):
    opened = attach({"on": True, "camera": True, "host": wrong, "port": wrong, "camera_port": wrong})
    assert request(opened.listener.port, "/", HOME).body == b"dashboard"
    assert opened.camera_listener.origin.startswith(f"https://{HOME}:")


@pytest.mark.parametrize("setting", [{}, {"on": "no"}, {"on": False, "camera": True}, ["on"]])
def test_no_door_opens_unasked(attach, setting):
    shut = attach(setting)
    assert shut.listener is shut.camera_listener is None


def test_a_port_that_asyncio_has_closed_is_opened_again(attach):
    opened = attach({"on": True})
    first = opened.listener
    assert request(first.port, "/", HOME).status == 200
    # As the loop on Windows does when a caller hangs up during `accept`: it closes the socket and tells nobody.
    attach.loop.call_soon_threadsafe(attach.loop._stop_serving, first._socket)
    wait_until(lambda: opened.listener not in (None, first))
    assert request(first.port, "/", HOME).body == b"dashboard"


def test_the_door_waits_for_the_wifi_and_returns_to_where_phones_know_it(attach, addresses):
    def host():
        return getattr(opened.listener, "host", None)

    addresses.clear()
    opened = attach({"on": True, "host": HOME})
    assert "no home network" in str(opened.trouble)
    addresses.append(OTHER)
    wait_until(lambda: host() == OTHER and opened.trouble is None)
    addresses.append(HOME)
    wait_until(lambda: host() == HOME)
    opened.switch_on(OTHER)
    assert request(opened.listener.port, "/", OTHER).status == 200


def test_adapters_that_are_down_or_have_lost_their_address_are_left_out(monkeypatch):
    adapters = {
        "unplugged": "192.168.0.7",
        "stale": "192.168.5.9",
        "virtual": "192.168.56.1",
        "wifi": "10.0.0.12",
        "loopback": "127.0.0.1",
    }
    listed = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}

    class Probe(socket.socket):
        def bind(self, address):
            if address[0] == adapters["stale"]:
                raise OSError(10049, "The requested address is not valid in its context")

    monkeypatch.delenv("DOS_COMPANION_PHONE_ADDRESS", raising=False)
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network.socket, "socket", Probe)
    assert network.home_addresses() == ["10.0.0.12", "192.168.56.1"]


def test_an_address_that_is_none_is_named():
    with pytest.raises(InputError, match="my laptop"):
        network.listen("my laptop", [])


def test_the_certificate_is_kept_until_it_is_damaged_or_old(tmp_path):
    path = certificate.certificate_for(HOME, tmp_path)
    first = path.read_bytes()
    assert certificate.certificate_for(HOME, tmp_path).read_bytes() == first
    expired = certificate._make(HOME, datetime.now(UTC) - timedelta(days=900))
    for spoilt in (b"", first[:-200], expired):
        path.write_bytes(spoilt)
        assert certificate.certificate_for(HOME, tmp_path).read_bytes() != spoilt
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)


def test_a_certificate_that_cannot_be_saved_leaves_the_other_door_open(attach, tmp_path):
    (tmp_path / "certificates").write_text("a file in the folder's way")
    opened = attach({"on": True, "camera": True})
    assert "certificate cannot be saved" in str(opened.trouble)
    assert request(opened.listener.port, "/", HOME).status == 200
