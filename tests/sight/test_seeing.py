import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from companion.game import parse_cards
from companion.lab.render.habits import parse_habits
from companion.lab.render.rooms import felt
from companion.lab.render.stage import Prop, Setting, Sitter, Stage, Stop
from companion.lab.render.surfaces import wood
from companion.sight.bearings import Bearings, Landmark
from companion.sight.look import Fault, Seen, Spotted
from companion.sight.recording import read_looks, write_looks
from companion.sight.seeing import looks_at
from companion.sight.survey import ADVICE
from companion.vision.frames import Frame

R8, B7, G3, Y5, W2 = parse_cards("R8 B7 G3 Y5 W2")
SKIN = (120, 150, 205)
NEAR, LEFT = Sitter((0, 8), SKIN, dwell_s=0.4), Sitter((-9, 0), SKIN, dwell_s=0.4)
SIZE = (800, 450)


def table(habits="tidy", cloth=felt, slant=20):
    setting = Setting(
        cloth=cloth(Random(1), (400, 225)), size=SIZE, frames_a_second=8, card_share=0.085, slant_degrees=slant,
        habits=parse_habits(habits),
    )  # fmt: skip
    stage = Stage(setting, Random(2))
    stage.props = [Prop(None, -2.5, 0), Prop(R8, -0.5, 0, 4), Prop(B7, 1.5, 0, -5)]
    stage.redraw()
    return stage


def lay(stage, *props, seat=NEAR):
    return stage.reach(seat, [Stop(props[-1].spot, lambda: stage.props.extend(props), brought=props)])


def played(stage, seat=NEAR):
    return [*stage.wait(0.5), *lay(stage, Prop(G3, 1.5, 0.55), seat=seat), *stage.wait(0.5)]


def see(frames, recogniser):
    return list(looks_at(frames, recogniser))


def altered(frames, change):
    return [replace(frame, pixels=np.ascontiguousarray(change(frame.picture))) for frame in frames]


def card(look, face):
    (found,) = [card for card in look.cards if card.card == face]
    return found


def faces(look):
    return {card.card for card in look.cards}


def degrees_apart(first, second):
    return abs((first - second + 180) % 360 - 180)


def test_places_are_in_card_widths_however_low_the_camera(recogniser):
    stage = table(slant=50)
    stage.props += [Prop(G3, -0.5, 2.2), Prop(Y5, 1.5, -2)]
    stage.redraw()
    look = see(stage.wait(1), recogniser)[-1]
    for prop in stage.props[1:]:
        assert card(look, prop.card).at == pytest.approx(prop.spot, abs=0.2)
        assert card(look, prop.card).size == pytest.approx(1, abs=0.07)
    assert look.backs[0].at == pytest.approx((-2.5, 0), abs=0.2)


@pytest.mark.parametrize(("seat", "side"), [(NEAR, 90), (LEFT, 180)])
@pytest.mark.parametrize("habits", ["tidy", "banding,shadows", "hand-held,exposure"])
def test_a_play_shows_as_an_arm_from_its_side_and_a_card_on_another(recogniser, habits, seat, side):
    looks = see(played(table(habits, wood), seat), recogniser)
    lower, upper = card(looks[-1], B7), card(looks[-1], G3)
    assert (upper.over, lower.id) == ((card(looks[1], B7).id,), card(looks[1], B7).id)
    assert np.subtract(upper.at, lower.at) == pytest.approx((0, 0.55), abs=0.15)
    sides = [arm.side for look in looks for arm in look.arms if math.dist(arm.hand, upper.at) < 0.8 and arm.side]
    assert degrees_apart(np.median(sides), side) < 20
    assert not looks[-1].arms
    assert not any(look.cut or look.fault for look in looks)


