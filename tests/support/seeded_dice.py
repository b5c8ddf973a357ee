"""Fair dice that fall the same way in every run, so that no browser test passes or fails by luck.

A roll comes from the server's seed and the players' secrets, so both sides are seeded. Run as a
module, this is `nardi` with the server's side in place.
"""

import json
import os
import random
import runpy
from collections import Counter
from pathlib import Path

from support.serving import ServerProcess

_SECRETS = 32
# The count is kept in a cookie, which outlasts a reload and a cleared local storage.
_PAGE = """{
  const secrets = %s, atRandom = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => {
    const used = Number(document.cookie.match(/secrets=(\\d+)/)?.[1] ?? 0);
    if (bytes.length !== 32 || used >= secrets.length) return atRandom(bytes);
    document.cookie = `secrets=${used + 1}; path=/`;
    bytes.set(secrets[used]);
    return bytes;
  };
}"""


def page_script(seed):
    """For a browser context: its token and its shares of the dice then follow from the seed."""
    chance = random.Random(seed)
    return _PAGE % json.dumps([list(chance.randbytes(32)) for _ in range(_SECRETS)])


def serve(database, *options, module="support.seeded_dice", **settings):
    paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return ServerProcess(database, *options, module=module, env=env, **settings)


def run_nardi():
    """A table's seed follows from its host, and from how many tables they have opened."""
    from nardi.game.committed_dice import digest
    from nardi.web.tables.settings import TableSettings

    opened, construct = Counter(), TableSettings.__init__

    def seeded(self, **fields):
        construct(self, **fields)
        if "seed" not in fields:
            host = self.seats[0].owner
            opened[host] += 1
            self.seed = digest(f"{host}:{opened[host]}")

    TableSettings.__init__ = seeded
    runpy.run_module("nardi", run_name="__main__")


if __name__ == "__main__":
    run_nardi()
