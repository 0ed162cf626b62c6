"""Draws sprout.png, the drawn sample: a row for each of three sides, with a walk and a poke."""

from pathlib import Path

from PIL import Image

CELL = 24
GROUND, OUTLINE = "#7fb2c4", "#2b1d2e"
COLORS = {
    "R": "#d8443c",
    "r": "#96293c",
    "W": "#fff6e0",
    "F": "#f4d3a4",
    "f": "#d19f7a",
    "G": "#5fa84a",
    "g": "#37704a",
    "B": "#7a4a32",
    "Y": "#f2c230",
    "S": "#b5854f",
    "#": OUTLINE,
}

# A space ends a row of pixels.
CAP = "....RRRR.... ..RRRWWRRR.. .RRRRWWRRRR. RWWRRRRRRWWR RWWRRRRRRRWR rrrrrrrrrrrr"
FACES = {
    "s": "ffffffff FF#FF#FF FF#FF#FF .FFFFFF.",
    "e": "ffffffff fFFF#F#F fFFF#F#F .fFFFFF.",
    "n": "ffffffff fFFFFFFf fFFFFFFf .ffffff.",
}
TUNICS = {
    "s": "GGGGGG GGGGGG BBYYBB gGGGGg",
    "e": "gGGGGG gGGGGG BBBBBY ggGGGG",
    "n": "gGGGGg gGGGGg BBBBBB gggggg",
}
ARM, LEG = "G G F", "ff BB BB"
UPRIGHT_STAFF, LEVEL_STAFF = "Y Y S S S S S S", "SSSSSSYY"


Frame = dict[tuple[int, int], str]


def stamp(frame: Frame, rows: str, left: int, top: int) -> None:
    for y, row in enumerate(rows.split()):
        for x, letter in enumerate(row):
            if letter != ".":
                frame[left + x, top + y] = COLORS[letter]


def draw_staff(frame: Frame, side: str, reach: int, sink: int) -> None:
    if side == "e":
        stamp(frame, LEVEL_STAFF, 11 + 2 * reach, 16 + sink)
        stamp(frame, "GF", 11 + reach, 16 + sink)
    elif side == "s":
        stamp(frame, UPRIGHT_STAFF[::-1], 7, 11 + 2 * reach)
    else:
        stamp(frame, UPRIGHT_STAFF, 16, 10 - 4 * reach)


def draw_figure(side: str, stride: int = 0, reach: int | None = None) -> Frame:
    """A stride is -1, 0 or 1. The staff's reach goes from 0 to 2."""
    frame: Frame = {}
    sink = int(stride != 0)
    if side == "e":
        stamp(frame, LEG, 10 - sink - (stride > 0), 18)
        stamp(frame, LEG, 12 + sink + (stride < 0), 18)
    else:
        stamp(frame, LEG, 9, 18 - (stride > 0))
        stamp(frame, LEG, 13, 18 - (stride < 0))
        stamp(frame, ARM, 8, 14 + sink + min(stride, 0))
        stamp(frame, ARM, 15, 14 + sink - max(stride, 0))
    if reach is not None and side == "n":
        draw_staff(frame, side, reach, sink)

    stamp(frame, TUNICS[side], 9, 14 + sink)
    stamp(frame, FACES[side], 8, 10 + sink)
    stamp(frame, CAP, 6, 4 + sink)
    if reach is not None and side != "n":
        draw_staff(frame, side, reach, sink)
    elif side == "e":
        stamp(frame, "gg gg FF", 11 + stride, 14 + sink)

    beside = {(x + dx, y + dy) for x, y in frame for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return dict.fromkeys(beside, OUTLINE) | frame


def main() -> None:
    poses = [(-1, None), (0, None), (1, None), (0, 0), (1, 2), (0, 1)]
    sheet = Image.new("RGB", (len(poses) * CELL, len(FACES) * CELL), GROUND)
    for row, side in enumerate(FACES):
        for column, pose in enumerate(poses):
            for (x, y), color in draw_figure(side, *pose).items():
                place = column * CELL + x, row * CELL + y
                sheet.putpixel(place, tuple(bytes.fromhex(color[1:])))
    sheet.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
