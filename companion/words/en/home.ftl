# The first screen.

home-title = Let's play DOS
home-lead = Play as you always do. The companion checks each match, keeps the score and gives hints.
home-waiting = Your game is waiting
home-so-far = Round { $round }. { $rules }.
home-resume = Resume
home-way-learn = Learn in five minutes
home-about-learn = Never played? Find out by tapping cards.
home-last-time = Last time
home-again = Play again
home-way-ask = Ask about cards
home-about-ask = Is that a match? Tap the cards, or take a photo.
home-way-demo = Watch the demo
home-about-demo = A three-minute game that scores itself.