def test_an_arm_that_reaches_over_one_that_leans_on_the_table_keeps_its_own_side(recogniser):
    stage = table()
    frames = [*stage.wait(0.5)]
    stage.resting[LEFT] = (4.2, 1.7)
    looks = see([*frames, *stage.wait(2.5), *played(stage)], recogniser)
    sides = [arm.side for look in looks for arm in look.arms if math.dist(arm.hand, (1.5, 0.55)) < 0.8]
    assert sides
    assert all(degrees_apart(side, 90) < 20 for side in sides)


def test_a_pile_that_was_carried_past_a_card_is_no_half_turn_of_the_camera(recogniser):
    stage = table()
    stage.props = [Prop(R8, 0, 0), Prop(B7, 2, 0)]
    stage.redraw()
    before = [*stage.wait(1)]
    stage.lose_picture(2)
    stage.props = [Prop(R8, 0, 0), Prop(B7, -2, 0)]
    stage.redraw()
    look = see([*before, *stage.wait(4)], recogniser)[-1]
    assert card(look, B7).at == pytest.approx((-2, 0), abs=0.2)


def test_cards_that_change_places_are_no_half_turn_while_the_grain_stays(recogniser):
    stage, frames = table(cloth=wood), []
    for left, right in ((R8, B7), (B7, R8)):
        stage.props = [Prop(left, -1, 0), Prop(right, 1, 0)]
        stage.redraw()
        frames += stage.wait(2)
    assert card(see(frames, recogniser)[-1], B7).at == pytest.approx((-1, 0), abs=0.2)


@pytest.mark.parametrize(("stays", "is_turned"), [(None, False), (R8, True)])
def test_a_card_that_is_carried_past_the_stock_is_no_half_turn_of_the_camera(stays, is_turned):
    bearings = Bearings(SIZE)
    before = [Landmark(face, Spotted(face, x, 0).corners) for face, x in ((stays, 0), (B7, 2))]
    after = [Landmark(face, bearings.in_picture(Spotted(face, x, 0).corners)) for face, x in ((stays, 0), (B7, -2))]
    assert bearings.find(after, before, if_turned=True) == is_turned


def test_a_long_hand_that_is_picked_up_does_not_take_the_table_with_it(recogniser):
    stage = table(slant=55)
    stage.props = [Prop(R8, -0.5, -2), Prop(B7, 1.5, -2)]
    hand = [Prop(face, 0.5 * n - 2, 2) for n, face in enumerate(parse_cards("G3 Y5 W2 G4 Y6 G9 Y1 G6 Y8"))]
    stage.props += hand
    stage.redraw()
    frames = [*stage.wait(3)]
    for _ in range(8):
        for prop in hand:
            prop.y += 0.08
        stage.redraw()
        frames += stage.wait(0.125)
    looks = see(frames, recogniser)
    assert all(card(look, B7).at == pytest.approx(card(looks[20], B7).at, abs=0.1) for look in looks[20:])


def test_backs_that_skim_over_a_plain_cloth_are_no_jump_of_the_view(recogniser):
    stage, frames = table(), []
    for x, y in ((-3, 1.5), (3, 1.5), (0, -1.8), (-3.5, -1), (3.5, -1), (0, 1.8)):
        stage.props = [Prop(None, x, y)]
        stage.redraw()
        frames += stage.wait(1)
    assert {(look.view.number, look.fault) for look in see(frames, recogniser)} == {(0, None)}


def test_backs_whose_outlines_disagree_do_not_bend_the_table():
    bearings = Bearings(SIZE)
    for x, size in ((-3, 1), (-1.5, 1.05), (0, 1.4)):
        bearings.note(Landmark(None, Spotted(None, x, 0, size=size).corners))
    assert bearings.learn() is None
    bearings.note(Landmark(B7, Spotted(B7, 1.5, 0, size=0.8).corners))
    assert [bearings.learn() for _ in range(10)][-1] is None
    assert bearings.card_px() == pytest.approx(0.8 * Bearings(SIZE).card_px(), rel=0.1)


