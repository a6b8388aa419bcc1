from companion.lab.benchmarks import phone_film


def test_a_piece_of_a_game_is_repeated_and_watched_to_its_end(monkeypatch):
    monkeypatch.setattr(phone_film, "_SIZE", (640, 360))
    figures = phone_film.time_phone_film(minutes=0.1, drawn_s=1, hdr=False, seed=1)
    assert (figures["minutes of film"], figures["plays reported"]) == (0.1, 0)
    assert figures["most MB"] > 50
