## Recorded looks

looks-unwritable = The recording cannot be written to { $path }. Check that the folder exists and has room.
looks-foreign = { $name } is not a recording of looks. Make one with watch --record.
looks-other-version = { $name } was recorded by another version of DOS Companion. Record the video again with this one.
looks-damaged = { $name } is damaged or cut off after { $seconds } s. The rest cannot be replayed.
