#!/usr/bin/python3
"""Writes Raid's campaign, and the two tilesets that its maps use, into assets/raid as Tiled JSON."""

import json
from dataclasses import dataclass
from random import Random

from pixels import ASSETS
from raid_figure import SIDE

COLUMNS = 8
LANDMARK, FLOOR, INLAY, CEILING, SKYLIGHT = range(3, 8)
GATEHOUSE, LIBRARY, GLASSHOUSE, BOILERS, HALL = range(5)
FIRST_DOOR, TILE_COUNT, THING_COUNT = 40, 48, 40

# In a plan # is a wall, W a landmark and a comma an inlaid floor. These are in the order of their pictures.
DOORS = {"+": "door", "B": "brass-door", "S": "silver-door"}
THINGS = {">": "start", "X": "exit", "*": "lamp", "I": "pillar", "b": "brazier", "h": "harp", "f": "fern",
          "o": "barrel", "k": "brass-key", "s": "silver-key", "a": "ammo", "g": "grenade", "m": "health",
          "H": "horn", "O": "organ", "1": "drummer", "2": "bugler", "3": "knell"}
# The enemies' pictures follow the effects in the last row.
FIRST_ENEMY, ENEMY_COUNT = 36, 3


@dataclass(frozen=True)
class Plan:
    title: str
    style: int
    rows: str
    wings: tuple[tuple[range, range, int], ...] = ()  # Columns and rows in another style.

    def style_at(self, x: int, y: int) -> int:
        return next((style for columns, rows, style in self.wings if x in columns and y in rows), self.style)


CAMPAIGN = {
    "1-gatehouse": Plan("The Gatehouse", GATEHOUSE, """
        ###W#W######W##W##W#########
        #b.....b##o........o###W####
        #.......##..I....I..##.a..##
        W>,,*,,,+,,,,,*,,2,,+,,,1.k#
        #.......##..I....I..##..o.##
        #b..a..b##m........2###W####
        ###W#W########B#############
        ##############H#############
        ##W#W#####f..,,,..f#########
        #f...f###W.o.,*,.3.W########
        WX,*,,+,,,,,,,,,...#########
        #f.2.f###W.1...o..mW########
        ##W#W#####f.......f#########
        ############W#W#W###########""", (
        (range(21, 28), range(7), LIBRARY), (range(28), range(8, 14), GLASSHOUSE))),
    "2-library": Plan("The Library", LIBRARY, """
        ###W##########W##########W###
        #h...h##a...2.......3..#....#
        W>,*,,##.####.##.####..#.2.kW
        #..,.H##......*1.......+,*..#
        ###+####.####.##.####..#o..1#
        ###,####..2....m....o..###W##
        ###,##########+##############
        #b.,..o##b....,....b##..g..##
        W..,,,,+,,,,,,*,,2,,B,,,*,3.W
        #.....2##..I..,..I..##.1...o#
        ##a..####b.1..,...mb####+####
        ###W########W#,#W#######,####
        ##############,#####h..2,..h#
        ###########a.,*,.3##..I.,.I.W
        ###########W.,,,.W##m.3.,..1#
        ############o.g.o###b..,X,.b#
        ##############W########W#W###""", (
        (range(21, 29), range(7, 11), GATEHOUSE), (range(19, 29), range(11, 17), HALL))),
    "3-glasshouse": Plan("The Glasshouse", GLASSHOUSE, """
        ####W###W######W###W#########
        ##f.......f##f..3....f###W###
        W...#.2.#..##..f...f..##..2.#
        W>,,,,*,,,,,+,,,,*,,2,+,,*,kW
        W.H.#...#.3##..f.,.f..##o.1.#
        ##f...,..af##m...,..1f###W###
        ######B##########,###########
        ######O##########+###########
        #f..3.,..o##f....,...3.f#####
        W..##.,....#..##.,.##...W####
        #.2#W.*,,,,+,,,,,*,,,1..#####
        W..##......#..##.,.##..gW####
        #s.1..m..2f#a.o..,.o..2f#####
        ###W###W#########S###########
        ############b..2.,.2..b######
        ############W.I..*..I.W######
        ############m.1..,..3.a######
        ############b...,X,...b######
        ###############W#W#W#########""", (
        (range(23, 29), range(6), LIBRARY), (range(29), range(14, 19), GATEHOUSE))),
    "4-boiler-room": Plan("The Boiler Room", BOILERS, """
        ##W#######W###W###########W##
        #...b##o...........2o###.a..#
        #>,H,+,,,,,*,,,o,,,,,+,,*,3.#
        #.a.b##..##W##..##W#.###.o1.#
        ##W####..#####.1####.####+###
        #######2.o.m.......3.####,###
        ##########+##############,###
        ##W#######O########W##b..,.2#
        #k.2##o...,...o###.1.....,..W
        #.1.,+,,,,*,2,,B,,,,*,oo,,..#
        #o.m##.3..,....###.2....3..sW
        ##W###a...,..1o###m.o.g...1.#
        ##########S#########W###W####
        #b..3.....,....2..b##########
        W..##.o...*..o.##..W#########
        #.2##..1..,.1..##3.#b.2.b####
        W..m......,,,,,,,,,+,,,XW####
        #b....2......a....o#b.1.b####
        ####W###W###W###W#####W######""", (
        (range(5), range(7, 12), GATEHOUSE), (range(19, 29), range(13, 19), HALL))),
    "5-great-organ": Plan("The Great Organ", HALL, """
        ##W#W########W#W#########W#W##
        #k.2..o####b..,..b####f..3..s#
        W..##.1####...,...####..f.f.1W
        #3.##..+,,+,,,*,,2+,,B,,,*,..#
        W.m....####.I.,.I.####2.f.f.mW
        #o..2.a####O..,..H####f..1.af#
        ###W#######.I.,.I.#######W####
        #b.a.b#####1..,..3############
        W>,*,,,,,,+,,,*..m############
        #b.g.b#####b..,..b############
        ###W##########S###############
        ########b.m...,...a.b#########
        #######W..I.o.,.o.I..W########
        #######h.2....*....2.h########
        #######W..I.1.,.1.I..W########
        #######h.3..o.,.o..3.h########
        #######W..I...*...I..W########
        #######m..2.1.,.3.2..g########
        #######W..I..,,,..I..W########
        ########b...,,X,,...b#########
        #########WWWWWWWWWWW##########""", (
        (range(8), range(7), BOILERS), (range(21, 30), range(7), GLASSHOUSE),
        (range(10), range(7, 11), GATEHOUSE))),
}


