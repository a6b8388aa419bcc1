# The first screen.

home-title = Let's play DOS
home-lead = Play as you always do. The companion checks each match, keeps the score and gives hints.
home-waiting = Your game is waiting
home-so-far = Round { $round }. { $rules }.
home-resume = Resume
home-way-learn = Learn in five minutes
home-about-learn = Never played? Find out by tapping cards.
home-way-phone = Use a phone as the camera
home-about-phone = Scan a code and prop it over the table.
home-way-no-camera = Play with no camera
home-about-no-camera = A big scoreboard, with hints when you want them.
