"""Recorded throws as text: lists, CSV files, tallies and logs."""

from nardi.formats.dice_logs.files import read_throws

SEEDS = [
    text.encode()
    for text in (
        "6-5 3-1 4-4\n2-1\n",
        "Anna: 6-5 3-1\nBoris: 2-2\n",
        "throw,face\n1,4\n2,6\n3,1\n",
        "1: 18\n2: 15\n3: 9\n4: 16\n5: 22\n6: 20\n",
    )
]


def read(data: bytes) -> None:
    assert read_throws(data).total > 0
