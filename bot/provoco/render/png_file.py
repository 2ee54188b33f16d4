"""Writes a PNG file. Pillow's own compression took twice as long as drawing the picture."""

import struct

from isal import isal_zlib
from PIL import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, WITH_PALETTE = 8, 3
COMPRESSION = 2  # Level 3 takes five times as long, to save 3%.


def encode(indexes: Image.Image, palette: bytes) -> bytes:
    # Each row begins with a 0, for "no filter". Pillow can pad a row only at its end.
    rows = memoryview(indexes.tobytes("raw", indexes.mode, indexes.width + 1))[:-1]
    compressor = isal_zlib.compressobj(COMPRESSION)
    pixels = compressor.compress(b"\0") + compressor.compress(rows) + compressor.flush()
    header = struct.pack(">IIBB3x", *indexes.size, BITS, WITH_PALETTE)
    return b"".join(
        [
            SIGNATURE,
            _chunk(b"IHDR", header),
            _chunk(b"PLTE", palette),
            _chunk(b"IDAT", pixels),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(kind + data)
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