def test_a_pale_hand_is_seen_on_the_card_that_it_holds(recogniser):
    stage, held = table(), Prop(G3, 0, 0)
    pale = replace(NEAR, skin_bgr=(170, 190, 235))
    looks = see([*stage.wait(0.5), *stage.reach(pale, [Stop((2.8, 0), brought=[held], hover_s=1)])], recogniser)
    holding = [look for look in looks[8:15] if G3 in faces(look)]
    assert holding
    assert all(math.dist(look.arms[0].hand, card(look, G3).at) < 0.8 for look in holding)


def test_a_covered_card_is_told_from_one_that_has_gone(recogniser):
    stage = table()
    frames = [*stage.wait(0.5), *stage.reach(NEAR, [Stop((1.5, -1.2), hover_s=0.6)]), *stage.wait(0.4)]
    taken = stage.props[2]
    frames += [*stage.reach(NEAR, [Stop(taken.spot, lambda: stage.props.remove(taken), taken=[taken])])]
    looks = see([*frames, *stage.wait(0.5)], recogniser)
    at = card(looks[1], B7).at
    assert Seen.COVERED in {look.seen(at) for look in looks[:20]}
    assert all(B7 in faces(look) or look.seen(at) is not Seen.PLAINLY for look in looks[:20])
    assert (faces(looks[-1]), looks[-1].seen(at)) == ({R8}, Seen.PLAINLY)


def test_a_still_table_is_carried_over_under_restless_light(recogniser):
    looks = see(table("banding,shadows,tremble", wood).wait(3), recogniser)
    assert all(faces(look) == {R8, B7} for look in looks)
    assert sum(bool(look.read) for look in looks) < len(looks) / 2


def test_a_narrow_shadow_through_which_the_cloth_shows_is_no_arm(recogniser):
    checks = np.indices((45, 80)).sum(axis=0) % 2 * 60 + 70
    frames = list(table(cloth=lambda *_: np.dstack([np.kron(checks, np.ones((5, 5)))] * 3).astype(np.uint8)).wait(1.5))
    for number, frame in enumerate(frames[4:], 4):
        shade = cv2.line(np.ones(SIZE[::-1], np.float32), (40 * number, 450), (40 * number, 280), 0.6, 50)
        shaded = frame.picture * cv2.blur(shade, (41, 41))[..., None]
        frames[number] = replace(frame, pixels=shaded.astype(np.uint8))
    assert not any(look.arms for look in see(frames, recogniser))


def test_cards_that_are_laid_at_the_edge_do_not_stay_an_arm(recogniser):
    stage = table()
    frames = [*stage.wait(0.3), *lay(stage, Prop(G3, 0, 2.25), Prop(Y5, 0.6, 2.25)), *stage.wait(1.5)]
    look = see(frames, recogniser)[-1]
    assert (faces(look), look.arms) == ({R8, B7, G3, Y5}, ())


@pytest.mark.parametrize("below", [0.55, 1.7])
@pytest.mark.parametrize("hidden", [0, 1])
def test_paper_that_sticks_out_gives_a_hidden_card_away(recogniser, hidden, below):
    stage = table()
    frames = [
        *stage.wait(0.5),
        *lay(stage, *[Prop(Y5, 1.56, below + 0.05)] * hidden, Prop(G3, 1.5, below)),
        *stage.wait(0.7),
    ]
    assert card(see(frames, recogniser)[-1], G3).alone is (not hidden)


def zoomed(picture, times=1.6):
    return cv2.warpAffine(picture, cv2.getRotationMatrix2D((450, 240), 0, times), SIZE, borderMode=cv2.BORDER_REPLICATE)


JUMPS = {
    "zoom": zoomed,
    "mirror": lambda picture: picture[:, ::-1],
    "turned round": lambda picture: picture[::-1, ::-1],
    "upright": np.rot90,
    "more pixels": lambda picture: cv2.resize(picture, (1200, 675)),
    "mirror and zoom": lambda picture: zoomed(picture)[:, ::-1],
}


