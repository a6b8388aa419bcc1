import base64
import re

import cv2
import numpy as np


def scan(laptop, holder):
    """The address in a QR code on the laptop's screen."""
    if holder != "the camera":
        laptop.tap("Host" if holder == "the host" else re.compile(re.escape(holder)), laptop.root.locator(".holders"))
    picture = base64.b64decode(laptop.root.get_by_alt_text(f"QR code for {holder}").get_attribute("src").split(",")[1])
    grey = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE)
    # Each of OpenCV's two readers misses a sound code now and then.
    return cv2.QRCodeDetectorAruco().detectAndDecode(grey)[0] or cv2.QRCodeDetector().detectAndDecode(grey)[0]
