"""Our own match record, as it is written and as it is typed."""

from fuzz.matches import read_and_write
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.reading import read_moment

_ID = nardi_id(read_moment("24:14 13 / 24:15", "matador", "4-3"))
SEEDS = [
    b"""\
Nardi record 1
# Final
Variant: long
Rules: cube=arithmetic, first_turn=doubles, last_roll=true, name="Club"
Length: 5
Player A: "Ann"
Player B: Bob
Note: kept
Data: {"table": "3"}
Game 1
opening 5-3
A 6-5: 24/13 # best
Bob doubles
A takes
B 3-3: ?
A offers 1
declines
plays 24/15 24/21
A resigns 1
Game 2 (0.5-2)
B starts
1. 21: 24/21
6-5: illegal 24:13 19 18 / 24:14 21
A forfeits 3 time
""",
    f"Variant: matador\nposition {_ID}\nplays 24/17\nnames 1-1\n11: 24/20\nA wins 2\n".encode(),
    b"Variant: crazy\nNumbering: white\nA position 24:14 23 / 24:15\n55: 24/9 23/18\n66: 24/18 9/3",
    b"Variant: backgammon\nRules: beavers=true\n31: 8/5 6/5 doubles beavers\nraccoons\n65: 24/13",
]


def read(data: bytes) -> None:
    read_and_write(data)
