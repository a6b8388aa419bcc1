## The file of saved games

storage-not-opened = The saved games in { $file } cannot be opened: { $cause }.
storage-not-read = The saved games in { $file } cannot be read: { $cause }.
storage-not-saved = That could not be saved ({ $cause }). Check that the disk has room and that { $file } can be written to, then try again. Everything saved before is safe.
storage-newer = The saved games in { $file } are from a newer DOS Companion and have been left as they are. Update the program to open them.
storage-damaged = The saved games in { $file } are damaged, and the file has been left as it is. Restore it from a backup, or move it away to start again.
storage-read-only = { $file } or its folder is read-only. Allow writing to both, then start again.
storage-using-spare = { $trouble } Until then, games are saved beside it, in { $spare }.
storage-in-memory = { $trouble } Nothing is being saved: export your games under History before you stop.

## Export and import

export-not-written = { $file } could not be written: { $cause }. Make room or choose another place, and try again.
saved-step-damaged = A line of its score sheet is damaged ({ $cause }).
export-other-kind = { $file } was not written: games cannot be exported as { $ending }. Name the file .csv for a spreadsheet, or .json for a backup.
import-is-csv = { $name } is the CSV export for spreadsheets, which holds only the scores. Import the JSON backup instead.
import-too-large = { $name } is larger than { $most } MB, the most that can be imported.
import-not-an-export = { $name } is not a JSON export of DOS Companion's games, or it is cut off.
import-newer = { $name } is from a newer DOS Companion. Update the program to import it.
import-no-version = { $name } cannot be imported: its version is missing or wrong. Export the games again.
import-bad-game = Game { $place } in { $name } cannot be imported. { $trouble }
import-damaged-game = Game { $place } in { $name } cannot be imported: its id, dates or log are missing or damaged.
import-done = Games added: { $added }. Brought up to date: { $continued }. Already here: { $known }.
import-both-ways = { $counts } { $count ->
        [one] One game went on differently in two places, and is kept both ways.
       *[other] { $count } games went on differently in two places, and are kept both ways.
    }
