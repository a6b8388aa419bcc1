"""Write `files/` with the released code. They are never made again with later code.

mkdir /tmp/released && git archive c18ceef | tar -x -C /tmp/released
PYTHONPATH=/tmp/released python tests/release/record.py
"""

import json
import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

COMMANDS = [
    "read @odd-deck.jpg @missing.jpg",
    "judge --on R# G3 G4",
    "score R3 W2 B#",
    "score --photo @odd-deck.jpg",
    "hint --row R7,B4 --hand R3,R4,W2,Y9,G1 --opponents 5,7",
    "hint --row R7,B4 --hand R7,Y9,G1 --rules mattel --drawn",
    "hint --row R7,B4 --hand Y9,G10,G9",
    "watch @game.mp4 --players Ann,Bo",
    "games list",
    "games import @export.json",
    "evaluate --data @home/deck-photos",
]


def record_games(home, files):
    from companion.dashboard.links import Links

    from companion.game import HOUSE, MATTEL, Bonus, judge, parse_cards
    from companion.record.entries import Status
    from companion.referee import events as e
    from companion.storage import entries as s
    from companion.storage.exchange import export_csv, export_json
    from companion.storage.games import SavedGames
    from tests.saved_games import save_game, scored, seated

    r7, b4, r3, r4, g9, wild = parse_cards("R7 B4 R3 R4 G9 W2")
    games, rules = SavedGames(home / "games.sqlite3"), replace(MATTEL, target=150, deck_size=112)
    save_game(games, ["Ann", "Bo"], (0, 60), (1, 30), (0, 45))
    ended = games.start(seated("Ann", "=Cy", rules=replace(HOUSE, stall_circuits=None)))
    games.append(ended.id, [scored("a", 1, 12), s.GameEnded(), s.GameReopened(), s.GameEnded()])
    game = games.start(seated("Zoë", "李", "Bo", rules=rules, dealer=2))
    good, bad = judge(r7, [r3, r4], rules), judge(b4, [g9], rules)
    log = [
        e.TableSet(rules=rules, players=("Zoë", "李", "Bo")), e.RoundStarted(dealer=2),
        e.RowRead(piles=(1, 2, 3), cards=(r7, b4, None), time=1.5), e.DiscardsMarked(pile=3, by_hand=True),
        e.Played(pile=1, cards=(r3, r4), status=Status.LEGAL, reason=good.reason, player=0, bonus=Bonus.DOUBLE),
        e.Cleared(pile=1), e.CardAdded(pile=4, card=wild, from_hand=False, player=None),
        e.CardAdded(pile=5, card=g9, from_hand=True, player=0), e.Drew(player=1), e.TurnPassed(player=1),
        e.Played(pile=2, cards=(g9,), status=Status.ILLEGAL, reason=bad.reason, player=1),
        e.PlayAllowed(pile=2, by_hand=True), e.Undone(by_hand=True), e.CardCorrected(pile=2, position=1, card=r4),
        e.HandSizeSet(player=1, size=2), e.CallMissed(player=1), e.Paused(), e.Resumed(), e.RoundEnded(winner=0),
        s.RoundScored(round_id="a", winner=0, points=29, cards=(g9, wild)), scored("b", 1, 5), scored("c", 2, 7),
        s.RoundEdited(round_id="b", winner=1, points=50), s.RoundRemoved(round_id="c"), s.RoundAbandoned(),
        s.Seated(rules=rules, seats=(s.Seat(player=0, name="Zoë"), s.Seat(player=1, name="李"),
                                     s.Seat(player=2, name="Bo", playing=False), s.Seat(player=3, name="Di"))),
    ]  # fmt: skip
    games.append(game.id, log)
    games.remember("open_game", game.id)
    games.remember("phones", {"on": False, "host": "127.0.0.2", "port": 8501})
    games.remember("deck_check_offered", True)
    games.remember("source", "http://127.0.0.1:1/video")
    links = Links(games)
    tokens = {"host": links.token(None), "Zoë": links.token("Zoë")}
    (files / "export.json").write_bytes(export_json(games))
    (files / "export.csv").write_bytes(export_csv(games))
    games.close()
    return {"links": tokens, "open_game": game.id, "said": [good.reason, bad.reason]}


