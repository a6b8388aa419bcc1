## Typed cards

notation-how = Write cards like R7, red 7, B# or dos.
notation-half-a-card = { $text } needs both a colour and a number. { notation-how }
notation-not-one = Expected one card, but { $text } names { $count }. { notation-how }
notation-not-a-card = { $text } is not a card. { notation-how }
notation-one-or-two = { $text } could be one card or two. Write W2 for each Wild DOS, and B# for a blue #.
notation-coloured-two = { $text } is not a DOS card: the only 2 is Wild DOS, written W2.
notation-no-such-number = { $text } is not a DOS card: the numbers are 1 and 3 to 10.

## Photos

picture-is-a-folder = { $name } is a folder, not a picture.
picture-missing = { $name } does not exist.
picture-not-opened = { $name } cannot be opened: { $cause }.
picture-empty = { $name } is empty.
picture-too-many-pixels = { $name } is larger than { $most } megapixels. Use a smaller picture.
picture-too-many-bytes = { $name } is larger than { $most } MB. Use a smaller picture.
picture-damaged = { $name } is cut off or damaged. Copy or take the picture again.
picture-unknown-kind = { $name } is not a picture that can be read. Use JPEG, PNG, WebP, HEIC or AVIF.
