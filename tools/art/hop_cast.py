"""Hop's characters: a rabbit with a mallet, the wolf behind him, and what lies in his way."""

from PIL import Image

from hop_pens import PENS, composed, strip
from pixels import outlined

Part = tuple[str, int, int]

HEAD = """..WWWW... .WWWWWW.. WWWWWKW.. WWWWWKWW. WWWWWKWWO lWWWWWWWW lWWOWWWW.
          llWWWKKW. .llWWWW.. ..lll.W.."""
WINCE = HEAD.replace("WWWWWKW.. WWWWWKWW.", "WWWWKWW.. WWWWWKKW.")
EARS_UP = ".W..W. WW.WW. WO.WO. WO.WO. WO.WO. lO.lO. lW.lW. .W.WW. .WWW.."
EARS_BACK = "..W..... .WWW.... .WOW.... W.OWW... WW.OW... WOW.WW.. .OOWlW.. .lWWWW.. ...lWW.."
EARS_FLAT = "..WWW.... .WOOWWW.. ..llOWWW. WWW..lWW. WOOWWWWW. .lllWWW.."
ROTOR = ("WWWW.....WWWW WOOWWW.WWWOOW .llllWWWllll. ......W...... ......W......",
         ".....W.W..... ....WOWOW.... .....lWl..... ......W...... ......W......")
BODY = "..YYYYY. ..OYYYO. ..GGGGG. .GGGYGG. .GGGGGG. WGGGYGG. WWnnnnn. l.nnnn.."
SCARF = ("YY.... .YYYYY ..OOYY", "...... ..YYYY YYYOOY O.....", "...YYY .YYYOY YYO... O.....")
ARMS = ("..WW WWWW ll..", "W.. WW. lWW", ".W. WW. Wl.")
LEGS = (
    "...WW.WWW... ..WWl..lWW.W WWWl....WWWW Wl.......WW. W...........",
    "....WWWW.... .WWWl.WW.... .Wll..WW.... .W....WWWW.. ......lWWWW.",
    "....WWW..... ...lWWl..... ..llWW...... ..l.WWW..... ....WWWWW...",
    "...WW.lll... ..WWW..lll.. .WWl...ll... .WW....llll. .WWW........",
    "...ll.WWW... ..ll...WWW.. llll...WW... l......WWWW. ............",
    "....WWWW.... ...ll.WWW... .lll...WW... .l.....WWWWW ........lWW.",
)
TUCKED = "....WWWWW... ...WWl.WWW.. ..WWW..WWWW. ..WW........ ..W........."
DANGLING = "....WW.WW... ....WW.WW... ....WW.lWW.. ....WWW.WWW. .....WW..W.."
BRACED = "...WWW.WW... ..WWl..lWW.. ..WW....WW.. .WWW....WWW. WWWl....WWWW"
PRONE = "W...GGGGYY WWnGGGGGYY .WnGGGGGYO WWnnGGWWWW WWWl..llWW Wl........"
MALLET_UP = "YYYYY YWYYO YWYYO YYYYO OOOOO ..O.. ..O.. ..O.. ..O.. ..WW. ..WW."
MALLET_OUT = """.......YYYO .......YWYO .......YWYO .......YYYO WWWOOOOYYYO lWWddddYYYO .......YYYO
                .......YYYO .......OOOO"""
MALLET_DOWN = "WW...... WWO..... ..OO.... ...O.YY. ....YWYO ...YWYYO ...YYYO. ...YYOO. ....OO.."
WHOOSH = "WW....... ..WWW.... ....WWW.. .....CWW. ......CWW ......CWW .......CW .......CW .......C."
BOARD = "O................YO OYYYYYYYYYYYYYYYYO. .ddOOddddddddOOdd.."
ASTRIDE = "...WWW.WWW.. .WWWl...lWW. WWWl....WWWW"
SPEED_LINES = ("CCC. .... .... .WWW", ".WW. .... CCC. ....")


def figure(size: tuple[int, int], *parts: Part) -> Image.Image:
    return outlined(composed(size, *parts), PENS["K"])


def rabbit(legs: str, ears: Part, front: list[Part], bob: int = 0, lean: int = 0, scarf: int = 0,
           head: str = HEAD) -> Image.Image:
    return figure((28, 36), (legs, 5, 30), (SCARF[scarf], 3, 21 + bob), (BODY, 6, 22 + bob),
                  (ears[0], ears[1] + lean, ears[2] + bob), (head, 8 + lean, 12 + bob), *front)