def classes() -> dict[str, tuple[int, str]]:
    """Each letter's global tile number and class."""
    things = [*range(len(THINGS) - ENEMY_COUNT), *range(FIRST_ENEMY, FIRST_ENEMY + ENEMY_COUNT)]
    numbers = [*range(1 + FIRST_DOOR, 1 + FIRST_DOOR + len(DOORS)),
               *(1 + TILE_COUNT + tile for tile in things)]
    return {letter: (number, name) for number, (letter, name) in zip(numbers, (DOORS | THINGS).items())}


def tileset(name: str, first: int, count: int) -> dict[str, object]:
    typed = [{"id": number - first, "type": kind} for number, kind in classes().values()
             if first <= number < first + count]
    return {"type": "tileset", "version": "1.10", "name": name, "image": f"{name}.png", "columns": COLUMNS,
            "imagewidth": COLUMNS * SIDE, "imageheight": count // COLUMNS * SIDE, "tilecount": count,
            "tilewidth": SIDE, "tileheight": SIDE, "margin": 0, "spacing": 0, "transparentcolor": "#ff00ff",
            "tiles": typed}


def tiled_map(plan: Plan) -> dict[str, object]:
    rows = plan.rows.split()
    size: dict[str, object] = {"width": len(rows[0]), "height": len(rows)}
    if any(len(row) != size["width"] for row in rows):
        raise ValueError(f"the rows of {plan.title} differ in length")
    random, known = Random(plan.title), classes()
    tiles: dict[str, list[int]] = {"ceiling": [], "floor": [], "walls": []}
    objects: list[dict[str, object]] = []
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            first = 1 + COLUMNS * plan.style_at(x, y)
            inlaid = letter in ",*>X" or "," in row[x - 1:x] and "," in row[x + 1:x + 2]
            tiles["ceiling"].append(first + (SKYLIGHT if letter == "," else CEILING))
            tiles["floor"].append(first + (INLAY if inlaid else FLOOR))
            tiles["walls"].append({"#": first + random.choice((0, 0, 0, 1, 2)),
                                   "W": first + LANDMARK}.get(letter, 0))
            if letter in known:
                objects.append({"id": len(objects) + 1, "gid": known[letter][0], "name": "", "type": "",
                                "x": x * SIDE, "y": (y + 1) * SIDE, "width": SIDE,
                                "height": SIDE, "rotation": 0, "visible": True})
    layers: list[dict[str, object]] = []
    for name, data in tiles.items():
        layers.append({"type": "tilelayer", "name": name, "data": data, **size})
    layers.append({"type": "objectgroup", "name": "things", "draworder": "topdown", "objects": objects})
    for number, layer in enumerate(layers, start=1):
        layer.update(id=number, x=0, y=0, opacity=1, visible=True)
    return {"type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "infinite": False, **size, "tilewidth": SIDE, "tileheight": SIDE, "nextlayerid": len(layers) + 1,
            "nextobjectid": len(objects) + 1,
            "properties": [{"name": "title", "type": "string", "value": plan.title}],
            "tilesets": [{"firstgid": 1, "source": "tiles.tsj"},
                         {"firstgid": 1 + TILE_COUNT, "source": "things.tsj"}],
            "layers": layers}


def main() -> None:
    files = {"tiles.tsj": tileset("tiles", 1, TILE_COUNT),
             "things.tsj": tileset("things", 1 + TILE_COUNT, THING_COUNT),
             **{f"{name}.tmj": tiled_map(plan) for name, plan in CAMPAIGN.items()}}
    for name, content in files.items():
        (ASSETS / "raid" / name).write_text(json.dumps(content,
                                                       separators=(",", ":")).replace("},{", "},\n{") + "\n")


if __name__ == "__main__":
    main()
