#!/usr/bin/python3
"""Writes Hop's art, and that of the platformer example, into assets/hop."""

import json

import hop_cast
from hop_pens import PENS, SHARED, composed, strip
from hop_places import PLACES, backdrop, ground
from pixels import ASSETS, KEY, save_theme, swatches

LESSON_TILES = ("ssssssss " * 8,
                "LLGLLLGL GGGGGGGG gGggGGgG dgddggdg ddddOddd dOdddddd dddddKdd ddKddddd",
                "OOOdOOOd dddKdddK dddKdddK KKKKKKKK OdOOOdOO dKdddKdd dKdddKdd KKKKKKKK",
                "........ ...WW... ..WWWW.. .WWWWWW. WWWWWWWW WWWWWWcW ccWWcccc .cccccc.",
                "...Y.... ..YOY... ...Y.... ...g.... .G.g.G.. ..GgG... ...g.... ...g....",
                "....Y... ...YOY.. ....Y... ....g... .G.g..G. ..GgGG.. ...g.... ...g....")
LESSON_MAP = """
.................... .................... ..~~................ .............~~~.... ....................
.................... .......~............ .................... .................... ....................
.................... .................... ..................*. ................==== ..*......*....==####
==============###### ####################"""


def lesson_map() -> str:
    """As Tiled would save it: a sky, things that are only seen, and solid ground."""
    rows = LESSON_MAP.split()
    size = {"width": len(rows[0]), "height": len(rows)}
    tile_size = {"tilewidth": 8, "tileheight": 8}

    def layer(name: str, tiles: dict[str, int], other: int = 0) -> dict[str, object]:
        return {"type": "tilelayer", "name": name, "visible": True, "opacity": 1, "x": 0, "y": 0, **size,
                "data": [tiles.get(letter, other) for letter in "".join(rows)],
                "properties": [{"name": "solid", "type": "bool", "value": name == "ground"}]}

    sway = [{"tileid": tile, "duration": 400} for tile in (4, 5)]
    tileset = {"firstgid": 1, "name": "lesson", "image": "lesson-tiles.png", "imagewidth": 48,
               "imageheight": 8, "columns": 6, "tilecount": 6, **tile_size,
               "tiles": [{"id": 4, "animation": sway}]}
    layers = [layer("sky", {}, 1), layer("sights", {"~": 4, "*": 5}), layer("ground", {"=": 2, "#": 3})]
    return json.dumps({"type": "map", "orientation": "orthogonal", "infinite": False, **size, **tile_size,
                       "tilesets": [tileset], "layers": layers}) + "\n"


def main() -> None:
    cast = {"hero": hop_cast.hero(), "chaser": hop_cast.chaser(), "hazards": hop_cast.hazards("K"),
            "hazards-bold": hop_cast.hazards("W"), "tokens": hop_cast.tokens()}
    images = dict(cast)
    for name, place in PLACES.items():
        colors = [PENS[pen] for pen in SHARED + place.pens]
        own = {name: backdrop(place), f"{name}-ground": ground(place), f"{name}-palette": swatches([colors])}
        for title, image in (cast | own).items():
            if strays := set(image.getdata()) - {KEY, *colors}:
                raise ValueError(f"{title} has colours that {name} lacks: {strays}")
        images |= own

    # The example's sheets are cut close, because an entity's box is the size of its cell.
    images["lesson-hero"] = strip([cast["hero"].crop((28 * cell + 3, 2, 28 * cell + 19, 36))
                                   for cell in range(7)])
    images["lesson-crab"] = cast["hazards"].crop((24, 19, 48, 32))
    images["lesson-ball"] = cast["tokens"].crop((41, 1, 47, 11))
    save_theme("hop", images)
    tiles = strip([composed((8, 8), (art, 0, 0)) for art in LESSON_TILES]).convert("RGBA")
    tiles.putdata([(0, 0, 0, 0) if pixel[:3] == KEY else pixel for pixel in tiles.getdata()])
    tiles.save(ASSETS / "hop" / "lesson-tiles.png", optimize=True)
    (ASSETS / "hop" / "lesson.tmj").write_text(lesson_map())


if __name__ == "__main__":
    main()
