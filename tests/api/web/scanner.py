"""A phone's camera."""

from io import BytesIO

import zxingcpp
from PIL import Image


def scanned(element):
    """The text of the one QR code in a screenshot of the element."""
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(element.screenshot())))
    return code.text
