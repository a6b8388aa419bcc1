"""Pictures and the cards in them. Knows cards, but no rules. The names in `__all__` are public."""

from companion.vision.pictures import load_picture
from companion.vision.reading import Reading, SeenCard
from companion.vision.recogniser import Recogniser

__all__ = ["Reading", "Recogniser", "SeenCard", "load_picture"]
