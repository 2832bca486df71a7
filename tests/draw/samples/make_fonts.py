"""Writes the sample fonts marks, layers, painted and weights beside this file. Needs fontTools.

Every glyph is a rectangle. Lengths here are pixels at size 16, where a line is 16 high with its
baseline 12 from the top.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.TupleVariation import TupleVariation

UNITS_PER_PIXEL = 64
FOLDER = Path(__file__).parent

# The character (or None), the advance, and the ink's left, bottom, right and top (or None).
Glyph = tuple[int | None, int, tuple[int, int, int, int] | None]


def build(family: str, glyphs: dict[str, Glyph]) -> FontBuilder:
    glyphs = {".notdef": (None, 8, None), "space": (0x20, 4, None), **glyphs}
    outlines = {}
    metrics = {}
    for name, (_, advance, ink) in glyphs.items():
        pen = TTGlyphPen(None)
        left, bottom, right, top = (edge * UNITS_PER_PIXEL for edge in ink or (0, 0, 0, 0))
        if ink:
            pen.moveTo((left, bottom))
            for corner in (left, top), (right, top), (right, bottom):
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.glyph()
        metrics[name] = (advance * UNITS_PER_PIXEL, left)
    font = FontBuilder(16 * UNITS_PER_PIXEL)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(
        {glyph[0]: name for name, glyph in glyphs.items() if glyph[0]},
        uvs=[(0x845B, 0xE0100, "kanji.variant")] if "kanji.variant" in glyphs else None,
    )
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=12 * UNITS_PER_PIXEL, descent=-4 * UNITS_PER_PIXEL)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    return font


def make_marks() -> None:
    """Has bases and marks but no composed letters, and ink in characters that must not show."""
    font = build("Marks", {
        "e": (ord("e"), 8, (0, 0, 6, 4)),
        "E": (ord("E"), 8, (0, 0, 6, 8)),
        "V": (ord("V"), 8, (0, 0, 4, 8)),
        "f": (ord("f"), 8, (0, 0, 2, 8)),
        "f_f": (None, 10, (0, 0, 10, 8)),
        "acute": (0x301, 0, (-6, 6, -4, 8)),
        "dotbelow": (0x323, 0, (-6, -4, -4, -2)),
        "ka": (0x304B, 16, (0, 0, 10, 8)),
        "voiced": (0x3099, 0, (-4, 8, -2, 12)),
        "hieuh": (0x1112, 16, (0, 6, 6, 12)),
        "a": (0x1161, 0, (-8, 4, -4, 12)),
        "nieun": (0x11AB, 0, (-14, -2, -4, 2)),
        "kanji": (0x845B, 16, (0, 0, 14, 10)),
        "kanji.variant": (None, 16, (0, 0, 6, 10)),
        "zwnj": (0x200C, 8, (0, 0, 8, 8)),
        "zwj": (0x200D, 8, (0, 0, 8, 8)),
        "wj": (0x2060, 8, (0, 0, 8, 8)),
        "vs16": (0xFE0F, 8, (0, 0, 8, 8)),
        "heart": (0x2764, 16, (0, 0, 12, 12)),
    })
    font.addOpenTypeFeatures("""
        markClass acute <anchor -320 256> @top;
        feature liga { sub f f by f_f; } liga;
        feature kern { pos [E e] V -128; pos f f -64; pos ka ka -128; } kern;
        feature mark {
            pos base e <anchor 192 256> mark @top;
            pos base E <anchor 192 512> mark @top;
        } mark;
    """)
    font.save(FOLDER / "marks.ttf")


def make_layers() -> None:
    """A colour font: a red heart, a green woman, a blue rocket, and the last two joined."""
    square = (0, 0, 8, 8)
    font = build("Layers", {
        "heart": (0x2764, 16, square),
        "woman": (0x1F469, 16, square),
        "rocket": (0x1F680, 16, square),
        "zwj": (0x200D, 0, None),
        "tag": (0xE0067, 0, None),
        "astronaut": (None, 16, square),
        "left": (None, 16, square),
        "right": (None, 16, (8, 0, 16, 8)),
    })
    font.setupCPAL([[(1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)]])
    font.setupCOLR({
        "heart": [("left", 0)],
        "woman": [("left", 1)],
        "rocket": [("left", 2)],
        "astronaut": [("left", 1), ("right", 2)],
    })
    font.addOpenTypeFeatures("""
        feature ccmp { sub woman zwj rocket by astronaut; sub heart tag by rocket; } ccmp;
    """)
    font.save(FOLDER / "layers.ttf")


def make_painted() -> None:
    """A heart that exists only in COLR version 1."""
    font = build("Painted", {"heart": (0x2764, 16, None), "square": (None, 16, (0, 0, 8, 8))})
    font.setupCPAL([[(1, 0, 0, 1)]])
    red = {"Format": PaintFormat.PaintSolid, "PaletteIndex": 0, "Alpha": 1}
    heart = {"Format": PaintFormat.PaintGlyph, "Glyph": "square", "Paint": red}
    font.setupCOLR({"heart": heart}, version=1)
    font.save(FOLDER / "painted.ttf")


def make_weights() -> None:
    """A variable font whose one kana is 2 wide at its default weight of 100, and 8 wide at 400."""
    font = build("Weights", {"a": (0x3042, 16, (0, 0, 2, 8))})
    font.setupFvar([("wght", 100, 100, 700, "Weight")], [])
    wider = (12 * UNITS_PER_PIXEL, 0)
    still = (0, 0)
    moves = [still, still, wider, wider] + [still] * 4  # the corners, then the metrics
    font.setupGvar({"a": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    font.save(FOLDER / "weights.ttf")


if __name__ == "__main__":
    make_marks()
    make_layers()
    make_painted()
    make_weights()
