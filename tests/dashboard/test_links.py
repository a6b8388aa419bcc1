import pytest

from companion.dashboard.kit import tab
from companion.dashboard.server.links import Links, Visitor
from companion.storage.games import SavedGames


@pytest.fixture
def games():
    return SavedGames(None)


@pytest.mark.parametrize(
    ("renamed", "seats"),
    [
        ({"Ann": "Annie"}, ["annie", "bo"]),
        ({"Ann": "ANN"}, ["ann", "bo"]),
        ({"Ann": "Bo", "Bo": "Ann"}, ["bo", "ann"]),
        # Bo played in an earlier game. That phone must not get the hand of whoever is called Bo now.
        ({"Ann": "Bo"}, ["bo", None]),
        ({"Cy": "Bo"}, ["ann", None]),
    ],
)
def test_a_link_follows_its_player_to_a_new_name(games, renamed, seats):
    links = Links(games)
    host, tokens = links.token(None), [links.token("Ann"), links.token("Bo")]
    links.rename(renamed)
    restarted = Links(games)
    assert [restarted.visitor(token) for token in tokens] == [seat and Visitor("seat", seat) for seat in seats]
    assert restarted.visitor(host) == Visitor("host")


def test_the_cameras_link_is_no_visitors_and_no_visitors_is_the_cameras(games):
    links = Links(games)
    camera, named_so = links.camera_token(), links.token("camera")
    assert links.is_camera(camera)
    assert links.visitor(camera) is None
    assert not any(map(links.is_camera, [named_so, links.token(None), ""]))
    links.revoke_camera()
    assert not links.is_camera(camera)
    assert links.visitor(named_so)


def test_wrong_values_among_the_saved_links_let_nobody_in(games):
    games.remember("links", {"host": "", "seat:ann": 7, "seat:bo": "sound"})
    assert [Links(games).visitor(token) for token in ("", "7", "sound")] == [None, None, Visitor("seat", "bo")]


def test_each_device_keeps_its_own_things_and_the_longest_unused_is_forgotten():
    store = tab.DeviceDrafts()
    store.kept("idle", list).append("photo")
    store.kept("busy", list).append("row")
    assert store.kept("idle", list) == ["photo"]
    for other in range(tab._MOST_DEVICES):
        store.kept(str(other), list)
        assert store.kept("busy", list) == ["row"]
    assert store.kept("idle", list) == []
    store.forget("busy", list)
    assert store.kept("busy", list) == []
