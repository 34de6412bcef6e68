"""Published counts for empty boards. They only ever check a result, and never stand in for one.

From The On-Line Encyclopedia of Integer Sequences, A000170 (all) and A002562 (unique). The count
for size 28 is from the ColorSplit results, github.com/SergeyChere/colorsplit-nqueens. The tables
for other rules name their own sequences.
"""

_ALL = {
    1: 1,
    2: 0,
    3: 0,
    4: 2,
    5: 10,
    6: 4,
    7: 40,
    8: 92,
    9: 352,
    10: 724,
    11: 2_680,
    12: 14_200,
    13: 73_712,
    14: 365_596,
    15: 2_279_184,
    16: 14_772_512,
    17: 95_815_104,
    18: 666_090_624,
    19: 4_968_057_848,
    20: 39_029_188_884,
    21: 314_666_222_712,
    22: 2_691_008_701_644,
    23: 24_233_937_684_440,
    24: 227_514_171_973_736,
    25: 2_207_893_435_808_352,
    26: 22_317_699_616_364_044,
    27: 234_907_967_154_122_528,
    28: 2_564_269_152_506_723_832,
}

_UNIQUE = {
    1: 1,
    2: 0,
    3: 0,
    4: 1,
    5: 2,
    6: 1,
    7: 6,
    8: 12,
    9: 46,
    10: 92,
    11: 341,
    12: 1_787,
    13: 9_233,
    14: 45_752,
    15: 285_053,
    16: 1_846_955,
    17: 11_977_939,
    18: 83_263_591,
    19: 621_012_754,
    20: 4_878_666_808,
    21: 39_333_324_973,
    22: 336_376_244_042,
    23: 3_029_242_658_210,
    24: 28_439_272_956_934,
    25: 275_986_683_743_434,
    26: 2_789_712_466_510_289,
    27: 29_363_495_934_315_694,
}

# By size, from 1: A051906 and A051223.
_BY_RULES = {
    "toroidal": (
        *(1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4_524, 0, 0, 0, 140_692, 0, 820_496),
        *(0, 0, 0, 128_850_048, 0, 1_957_725_000),
    ),
    "superqueens": (
        *(1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1_876, 5_180, 32_516, 202_900),
        *(1_330_622, 8_924_976, 64_492_432, 495_864_256),
    ),
}
# Fewer queens on a square board, by their number, from 1: A348129, A047659 and A061994.
_FEWER_QUEENS = {
    8: (64, 1_288, 10_320, 34_568, 46_736, 22_708, 3_192, 92),
    10: (100, 3_480, 54_400, 412_596, 1_535_440, 2_716_096, 2_119_176, 636_524, 56_832, 724),
    20: (None, None, 6_291_000, 365_106_738),
}
# A queen in each row of a rectangle, by its columns and then its rows, from 1: A269133.
_RECTANGLES = {
    8: (8, 42, 140, 344, 568, 550, 312),
    12: (12, 110, 756, 4_080, 16_852, 52_856, 120_104, 195_270, 222_720, 160_964, 68_264),
}


def published_count(size: int, unique: bool = False) -> int | None:
    """The published number of solutions of the empty board, or `None` if there is none."""
    return (_UNIQUE if unique else _ALL).get(size)


def published_variant_count(rules: str, height: int, width: int, queens: int) -> int | None:
    """The published number of ways to put so many queens on an empty rectangle, or `None`."""
    short, long = sorted((height, width))
    table: tuple[int | None, ...] = ()
    if rules == "queens" and short == long:
        table = _FEWER_QUEENS.get(long, ())
    elif rules == "queens" and queens == short:
        table = _RECTANGLES.get(long, ())
    elif short == long == queens:
        table = _BY_RULES.get(rules, ())
    return table[queens - 1] if 1 <= queens <= len(table) else None


def mismatch(total: int, published: int | None) -> str | None:
    """What to say of a total that is not the published one."""
    if published in (None, total):
        return None
    return (
        f"WRONG TOTAL: the work adds up to {total}, but the published count is {published}. "
        "Trust none of it until the fault is found."
    )
