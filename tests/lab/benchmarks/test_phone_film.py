from companion.lab.benchmarks import phone_film


def test_a_piece_of_a_game_is_repeated_and_scored(monkeypatch):
    monkeypatch.setattr(phone_film, "_SIZE", (960, 540))
    monkeypatch.setattr(phone_film, "_RATE", 8)
    figures = phone_film.time_phone_film(minutes=0.6, drawn_s=18, hdr=False, seed=1)
    assert (figures["minutes of film"], figures["games saved"]) == (0.6, 1)
    assert (figures["plays reported"] > 0, figures["most MB"] > 50) == (True, True)
