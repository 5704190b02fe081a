"""Write the constant tables of src/rules as C: `generate_tables.py OUTPUT`.

A script, and not a C program, so that it also runs when cross-compiling.
"""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

Steps = list[tuple[int, int]]

BISHOP: Steps = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
ROOK: Steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
KNIGHT: Steps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
SQUARES = range(64)

# Found by trying sparse random numbers; slider_tables() checks each.
BISHOP_MAGICS = """
0c05412218010100 8103080921020021 0010808081002210 0244042480000840 8001104000029900
0008441004000010 4000480825300052 010b004050180820 00080420c8050120 0080207400a20049
8800105112102211 a000041052000802 8032011041014110 20800c4518400000 0200906410080802
000012004202b000 0088002002044800 2002304802444c00 c158422c08042300 400804c082004000
10040102102200a2 0032800410140100 000c840324100228 0000484301080585 1008042240848840
10082024044d1240 0004100801010021 002404000800a008 0000840002802002 4808004042010090
0024040000612400 0102208202440482 411202400021080c 2881014810101001 00801c0201040800
4000202020480080 8109020400020500 0020004082010098 0004010043cc040c 20080054820100a5
4001040220404088 8994048858400410 002b208220841000 8105a32018048100 0020401503011210
3041211004804102 8503020a02001406 100c040401202052 4102844148400041 0000220804044400
0200810055300000 0c20000020880020 0010083630440100 1841081001820009 5020605121012000
0408114804a90010 0005064444200810 800208420084202c 02308044c5044100 120a009108228804
002008c012020210 1010100604280200 0a400a0808488400 0002482828044240
"""
ROOK_MAGICS = """
0080018421124000 01c0200130014000 22000a0080204010 0880080110008004 028028000a800400
010021000e440018 068002000b000080 0100008100014622 1010802080004000 0801400220100040
0010801008802000 c009002901300060 0800800800040080 2031808004000200 9010808065000a00
20020000408a1904 0030208000804000 0100404000201000 2000808010002000 0080828008001002
2004028008008004 4004808002000400 0400010100040200 0008020000810064 0020400980003080
0000200440005004 0050008880200010 0000100080080084 0008000900050010 10c8020080040080
4001001100240200 4402004200010084 0802400022800090 5080802008804004 42448a0042001020
0000080080801004 8028820800800400 0802800200800400 0001000c11000a00 920100a446000c01
0040804000288000 0001004000810030 0610200500410010 0012420020120008 4483021008010004
0002000804010100 422009904804001a 8030010080420004 1600400080002080 4000200140100240
8200200010008680 0010900080080280 0010800400080080 1024000200800480 0020010802100400
0000104518840200 8104402100148005 0001008010400021 122000410120100d 0041210010000409
0485000402100801 4202001004080102 0000282920821014 02000c004110802a
"""


def ray(square: int, step: tuple[int, int]) -> list[int]:
    """The squares from `square` to the edge, as single bits."""
    path = [(square % 8 + step[0] * n, square // 8 + step[1] * n) for n in range(1, 8)]
    return [1 << rank * 8 + file for file, rank in path if 0 <= file < 8 and 0 <= rank < 8]


def leaps(steps: Steps) -> list[int]:
    return [sum(sum(ray(square, step)[:1]) for step in steps) for square in SQUARES]


def slide(rays: list[list[int]], occupied: int) -> int:
    attacks = 0
    for bits in rays:
        for bit in bits:
            attacks |= bit
            if occupied & bit:
                break
    return attacks


def subsets(mask: int) -> Iterator[int]:
    """Every subset, in the order of its PEXT index."""
    subset = 0
    for _ in range(1 << mask.bit_count()):
        yield subset
        subset = subset - mask & mask


def slider_tables(steps: Steps, magics: str, by_pext: list[int], by_magic: list[int]) -> str:
    """Append one slider's attacks to both tables, and return the C of its per-square entries."""
    entries = []
    for square, magic in enumerate(int(word, 16) for word in magics.split()):
        rays = [ray(square, step) for step in steps]
        mask = sum(sum(bits[:-1]) for bits in rays)
        offset, shift = len(by_pext), 64 - mask.bit_count()
        by_magic.extend([0] * (1 << mask.bit_count()))
        for occupied in subsets(mask):
            attacks = slide(rays, occupied)
            index = offset + (occupied * magic % 2**64 >> shift)
            if by_magic[index] not in (0, attacks):
                raise ValueError(f"the magic {magic:016x} collides on square {square}")
            by_magic[index] = attacks
            by_pext.append(attacks)
        entries.append(f"{{{mask:#x}, {magic:#x}, {offset}, {shift}}}")
    return braces(entries)


def lines_from(square: int, whole: bool) -> list[int]:
    """For each square in line with this one: the whole ray, or just the squares between."""
    row = [0] * 64
    for step in BISHOP + ROOK:
        bits = ray(square, step)
        for distance, bit in enumerate(bits):
            row[bit.bit_length() - 1] = sum(bits if whole else bits[:distance])
    return row


def key(name: str) -> int:
    """Keys depend on their names alone, so they are the same in every build."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little")


def braces(items: Iterable[str]) -> str:
    return "{" + ",\n".join(items) + "}"


def numbers(values: Iterable[int]) -> str:
    return braces(map(hex, values))


def main() -> None:
    by_pext: list[int] = []
    by_magic: list[int] = []
    pawns = [leaps([(-1, forward), (1, forward)]) for forward in (1, -1)]
    tables = {
        "lg_slider lg_bishop_sliders[64]": slider_tables(BISHOP, BISHOP_MAGICS, by_pext, by_magic),
        "lg_slider lg_rook_sliders[64]": slider_tables(ROOK, ROOK_MAGICS, by_pext, by_magic),
        "lg_bitboard lg_attacks_by_pext[]": numbers(by_pext),
        "lg_bitboard lg_attacks_by_magic[]": numbers(by_magic),
        "lg_bitboard lg_pawn_attacks[2][64]": braces(map(numbers, pawns)),
        "lg_bitboard lg_knight_attacks[64]": numbers(leaps(KNIGHT)),
        "lg_bitboard lg_king_attacks[64]": numbers(leaps(BISHOP + ROOK)),
        "lg_bitboard lg_between[64][64]": braces(numbers(lines_from(s, False)) for s in SQUARES),
        "lg_bitboard lg_ray_through[64][64]": braces(numbers(lines_from(s, True)) for s in SQUARES),
        "uint64_t lg_man_keys[2][6][64]": braces(
            braces(numbers(key(f"man {color} {piece} {s}") for s in SQUARES) for piece in range(6))
            for color in range(2)
        ),
        "uint64_t lg_castling_keys[16]": numbers([0] + [key(f"castle {n}") for n in range(1, 16)]),
        "uint64_t lg_en_passant_keys[65]": numbers([key(f"passed {s}") for s in SQUARES] + [0]),
    }
    source = '#include "rules/attacks.h"\n#include "rules/keys.h"\n'
    source += "".join(f"const {name} = {value};\n" for name, value in tables.items())
    Path(sys.argv[1]).write_text(source, encoding="ascii")


if __name__ == "__main__":
    main()
