from dataclasses import replace

from companion.game import parse_card
from companion.lab.benchmarks.scoring import count_layout, summarise


def test_generated_layouts_are_counted_exactly_or_doubted(recogniser):
    layouts = [count_layout(seed, recogniser) for seed in range(8)]
    assert all(layout.photo.exact for layout in layouts)
    # On one, the camera has not taken the end card of a long row for a row card, and asks about it.
    assert [layout.followed.doubted for layout in layouts if not layout.followed.exact] in ([], [True])


def test_a_confident_misreading_is_counted_against_the_product(recogniser):
    class Misreader:
        def read(self, *arguments, **options):
            reading = recogniser.read(*arguments, **options)
            return replace(reading, cards=tuple(replace(seen, card=parse_card("R#")) for seen in reading.cards))

        def __getattr__(self, name):
            return getattr(recogniser, name)

    assert summarise([count_layout(0, Misreader())])["camera: exact, %"] == 0
