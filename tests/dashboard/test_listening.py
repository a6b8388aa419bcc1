import asyncio
import socket
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse

from companion.dashboard.server import certificate, network, phones
from companion.dashboard.server.links import Links
from companion.errors import InputError
from companion.storage.games import SavedGames
from tests.dashboard_server import free_port, request, wait_until

HOME, OTHER = "127.0.0.2", "127.0.0.3"


def tonight():
    return {"on": True, "used_at": time.time()}


@pytest.fixture
def neighbours(monkeypatch, tmp_path):
    """Linux's table of them, which a test may write."""
    table = tmp_path / "arp"
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(network, "_LINUX_NEIGHBOURS", table)
    return table


@pytest.fixture
def addresses(monkeypatch, phone_address, neighbours):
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

    def attacher(setting=None, lan=False):
        """A start. Without a `setting` it goes on from what the start before has saved."""
        if attached:
            asyncio.run_coroutine_threadsafe(attached[-1].shut_down(), loop).result()
        if setting is not None:
            games.remember("phones", setting)
        attacher.links = Links(games)
        attached.append(phones.Phones(games, tmp_path, attacher.links, lambda: attacher.ends.append(time.time())))
        apps = PlainTextResponse("dashboard"), PlainTextResponse("camera")
        asyncio.run_coroutine_threadsafe(attached[-1].attach(*apps, free_port(), lan), loop).result()
        return attached[-1]

    games, attacher.ends = SavedGames(None), []
    attacher.loop = loop
    yield attacher
    for each in attached:
        asyncio.run_coroutine_threadsafe(each.shut_down(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.mark.parametrize("wrong", ["8501", -1, 70000, None, [1], {"a": 1}])
def test_wrong_values_in_the_setting_are_passed_over(attach, wrong):
    opened = attach(tonight() | {"camera": True, "port": wrong, "camera_port": wrong})
    assert request(opened.listener.port, "/", HOME).body == b"dashboard"
    assert opened.camera_listener.origin.startswith(f"https://{HOME}:")


@pytest.mark.parametrize(
    "setting", [{}, {"on": "no"}, {"on": False, "camera": True}, ["on"], {"on": True, "host": HOME}]
)
def test_nothing_listens_unasked(attach, setting):
    shut = attach(setting)
    assert shut.listener is shut.camera_listener is None


def test_a_port_that_asyncio_has_closed_is_opened_again(attach):
    opened = attach(tonight())
    first = opened.listener
    assert request(first.port, "/", HOME).status == 200
    # As the loop on Windows does when a caller hangs up during `accept`: it closes the socket and tells nobody.
    attach.loop.call_soon_threadsafe(attach.loop._stop_serving, first._socket)
    wait_until(lambda: opened.listener not in (None, first))
    assert request(first.port, "/", HOME).body == b"dashboard"


def test_the_evening_waits_for_the_wifi_and_not_on_a_virtual_machines_address(attach, addresses):
    addresses.append(OTHER)
    attach(lan=True)
    link = attach.links.token("Ann")
    addresses.remove(HOME)
    opened = attach()
    assert (opened.listener, "no home network" in str(opened.trouble)) == (None, True)
    addresses.append(HOME)
    wait_until(lambda: opened.listener and opened.trouble is None)
    assert (opened.listener.host, attach.links.token("Ann")) == (HOME, link)
    opened.switch_on(OTHER)
    assert request(opened.listener.port, "/", OTHER).status == 200


@pytest.mark.parametrize("while_running", [True, False])
@pytest.mark.parametrize("end", ["idle", "address", "router"])
def test_links_and_listening_last_for_the_evening(attach, addresses, neighbours, monkeypatch, end, while_running):
    now = [time.time()]
    monkeypatch.setattr(phones, "time", SimpleNamespace(time=lambda: now[0], monotonic=time.monotonic))
    neighbours.write_text("127.0.0.1  0x1  0x2  aa:aa:aa:aa:aa:01  *  wlan0")
    opened = attach()
    opened.switch_on(camera=True)
    link, port = attach.links.token(None), opened.listener.port
    for _ in range(2):
        now[0] += 11 * 3600
        opened.note_tap()
        opened._check()
        opened = attach()
        assert (opened.listener.port, bool(opened.camera_listener), attach.links.token(None)) == (port, True, link)

    if not while_running:
        asyncio.run_coroutine_threadsafe(opened.shut_down(), attach.loop).result()
    if end == "idle":
        now[0] += 12 * 3600
        opened.note_tap()  # the first after the computer has woken up
    elif end == "address":
        addresses[:] = [OTHER]
    else:
        neighbours.write_text("127.0.0.1  0x1  0x2  bb:bb:bb:bb:bb:02  *  wlan0")
    opened = opened if while_running else attach()
    wait_until(lambda: attach.links.visitor(link) is None, "the link to end")
    assert (opened.listener, opened.camera_listener, len(attach.ends)) == (None, None, 1)

    addresses[:] = [HOME]
    opened = attach()
    assert opened.listener is None
    opened.switch_on()
    assert (opened.camera_listener, attach.links.visitor(link)) == (None, None)


@pytest.mark.parametrize(
    ("system", "table", "router"),
    [
        ("darwin", "? (192.168.1.10) at 1:1:1:1:1:1 on en0\n? (192.168.1.1) at a:2b:3:4:5:6 on en0", "a:2b:3:4:5:6"),
        ("darwin", "? (192.168.1.1) at (incomplete) on en0\n? (192.168.1.7) at 1:1:1:1:1:1 on en0", ""),
        ("win32", "Interfaz: 192.168.1.23\n  192.168.1.254    0a-2b-03-04-05-06   dinámico", "0a-2b-03-04-05-06"),
    ],
)
def test_the_router_is_found_in_each_systems_table(monkeypatch, system, table, router):
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(network.subprocess, "run", lambda *command, **options: SimpleNamespace(stdout=table))
    assert network.router_of("192.168.1.23") == router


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


def test_a_certificate_that_cannot_be_saved_leaves_the_other_port_open(attach, tmp_path):
    (tmp_path / "certificates").write_text("a file in the folder's way")
    opened = attach(tonight() | {"camera": True})
    assert "certificate cannot be saved" in str(opened.trouble)
    assert request(opened.listener.port, "/", HOME).status == 200
