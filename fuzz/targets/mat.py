"""Jellyfish .mat and .gam text."""

from fuzz.matches import read_and_write

SEEDS = [
    """\
; [Site "BackgammonGalaxy"]
; [EventDate "2025.03.09"]
; [Variation "Backgammon"]
; [Crawford "On"]
; [CubeLimit "1024"]
 5 point match

 Game 1
 Анна,1612 : 0                  Boris : 0
  1)                             41: 13/9 24/23
  2) 31: 8/5 6/5                 64: 24/14
  3) 42: 13/11* 13/9              Doubles => 2
  4)  Takes                      43: Bar/21 13/10
  5) 66: 24/18(2) 13/7(2)        11: 6/5
      Wins 2 points

 Game 2
 Анна : 2                       Boris : 0
  1) 61: 13/7 8/7                00: ????
  2)  Wins 1002 point and the match
""".encode("cp1251"),
    b"""\
; [Variation "HyperGammon (3)"]
; [Jacoby "On"]
0 point match
Game 1
Ann : 0                         Bob : 0
1) 21: 24/21                    Doubles ==> 2
2) Beavers => 4                 Raccoons => 8
3)                              65: Illegal play
Wins 8 points                   Losses 8 points
Game 2
Ann : 8                         Bob : 0
; Set Pos=-A--------------------ab--/-1
1) 43: 1/off 0/0
""",
    b" Ann      Bob\n  1) 31: 8/5 6/5        Doubles => 2\n  2)  Drops          Wins 1 point\n",
    b"1 point match\nGame 1\nAnn : 0   Bob : 0\n1) 31: Illegal play (1;0;1;0;1;Ann;Bob;0;0;0;1;0;"
    b"0;-2;0;0;0;1;5;0;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0;6;4;)     64: 24/14\n",
]


def read(data: bytes) -> None:
    read_and_write(data)