@pytest.mark.parametrize("jump", JUMPS)
def test_places_and_sides_stay_put_when_the_view_jumps(recogniser, jump):
    stage = table()
    before = list(stage.wait(0.6))
    looks = see([*before, *altered(played(stage), JUMPS[jump])], recogniser)
    first, last = looks[len(before) - 1], looks[-1]
    assert all(faces(look) >= {R8} and look.view.number == 0 for look in looks)
    assert card(last, R8).at == pytest.approx(card(first, R8).at, abs=0.15)
    assert card(last, G3).at == pytest.approx((1.5, 0.55), abs=0.25)
    sides = [arm.side for look in looks for arm in look.arms if math.dist(arm.hand, (1.5, 0.55)) < 0.8 and arm.side]
    assert degrees_apart(np.median(sides), 90) < 20
    # Pages draw on the picture as it comes.
    x, y = last.view.in_picture(card(last, R8).corners.mean(axis=0) + np.array([0, 0.6])).astype(int)
    blue, green, red = JUMPS[jump](before[0].picture)[y, x].tolist()
    assert red > 1.5 * max(blue, green)


@pytest.mark.parametrize("jump", ["zoom", "mirror", "turned round"])
def test_a_jump_is_noticed_while_an_arm_lies_along_the_row(recogniser, jump):
    frames = played(table(), LEFT)
    looks = see([*frames[:9], *altered(frames[9:], JUMPS[jump])], recogniser)
    assert any(arm.hand[0] > 0.5 for arm in looks[8].arms)
    assert card(looks[-1], R8).at == pytest.approx(card(looks[3], R8).at, abs=0.15)


def without_stock(*props, cloth=felt):
    stage = table(cloth=cloth)
    stage.props = list(props)
    stage.redraw()
    return stage


def turned(picture, degrees):
    turn = cv2.getRotationMatrix2D((400, 225), degrees, 1)
    return cv2.warpAffine(picture, turn, SIZE, borderValue=cv2.mean(picture))


@pytest.mark.parametrize("jump", ["mirror", "turned round"])
def test_one_card_on_a_plain_cloth_is_enough_to_keep_the_players_apart(recogniser, jump):
    stage = without_stock(Prop(B7, 1.5, -1))
    looks = see([*stage.wait(0.6), *altered(played(stage), JUMPS[jump])], recogniser)
    assert looks[-1].view.number == 0
    assert np.subtract(card(looks[-1], G3).at, card(looks[3], B7).at) == pytest.approx((0, 1.55), abs=0.25)


def test_a_card_in_the_very_middle_does_not_hide_a_half_turn(recogniser):
    stage = without_stock(Prop(R8, 0, 0), Prop(B7, 2, 0))
    looks = see([*stage.wait(0.6), *altered(stage.wait(0.5), JUMPS["turned round"])], recogniser)
    assert card(looks[-1], B7).at == pytest.approx(card(looks[3], B7).at, abs=0.15)


def test_a_camera_that_is_turned_round_slowly_is_followed(recogniser):
    stage = without_stock(Prop(B7, 1.5, -1))
    before = list(stage.wait(0.6))
    turning = [Frame(turned(one.picture, min(180, 12 * n)), one.time) for n, one in enumerate(stage.wait(2.5))]
    looks = see([*before, *turning], recogniser)
    assert (card(looks[-1], B7).at, looks[-1].view.number) == (pytest.approx(card(looks[3], B7).at, abs=0.4), 0)


@pytest.mark.parametrize("cloth", [felt, wood])
def test_a_camera_that_is_carried_round_the_table_finds_it_again(recogniser, cloth):
    stage = table(cloth=cloth)
    before, on_the_way = list(stage.wait(0.6)), altered(stage.wait(1.5), lambda picture: cv2.blur(picture, (401, 401)))
    looks = see([*before, *on_the_way, *altered(stage.wait(1), JUMPS["turned round"])], recogniser)
    assert all(look.seen((0, 0)) is Seen.UNREAD for look in looks[len(before) : -8])
    assert card(looks[-1], B7).at == pytest.approx(card(looks[3], B7).at, abs=0.15)