def record_deck(home, files):
    import cv2
    from companion.live.deck import Deck

    from companion.lab.benchmarks.teaching import corrected_layout, photograph_layout
    from companion.vision import Recogniser
    from companion.vision.teaching import LAYOUTS, Examples

    recogniser, rng = Recogniser(), Random(0)
    deck = Deck(recogniser, home)
    layouts = [corrected_layout(recogniser, photograph_layout(cards, rng)) for cards in LAYOUTS]
    lesson = deck.learn(layouts, keep_pictures=True)
    # Thinned out, to keep the repository small.
    step = len(lesson.examples.crops) // 66
    deck._save(replace(lesson, examples=Examples(lesson.examples.crops[::step], lesson.examples.classes[::step])))
    for split in ("train", "val"):
        for label in sorted((deck.photo_folder / "labels" / split).iterdir())[1:]:
            label.unlink()
            (deck.photo_folder / "images" / split / f"{label.stem}.jpg").unlink()
    cv2.imwrite(str(files / "odd-deck.jpg"), photograph_layout(LAYOUTS[0], rng).picture, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return {"odd_deck": [str(card) for card in LAYOUTS[0]]}


def record_video(files):
    import cv2

    from companion.game import HOUSE
    from companion.vision import Recogniser
    from tests.tables import ANN, BO, ScriptedTable

    table = ScriptedTable(Recogniser(), HOUSE, row="")
    table.frames = []
    table.deal("R7 B4")
    table.match(ANN, 0, "G7")
    table.clear(ANN, 0, "Y5")
    table.match(BO, 0, "B9")
    writer = cv2.VideoWriter(str(files / "game.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 15, (1024, 576))
    for frame in [*table.frames, *table.frames[-1:] * 45]:
        writer.write(frame.picture)
    writer.release()


def record_verdicts():
    from companion.game import FACES, HOUSE, MATTEL, judge

    rng, kinds = Random(0), {}
    faces = [*FACES, *[card for card in FACES if card.points >= 20 or card.points < 5] * 3]
    for _ in range(60_000):
        rules = replace(rng.choice([HOUSE, MATTEL]), **rng.choice([{}, {}, {"hash_needs_colour": "always"}]))
        target, cards = rng.choice(faces), rng.choices(faces, k=rng.choice([1, 2, 2, 3]))
        verdict = judge(target, cards, rules)
        case = [rules.name, rules.hash_needs_colour, str(target), " ".join(map(str, cards))]
        outcome = [verdict.legal, verdict.bonus, verdict.reason, verdict.ruling, verdict.other_rules_allow]
        # One of each form of words, whatever its colours and numbers.
        form = [word for word in verdict.reason.replace(".", " ").replace(",", " ").split() if word.isalpha()]
        kinds.setdefault(tuple(word for word in form if word not in ("red", "green", "blue", "yellow")), case + outcome)
    return list(kinds.values())


def main():
    from surface import FILES, answers, flags, json_fields, python_names

    shutil.rmtree(FILES, ignore_errors=True)
    (home := FILES / "home").mkdir(parents=True)
    record = record_games(home, FILES) | record_deck(home, FILES)
    record_video(FILES)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DOS_COMPANION_HOME"] = str(shutil.copytree(home, Path(folder, "home")))
        record["games"] = answers("games list")
        record["json"] = {command: sorted(json_fields(answers(command))) for command in COMMANDS}
    promised = {command: names for command, names in flags().items() if "benchmark" not in command}
    record |= {"names": python_names(), "flags": promised, "verdicts": record_verdicts()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in record.items())
    (FILES / "record.json").write_text(f"{{\n{lines}\n}}\n".replace("], ", "],\n "))


if __name__ == "__main__":
    main()
