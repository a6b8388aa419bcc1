import cv2
from playwright.sync_api import expect

from tests.table_stream import SIZE, table_picture


def test_a_video_file_is_watched_and_a_poor_view_gets_advice(dashboard, open_screen, stream, tmp_path):
    screen = open_screen(f"{dashboard.start().address}/?page=devices")
    expect(screen.main.locator(".button.main")).to_have_count(1)
    screen.tap("Other cameras and videos")
    screen.root.get_by_label("Address or path").fill(str(tmp_path / "missing.mp4"))
    screen.tap("Watch")
    screen.sees("is not a video file, a stream's address or a camera", "[role=alert]")
    screen.upload("Choose a video file", "empty.mp4", b"no video")
    screen.sees("empty.mp4 is not a video, but some other kind of file")

    stream.show(table_picture("R7", "B4") // 6)
    screen.tap("Other cameras and videos")
    screen.root.get_by_label("Address or path").fill(stream.address)
    screen.tap("Watch")
    screen.sees("too dark", ".advice")

    video = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, SIZE)
    picture = table_picture("G8", "Y5")
    for _ in range(150):
        video.write(picture)
    video.release()
    expect(screen.main.locator(".button.main")).to_have_count(1)
    screen.tap("Other cameras and videos")
    screen.upload("Choose a video file", "Zoë's game.avi", (tmp_path / "game.avi").read_bytes())
    screen.tap("To the table")
    screen.has_cards(".row", "green 8", "yellow 5")
    screen.sees("green 8", "#live")
