bench-title = Workbench
bench-try = Try the models
bench-drop = Drop photos or a video here, of up to { $megabytes } MB
bench-reading = Reading { $name }
bench-download = Download the results
bench-moment = Time
bench-said = The referee
bench-no-cards = No face-up cards were found.
bench-card = Card
bench-confidence = Confidence
bench-sure = Sure
bench-link = For programmers: the Workbench
labels-title = Correct labels
labels-how = Make a data set of your photos with this command:
labels-folder = The data set's folder
labels-failed = That did not work: { $cause }
labels-count = Pictures: { $count }. Still doubtful: { $doubtful }.
labels-picture = Picture
labels-entry = { $doubtful ->
    [yes] { $name } (doubtful)
   *[no] { $name }
}
labels-card = Card { $number }
labels-missed = If a card has no outline, leave the picture out.
labels-save = Save, and next
labels-leave-out = Leave it out
labels-saved = The labels of { $name } are saved.
labels-left-out = { $name } is now in the data set's folder { $folder }.
labels-no-data = There is no data set in { $folder }. If it holds photos, make one of them with: dos-companion label
drawing-back = back
drawing-verdict = { JOIN($cards, by: " + ") } on { $target }{ $status ->
    [legal] : legal
    [illegal] : not legal
   *[other] {""}
}. { $line }
save-not-a-video = { $path } must end in { OR($suffixes) }.
save-over-source = Saving to { $path } would overwrite what is being read. Choose another place.
progress-reading = Reading
progress-watching = Watching
label-folder-taken = { $folder } is not empty. Choose a new folder, so that no correction is lost.
label-has-labels = { $folder } has these labels already. Train on it as it is.
label-no-outlines = Labelling needs outlines, which only this project's own detector gives.
label-done = Pictures labelled: { $count }. The data set is { $folder }
label-doubtful = Doubtful: { $count }. Correct them in the dashboard's Workbench, at the foot of Set-up:
