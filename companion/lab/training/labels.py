"""Label a generated scene from its ground truth."""

from pathlib import Path

from companion.lab.render.scene import Scene
from companion.vision.geometry import CENTRE
from companion.vision.labels import BACK, PRINTS, make_label


def write_labels(scene: Scene, path: Path) -> None:
    labels, size = [], (scene.picture.shape[1], scene.picture.shape[0])
    for card in scene.cards:
        face = card.face
        centre_share = scene.visible_share(card, face.centre_ink)
        if face.is_back:
            labels += [make_label(BACK, card.to_picture, CENTRE, True)] if centre_share > 0.6 else []
            continue
        # A 10 whose 0 is covered still counts, so that the reader learns to doubt a 1 at a card's edge.
        enough = 0.33 if face.rank == "10" else 0.5
        labels += [
            make_label(PRINTS.index((face.rank, face.colour)), to_picture, face.index_at, centre_share > 0.55)
            for end, to_picture in enumerate(card.ends)
            if scene.visible_share(card, face.index_ink, end) > enough
        ]
    path.write_text("".join(label.line(size) for label in labels))