@pytest.mark.parametrize(("change", "number"), [(JUMPS["turned round"], 1), (lambda picture: picture, 0)])
def test_the_grain_tells_whether_the_camera_moved_between_two_deals(recogniser, change, number):
    stage = table(cloth=wood)
    before = list(stage.wait(0.6))
    stage.props = [Prop(G3, 0, 1), Prop(Y5, 2, 1)]
    stage.redraw()
    look = see([*before, *altered(stage.wait(2.2), change)], recogniser)[-1]
    assert (faces(look), look.view.number) == ({G3, Y5}, number)


def test_a_sleeve_does_not_drag_the_table_along_after_a_jump(recogniser):
    stage = without_stock(Prop(B7, -1, -1.8))
    striped = replace(LEFT, shoulder=(-9, 1), reach_s=1.5, sleeve_bgr=((30, 30, 200), (230, 230, 230)))
    frames = [*stage.wait(0.6), *stage.reach(striped, [Stop((4, 1))])]
    looks = see([*frames[:20], *altered(frames[20:], JUMPS["mirror"])], recogniser)
    assert card(looks[-1], B7).at == pytest.approx(card(looks[3], B7).at, abs=0.15)


def test_a_card_that_went_to_the_discards_in_a_gap_does_not_turn_the_table(recogniser):
    stage = without_stock(Prop(B7, 0, 0), Prop(R8, 2, 0))
    before = list(stage.wait(0.6))
    stage.props, stage.time = [Prop(R8, -3, 0.5), Prop(B7, -3, 0, 50), Prop(G3, 0, 0), Prop(Y5, 2, 0)], 5
    stage.redraw()
    looks = see([*before, *stage.wait(2)], recogniser)
    assert (card(looks[-1], G3).at, looks[-1].view.number) == (pytest.approx(card(looks[3], B7).at, abs=0.15), 0)


def test_a_mirror_is_noticed_from_the_first_faces_of_a_deal(recogniser):
    stage = without_stock(Prop(None, 0, 1.5))
    frames = list(stage.wait(1.2))
    stage.props = [Prop(R8, -0.5, 0), Prop(B7, 1.5, 0)]
    stage.redraw()
    look = see(altered([*frames, *stage.wait(2.5)], JUMPS["mirror"]), recogniser)[-1]
    assert card(look, R8).x < card(look, B7).x


def test_a_pile_that_is_carried_off_does_not_take_the_table_with_it(recogniser):
    stage = table()
    stage.props = pile = [Prop(R8, 0, 0), Prop(G3, 0, 0.6)]
    stage.redraw()
    before = list(stage.wait(1))
    for prop in pile:
        stage.slide(prop, 3, prop.y, 0, 0.3)
    looks = see([*before, *stage.wait(2.5)], recogniser)
    assert card(looks[-1], G3).x == pytest.approx(3, abs=0.3)


def test_a_picture_that_is_mirrored_from_the_start_is_read(recogniser):
    look = see(altered(table().wait(2), JUMPS["mirror"]), recogniser)[-1]
    assert card(look, R8).x < card(look, B7).x


def test_another_table_gets_coordinates_of_its_own_and_says_so(recogniser):
    other = table(cloth=wood)
    other.time, other.props = 0.5, [Prop(G3, 0, 0, 40), Prop(W2, 2, 1)]
    other.redraw()
    looks = see([*table().wait(0.5), *other.wait(2.5)], recogniser)
    assert (looks[6].fault, looks[6].cards, looks[6].seen((0, 0))) == (Fault.ADRIFT, (), Seen.UNREAD)
    assert (faces(looks[-1]), looks[-1].view.number, looks[-1].fault) == ({G3, W2}, 1, None)


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        (Fault.DARK, lambda picture: picture // 40),
        (Fault.BLURRED, lambda picture: cv2.GaussianBlur(picture, (0, 0), 6)),
        (Fault.GREY, lambda picture: picture[..., [1, 1, 1]]),
    ],
)
def test_a_spoilt_picture_names_its_fault_and_the_table_is_found_again(recogniser, fault, spoil):
    stage = table()
    looks = see([*stage.wait(0.5), *altered(stage.wait(1), spoil), *stage.wait(1)], recogniser)
    assert looks[11].fault is fault
    assert looks[11].seen(card(looks[1], R8).at) is Seen.UNREAD
    assert (card(looks[-1], R8).id, looks[-1].fault) == (card(looks[1], R8).id, None)


