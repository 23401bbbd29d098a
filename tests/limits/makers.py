"""Files of a wanted size, each as dense as its format allows."""

import base64
import json
import struct
import zlib

MIB = 1 << 20
NOTE = b"\x00\x90\x3c\x64\x01\x3c\x00"


def varint(number):
    return bytes([number >> shift & 0x7F | 0x80 for shift in (21, 14, 7)] + [number & 0x7F])


def midi(*tracks):
    """A tick is a millisecond."""
    chunks = (b"MTrk" + struct.pack(">I", len(track) + 4) + track + b"\0\xff\x2f\0" for track in tracks)
    return b"MThd" + struct.pack(">IHHH", 6, 1, min(len(tracks), 0xFFFF), 500) + b"".join(chunks)


def midi_of_notes(count):
    run = b"".join(bytes([0, key, 100, 1, key, 0]) for key in range(40, 90))
    return midi(NOTE + (run * (count // 50 + 1))[:6 * (count - 1)])


def midi_of_length(milliseconds):
    return midi(NOTE + varint(milliseconds - 2) + NOTE[1:])


def midi_of_size(size, first, event):
    """One note, `first`, and then `event` again and again."""
    count, spare = divmod(size - len(midi(NOTE + first)), len(event))
    return midi(NOTE + first + event * count) + bytes(spare)


def slowest_mod(patterns):
    """Each pattern lasts 155 s."""
    sample = bytes(22) + struct.pack(">HBBHH", 16, 0, 64, 0, 16)
    first_row = b"\x01\xac\x1f\x1f\0\0\x0f\x20".ljust(1024, b"\0")
    header = (bytes(20) + sample).ljust(950, b"\0") + bytes([patterns, 127]) + bytes(128) + b"M.K."
    return header + first_row + bytes(range(32))


def black_png(width, height, rows=None):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = zlib.compress(bytes((width + 1) * (height if rows is None else rows)), 1)
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


def things_of(side, things):
    """The start and the exit are neighbours, and the rest stand as far from them as they can."""
    cells = [0, 1, *range(side * side - 1, 1, -1)]
    return [{"type": thing, "x": cell % side, "y": cell // side}
            for thing, cell in zip(["start", "exit", *things], cells)]


def tmj(side=4, things=(), layers=0, packed=True, depth=0):
    cells = {"data": [0] * side * side}
    if packed:
        cells = {"encoding": "base64", "compression": "zlib",
                 "data": base64.b64encode(zlib.compress(bytes(4 * side * side))).decode()}
    tiles = json.dumps({"type": "tilelayer"} | cells, separators=",:") + ","
    objects = json.dumps({"type": "objectgroup", "objects": things_of(side, things)})
    return (f'{{"orientation":"orthogonal","width":{side},"height":{side},"tilewidth":1,"tileheight":1,'
            f'"notes":{"[" * depth}0{"]" * depth},"layers":[{tiles * layers}{objects}]}}').encode()


def tmx(side=4, things=(), layers=0, depth=0):
    tiles = f'<layer><data encoding="csv">{",".join("0" * side * side)}</data></layer>'
    objects = "".join(map('<object type="{type}" x="{x}" y="{y}"/>'.format_map, things_of(side, things)))
    return (f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1">'
            f'{"<group>" * depth}{"</group>" * depth}{tiles * layers}<objectgroup>{objects}</objectgroup>'
            "</map>").encode()