def hero() -> Image.Image:
    upright, swept, flat = (EARS_UP, 8, 3), (EARS_BACK, 5, 4), (EARS_FLAT, 3, 8)
    bobs = (-1, 0, 1, 0, -1, -2)
    run = [rabbit(LEGS[step], upright if step in (1, 2) else swept,
                  [(ARMS[step // 2], 11 - step // 2, 25 + bob)], max(bob, -1), scarf=step % 3)
           for step, bob in enumerate(bobs)]
    leap = [rabbit(TUCKED, flat, [(ARMS[0], 12, 23)], scarf=2),
            rabbit(DANGLING, upright, [(ARMS[2], 13, 22)])]
    glide = [rabbit(DANGLING, (blades, 5, 7), [(ARMS[0], 12, 24)], scarf=step)
             for step, blades in enumerate(ROTOR)]
    slide = [figure((28, 36), (PRONE, 3, 29), (EARS_FLAT, 5, 22), (HEAD, 11, 24), (lines, 0, 24))
             for lines in SPEED_LINES]
    swing = [rabbit(BRACED, swept, [(MALLET_UP, 2, 14)], lean=-1),
             rabbit(BRACED, flat, [(WHOOSH, 17, 10), (MALLET_OUT, 14, 20)], 1, 1, 1),
             rabbit(BRACED, flat, [(MALLET_OUT, 13, 22)], 1, 1, 2),
             rabbit(BRACED, upright, [(MALLET_DOWN, 12, 25)])]
    stumble = rabbit(LEGS[0], flat, [(ARMS[2], 14, 22), ("Y...Y ..... ..Y..", 12, 6)], 1, -2, 2, WINCE)
    surf = [figure((28, 36), (BOARD, 2, 32), (ASTRIDE, 5, 30), (SCARF[1 + step], 3, 21), (BODY, 6, 22),
                   (EARS_FLAT, 4, 9 + step), (HEAD, 10, 13), (MALLET_OUT, 15, 20),
                   (lines, 0, 15), (lines, 0, 26))
            for step, lines in enumerate(SPEED_LINES)]
    return strip([*run, *leap, *glide, *slide, *swing, stumble, *surf])


WOLF_HEAD = """
.W....W............. .WW...WW............ .WlW..WlW........... .WdlW.Wdl........... .lddlWlddl..........
.lddllllll.......... WllllWWWWll......... lllllllllWW......... llllKKllllWW........ lllllKKKllllW.......
nllllYYKKllllWWW.... lllllYYKYlllllllWWKK nlllllYYlllllllllllK llllllllllllllllllKK nnllllllllllllllllll
.nlllllllnnllllllll. nnllllllKKKKKKKKKKK. .nnllllKdWWdWdWdWW.. nnnllllKddWdWddd.W.."""
JAWS = ("""nnnlllKdddddd...... .nnlllKddOOdd...... nnnllllKdOOOO...... .nnnlllKddOOOO.W... ..nnnlllKWddWOOW...
           ...nnnlllWKKWKKW... .....nnlllllllll... .......nnnnnlll....""",
        "nnnlllKddWOOWdW.W.. .nnllllKKWKKWKWKW.. nnnnlllllllllllll.. .nnnnnnnllllllll... ..nnn..nnnnnn......")
WOLF_BODY = """
W.................W..... WW............W..WlW.... WlW.......W..WlWWllll... WllW...W.WlWWlllllllll..
.lllW.WlWlllllllllllll.. .nllWWllllllllllllllll.. .nnlllllllllllllllllll.. ..nnlllllllllllllllllll.
...nllllllllllnllllllll. ...nlllllllllnlllllllWW. ...nllllllllnnllllllWWW. ...nlllllllnnlnllllWWWW.
...nnllllllnnnllllllWWW. ...nnlllllnnnnnlllllWW.. ....nllllnnnnnnnllllW... ....nnlllnn..nnnllll...."""
WOLF_LEGS = ("llll...... nllll..... .nllll.... ...nlll... ....nlll.. .....nllll ......lWlW",
             "llll.. nlll.. nlll.. .nll.. .nll.. .nll.. .nlll. .nllll .lWlWl",
             "...llll ..nlll. .nlll.. nlll... nll.... lll.... llll... lWlW...",
             "llll.. nllll. .nllll ...nll ..nlll .llll. .WlW..")


def chaser() -> Image.Image:
    frames = []
    for step, bob in enumerate((-2, 0, 1, -1)):
        def leg(phase: int, x: int) -> Part:
            return WOLF_LEGS[phase % 4], x - 3 * (phase % 4 == 2), 37 + min(bob, 1)

        far = [(art.replace("l", "n"), x, y) for art, x, y in (leg(step + 1, 20), leg(step + 3, 8))]
        frames.append(figure((36, 48), *far, (WOLF_BODY, 1, 22 + bob), leg(step, 17), leg(step + 2, 5),
                             (WOLF_HEAD, 15, 6 + bob), (JAWS[step // 2], 15, 25 + bob)))
    return strip(frames)


# What is jumped is low and pointed, what is ducked has wings, and what is struck is tall and bears a cross.
SPIKES = """....WW.... ....WR.... ....WR.... W...WR...W W..WRRd..W WR.WRRd.WR WR.WRRd.WR WRdRRRdWRd RRdRRRdRRR
            RRRRRRRRRR OOOOOOOOOO KYKKYKKYKK"""
CRAB = "..W.W.W... ..R.R.R... .WRWRWRR.. .RRRRRRRR. RWWRWWRRRd RKWRKWRRRd RRRRRRRRdd .RKKKRRdd. .dRRRRddd."
CLAWS = ("R.R....R.R R.d....d.R", ".RR....RR. .d.R..R.d.")
BAT = "...R..R... ...RRRR... ...WRWR... ...KRKR... ...RRRR... ...WdWd... ....RR.... ....dd...."
WINGS = ("W........W RW......WR RR......RR RRR....RRR RRR....RRR dRR....RRd d.R....R.d",
         """.......... .......... .......... .......... .......... ..W....W.. .WR....RW. WRR....RRW RRR....RRR
            RRd....dRR R.d....d.R R........R""")
WASP = ".RRR.RRR.. RWWRYRYRR. RKWRYRYRYd RRRRYRYRYd .RRdYRYRd. .d...ddd.W d.d......W"
BUZZ = ("...W...W.. ..WCW.WCW. ..WCW.WCW. ...WW.WW.. ....W.W...",
        ".......... .......... .WW.....WW .WCWW.WWCW ...WW.WW..")
KEG = """..WWWWWW.. .WWWWWWWl. .OYYYYYOd. .RRRRRRRd. RWRRRRRRdd RRRRRRRRdd RWWRRRWWdd RRWRRRWRdd RRWWRWWRdd
         RRRWWWRRdd RRRRWRRRdd RRRWWWRRdd RRWWRWWRdd RRWRRRWRdd RWWRRRWWdd RRRRRRRRdd RRRRRRRddd .RRRRRRdd.
         .OYYYYYOd. .dddddddd."""
GUARD = """....YY.... ...YYOO... ...WRR.O.. ..WRRRR... ..RRRRRd.. ..KKKKRd.. ..YKYKRd.. ..RRRRRd.. ...RRdd...
           WWWWWWWRR. WRRRRRWRRd RWRRRWRdRd RWWRWWRdRd RRWWWRRdRd RRRWRRRdWW RRWWWRRdR. RWWRWWRdd. dWRRRWddR.
           .dRRRddRR. ..ddddRRd."""
BOOTS = ("..RR..Rd.. ..RR..Rd.. .WRR.WRd..", "..RR..Rd.. .WRR..Rd.. .....WRd..")


def hazards(outline: str) -> Image.Image:
    size = (12, 32)
    kinds: list[list[list[Part]]] = [
        [[(SPIKES, 1, 19)], [(SPIKES.replace("W", "Y"), 1, 19)]],
        [[(CRAB, 1, 20), (claws, 1, 29)] for claws in CLAWS],
        [[(wings, 1, 2), (BAT, 1, 5 + step)] for step, wings in enumerate(WINGS)],
        [[(wings, 1, 2 + step), (WASP, 1, 7 + step)] for step, wings in enumerate(BUZZ)],
        [[(KEG, 1, 11)], [(KEG, 1, 10)]],
        [[(GUARD, 1, 8), (boots, 1, 28)] for boots in BOOTS],
    ]
    return strip([outlined(composed(size, *parts), PENS[outline]) for frames in kinds for parts in frames])


COINS = (".YY. YWYO YWYO YWYO YYYO YYYO YYOO .OO.", ".YY. .WY. .WO. .WO. .YO. .YO. .YO. .OO.",
         ".W.. .W.. .W.. .Y.. .Y.. .Y.. .O.. .O..", ".YY. .YW. .OW. .OW. .OY. .OY. .OY. .OO.")
NOTE = "..W. ..YY ..YO ..Y. ..Y. WYY. YYO. YO.."
BALLS = (".CC. CWCC CWCl CCCl CCCl CCll Clll .ll.", "...... ...... ...... .CCCC. CWWCCl CCCCll CCClll .llll.")
DRUM = "WWWWWW lWWWWl OYOOYd OOYYOd OYOOYd OOOOdd llllll"
SIGNS = ("..W.. ..G.. .WGG. .GGG. WGGGG GGGGG .GGG. .GGG. .GGG. .GGG.",
         ".WCC. .CCC. .CCC. .CCC. WCCCC CCCCC .CCC. .CCC. ..C.. ..C..",
         "W...Y YY.YY YY.YY .YYY. .YYY. .YYY. .YYY. YY.YY YY.YY Y...Y")


def tokens() -> Image.Image:
    parts = [*((art, 2, 2) for art in (*COINS, NOTE, BALLS[0])), (BALLS[1], 1, 2), (DRUM, 1, 1),
             *((art, 2, 1) for art in SIGNS)]
    return strip([figure((8, 12), part) for part in parts])
