## Recorded looks

looks-unwritable = The recording cannot be written to { $path }. Check that the folder exists and has room.
looks-foreign = { $name } is not a recording of looks. Make one with watch --record.
looks-other-version = { $name } was recorded by another version of DOS Companion. Record the video again with this one.
looks-damaged = { $name } is damaged or cut off after { $seconds } s. The rest cannot be replayed.

## Why the table cannot be followed

sight-grey = The picture is in black and white, so the cards' colours cannot be read. Switch off the camera's night mode, or add light.
sight-adrift = The camera has lost the table. Point it at the cards again, and move whatever is in front of it.
sight-hurried = This video runs too fast to be refereed. Use one that was filmed at normal speed.
