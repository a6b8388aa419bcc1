"""Count the hand in a photo, and advise it: python examples/ask_about_a_hand.py hand.jpg "R7 B4" """

import sys

import companion
from companion.game import judge, points
from companion.vision import Recogniser

photo, row = sys.argv[1:]
hand = [seen.card for seen in Recogniser().read(photo).cards if seen.card]
print(*hand, "make", points(hand), "points.")

hint = companion.hint(row, hand, rules="house", opponents=[5])
print(hint.reason)
for step in hint.moves:
    if step.target:
        print("-", judge(step.target, step.cards).reason)
