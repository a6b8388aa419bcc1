# The hint as it is drawn, and the Hint page.

hint-read-aloud = Read it aloud
hint-call = Call "DOS"!
hint-others-draw = Everyone else draws
hint-beside-row = beside the row
hint-in-row = in the row
hint-draw = Draw a card
hint-pass = End your turn
hint-stop-matching = Stop matching
hint-goes-on = goes on
