## Cameras

camera-unplugged = { $name } is not connected. Plug it in again, and the game carries on.
camera-busy = { $name } gives no picture. Close other programs that use it, such as a video call, and allow the camera in the computer's privacy settings.
camera-frozen = { $name } has frozen. Unplug it and plug it in again.
camera-asking = Your Mac is asking about the camera. Click Allow.
camera-forbidden = Your Mac blocks the camera. In System Settings, Privacy & Security, Camera, allow Terminal. Then start again.
source-unknown = “{ $text }” is not a video file, a stream's address or a camera. { $count ->
        [0] No camera is connected.
       *[other] Cameras connected: { $cameras }.
    }

## Streams

stream-not-an-address = That is not a stream's address. One looks like http://192.168.1.23:8080/video or starts with rtsp://
stream-unreachable = { $name } does not answer. Check the address, and that both devices are on the same Wi-Fi.
stream-refused = Nothing is streaming at { $name }. Start the camera app's server, and check the number after the colon.
stream-silent = { $name } answers, but sends no picture. Check that the camera app is open with the screen on.
stream-stopped = The picture from { $name } has stopped. Check that the camera app is open with the screen on.
stream-needs-password = { $name } asks for a name and a password. Put them in the address, as name:password@{ $name }
stream-wrong-password = { $name } asks for a login and gives no picture. Check the name and the password in the address.
stream-needs-path = { $name } answers, but not with video. Add /video to the address.
stream-not-video = { $name } answers, but not with video. Check the end of the address against the camera app.
stream-not-secure = { $name } has no trusted certificate. Start the address with http:// instead.

## The computer

trouble-asleep = This computer was asleep, so plays may have been missed. Check the row and whose turn it is, and keep the lid open.
trouble-too-slow = This computer is too slow to follow every play. Close other programs, plug it in, or set the camera to a smaller picture.

## Video files

video-unplayable = { $name } is not a video that can be played. It is damaged, or of a kind that is not known.
video-empty = { $name } is not a video: the file is empty. Copy it again.
video-unfinished = { $name } is cut off before its index, so it cannot be played. Copy it again.
video-is-photo = { $name } is a photo, not a video. Use Ask about cards, or the read command.
video-is-sound = { $name } is not a video: it has sound, but no picture.
video-is-other = { $name } is not a video, but some other kind of file.
video-cut-off = { $name } is cut off at { $reached } of { $length }. Copy it again to see the rest.
