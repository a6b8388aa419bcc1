# The Set-up page, the live picture, and files on their way in.

camera-phone = Use a phone as the camera
camera-a-phone = A phone
camera-use = Use { $name }
camera-no-webcam = This computer has no webcam. If you plug one in, it shows here.
camera-try-again = Try again
camera-code = QR code for the camera
camera-show-code = Show the QR code
camera-step-scan = Scan this code with a phone on the same Wi-Fi.
camera-step-allow = Follow the steps on the phone, and allow the camera.
camera-step-prop = Prop it up, until it says “Cards read well”.
camera-link-can = That phone only sends its picture, encrypted, to this computer. Nothing is recorded.
camera-phone-silent = No picture comes from the phone. Unlock it and keep its camera page open, or scan the code under Set-up.
camera-paused = The game is paused, so the camera is off.
camera-looking = Looking at the table…
camera-reads-well = Cards read well
camera-to-table = To the table
camera-off = Switch off
camera-others = Other cameras and videos
camera-address = Address or path
camera-watch = Watch
camera-video = Choose a video file
camera-demo = Watch the demo
camera-nothing-typed = Type a stream's address or a video file's path.

camera-place-phone = A phone: on some books, in a mug or a stand, leaning towards the cards.
camera-place-laptop = A laptop: on a box, with its lid tilted down.
camera-place-view = About 40 cm up, with the row, the stock and the discard pile in view.

camera-dark = The table is too dark. Switch on a lamp, or move one closer.
camera-no-cards = No cards can be seen. Lay two face up, and point the camera at them.
camera-small = The cards look too small. Move the camera closer.
camera-slanted = The camera is too low. Raise it, and tilt it down.
camera-blurred = The picture is blurred. Wipe the lens, move the camera back or add light.
camera-glare = Light reflects off a card. Move the lamp or the camera a little.
camera-at-edge = A card is at the picture's edge. Move the row to the middle, or the camera back.

camera-live = The table, live
camera-still = The cards as they were photographed
camera-waiting = Waiting for the picture…
camera-no-peeking = No peeking
camera-hand-shown = Somebody is showing their hand to the coach.
camera-show-table = Show the table again
camera-zoom-out = Whole picture
camera-zoom-in = Zoom to the cards
camera-title = Camera
camera-about = Point one at the table, and the companion follows the game. Its picture stays on this computer.
camera-address-about = A camera app's address, such as http://192.168.1.23:8080/video, or a video's path. A password in it is never saved.
camera-chosen-there = The camera is off. It is chosen on the computer, under Set-up.
camera-stays-there = The camera is on. Its picture is shown only on the computer.
camera-is-off = The camera is off.
camera-on = Switch it on
camera-choose = Choose a camera

upload-take = Take a photo
upload-choose = Choose a photo
upload-unnamed = The file
upload-lost = The file did not arrive. Choose it again.
upload-not-copied = { $name } could not be copied: { $cause }. Type its path instead.
upload-too-large = { $name } is larger than { $megabytes } MB. Use a smaller file.
upload-no-room = The computer's disk has no room for a copy of { $name }. Type its path instead, or make room.
upload-video-too-large = { $name } is larger than { $gigabytes } GB. Type its path instead, and it need not be copied.
