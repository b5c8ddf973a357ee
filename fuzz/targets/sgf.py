"""GNU Backgammon's .sgf."""

from fuzz.matches import read_and_write

SEEDS = [
    "(;FF[4]GM[6]CA[KOI8-R]MI[length:3][game:0][ws:0][bs:0]PW[Иван]PB[Bob]WR[1600]GC[Final]"
    "DT[2025-03-09]RU[Crawford]RE[W+2R]\n;B[41lpab]C[a \\] b];W[31fehe];B[double];W[take])\n"
    "(;GM[6]MI[length:3][ws:2][bs:0]RU[Crawford:CrawfordGame];W[61mghg](;B[65aggl])(;B[21ab]))".encode(
        "koi8-r"
    ),
    b"(;GM[6]MI[length:0]RU[Jacoby]RE[B+8];W[31hefe];B[double];W[double];B[double];W[take])",
    b"(;GM[6]RE[W+1];PL[W]AE[a:y]AW[a][b]AB[x][s][y];CV[2];CP[w];W[21azbz])",
    b"(;GM[6]RU[NoCube:Hypergammon3];PL[B]DI[21])",
]


def read(data: bytes) -> None:
    read_and_write(data)