def test_cards_that_are_too_small_to_read_are_the_fault(recogniser):
    assert see(altered(table().wait(3), lambda picture: zoomed(picture, 0.3)), recogniser)[-1].fault is Fault.SMALL


def test_every_fault_has_advice():
    assert set(ADVICE) == set(Fault)


def test_a_bare_table_has_no_fault(recogniser):
    stage = table(cloth=wood)
    stage.props = []
    stage.redraw()
    assert not any(look.fault or look.cards for look in see(stage.wait(1.5), recogniser))


def test_a_dark_cloth_is_no_dark_room_once_its_cards_have_been_read(recogniser):
    stage = table(cloth=lambda rng, size: felt(rng, size) // 4)
    before = list(stage.wait(0.6))
    stage.props = []
    stage.redraw()
    looks = see([*before, *stage.wait(3), *altered(stage.wait(5), lambda picture: picture // 3)], recogniser)
    assert not any(look.fault for look in looks[:-40])
    assert looks[-1].fault is Fault.DARK


def test_a_survey_of_a_still_table_reads_every_card_but_little_of_the_cloth(recogniser, monkeypatch):
    shapes, read = [], recogniser._read
    monkeypatch.setattr(recogniser, "_read", lambda picture, *how: shapes.append(picture.size) or read(picture, *how))
    looks = see(table().wait(4.5), recogniser)
    assert any(len(look.read) == 3 for look in looks[-8:])
    assert shapes[-1] < shapes[0] / 3


@pytest.mark.parametrize("clock_runs", [True, False])
def test_frames_that_are_lost_make_a_cut(recogniser, clock_runs):
    stage = table()
    before = list(stage.wait(1))
    stage.props[2].card, stage.time = Y5, stage.time + 3 * clock_runs
    stage.redraw()
    looks = see([*before, *stage.wait(0.5)], recogniser)
    assert [look.gap_s for look in looks if look.cut] == [3.125 if clock_runs else 0]
    assert faces(looks[-1]) == {R8, Y5}


def test_one_look_a_second_still_follows(recogniser):
    stage = table()
    looks = see([*played(stage), *stage.wait(2)][::8], recogniser)
    assert faces(looks[-1]) == {R8, B7, G3}
    assert not any(look.gap_s or look.fault for look in looks)


@pytest.mark.parametrize(("times", "hurried"), [(1, False), (6, True)])
def test_a_time_lapse_is_told_from_brisk_play(recogniser, times, hurried):
    stage, frames = table(), []
    for seat in [NEAR, LEFT] * 5:
        brisk = replace(seat, reach_s=0.3, dwell_s=0.25)
        frames += [*stage.wait(0.75), *stage.reach(brisk, [Stop((1.5, 0))])]
    looks = see([Frame(frame.picture, frame.time / times) for frame in frames[7 % times :: times]], recogniser)
    assert any(look.fault is Fault.HURRIED for look in looks) is hurried


def test_one_film_gives_one_result_which_replays_exactly(recogniser, tmp_path):
    frames = played(table("hand-held", wood))
    write_looks(tmp_path / "game.looks", looks_at(frames, recogniser))
    assert list(read_looks(tmp_path / "game.looks")) == see(frames, recogniser)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (40, 40)])
def test_a_picture_of_any_shape_gives_a_look(recogniser, shape):
    noise = np.random.default_rng(0).integers(0, 256, (3, *shape, 3), np.uint8)
    assert len(see([Frame(picture, time) for time, picture in enumerate(noise)], recogniser)) == 3
