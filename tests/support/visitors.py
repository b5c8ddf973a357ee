"""What a browser does at a table, over plain HTTP."""

import contextlib
import hashlib
import itertools
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

from nardi import Moment, nardi_id

CHAIN_LENGTH = 2000


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


class Chain:
    def __init__(self, length=CHAIN_LENGTH):
        values = [secrets.token_hex(32)]
        for _ in range(length):
            values.append(sha256(values[-1]))
        self.anchor = values[-1]
        self.link_for = {head: link for link, head in itertools.pairwise(values)}


def any_steps(moves, chooser):
    """A walk through the step graph, from its first node to a whole play."""
    steps, edges = [], moves[0]
    while edges:
        *step, node = chooser.choice(edges)
        steps.append(step)
        edges = moves[node]
    return steps


def any_action(moment, chooser):
    kind = moment["due"]["kind"]
    if kind == "play":
        return {"type": "play", "steps": any_steps(moment["moves"], chooser)}
    if kind == "name_double":
        return {"type": "name_double", "die": chooser.randint(1, 6)}
    return {"type": {"take": "take", "resignation": "decline"}.get(kind, "roll")}


def next_command(state, moment, player, chain, chooser):
    """What `player` must send now, without its key; None if nothing."""
    need = state["needs"][player]
    if need == "chain":
        return {"do": "chain", "anchor": chain.anchor}
    if need == "link":
        return {"do": "link", "link": chain.link_for[state["heads"][player]]}
    if player in state["awaited"] and not state["throwing"]:
        return {"do": "act", "ply": state["ply"], "action": any_action(moment, chooser)}
    return None


class Visitor:
    """One browser: a token, a hash chain, and the table that it is at."""

    def __init__(self, client, token=None, chain=None):
        self.client, self.token = client, token or secrets.token_hex(32)
        self.chain, self.chooser, self.table_id = chain or Chain(), random.Random(1), None

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}", **options.pop("headers", {})}
        return self.client.request(method, f"/api{path}", headers=headers, **options)

    def get(self, path, **params):
        return ok(self.request("GET", path, params=params))

    def post(self, path, **body):
        return ok(self.request("POST", path, json=body))

    def open(self, **settings):
        table = self.post("/tables", **settings)
        self.table_id = table["id"]
        return table

    def join(self, table, **options):
        self.table_id = table["id"]
        return self.do("join", invite=table["invite"].rpartition("=")[2], **options)

    def look(self):
        return self.get(f"/tables/{self.table_id}")

    def attempt(self, do, **fields):
        command = {"do": do, "key": secrets.token_hex(8), **fields}
        return self.request("POST", f"/tables/{self.table_id}/commands", json=command)

    def do(self, do, **fields):
        return ok(self.attempt(do, **fields))

    def try_to(self, kind, **fields):
        return self.attempt("act", ply=self.look()["state"]["ply"], action={"type": kind, **fields})

    def act(self, kind, **fields):
        return ok(self.try_to(kind, **fields))

    def screen(self):
        return self.look()["screen"]

    def offered(self):
        """The labels of the buttons that are due."""
        return [choice["label"] for choice in self.screen()["choices"]]

    def press(self, label):
        """Send the command of the choice or exit with this label."""
        screen = self.screen()
        commands = {each["label"]: each["command"] for each in screen["exits"] + screen["choices"]}
        return self.do(**commands[label])

    def due(self, table):
        commands = (
            next_command(table["state"], table["moment"], player, self.chain, self.chooser)
            for player in table["you"]
        )
        return next(filter(None, commands), None)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response, status):
    assert response.status_code == status, response.text
    return response.json()["error"]


def wait_for(look, seconds=120):
    """What `look` returns, once that is true. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


@contextlib.contextmanager
def connect(client, table_id, hello):
    with client.websocket_connect(f"ws://127.0.0.1/api/tables/{table_id}/socket") as socket:
        socket.send_json(hello)
        yield socket


def hear(socket, kind):
    """The next message of a kind from a test client's socket, which has no time limit itself."""
    messages = (message for message in iter(socket.receive_json, None) if message["type"] == kind)
    waiter = ThreadPoolExecutor(1)
    try:
        return waiter.submit(next, messages).result(timeout=30)
    finally:
        waiter.shutdown(wait=False)


def play(*visitors, until=lambda table: table["state"]["status"] == "over"):
    """Everybody makes legal moves at random. Returns the table as the last to look saw it."""
    deadline = time.monotonic() + 300
    for visitor in itertools.cycle(visitors):
        table = visitor.look()
        if until(table):
            return table
        assert table["state"]["status"] == "playing" and time.monotonic() < deadline
        if command := visitor.due(table):
            visitor.do(**command)
        elif len(visitors) == 1:
            time.sleep(0.005)
    raise ValueError("nobody is playing")


def position(text, variant="backgammon", **details):
    return nardi_id(Moment.from_position(variant, text, **details))


def friends(host, guest, **settings):
    """Seat two visitors at a new table, with their chains given."""
    guest.join(host.open(opponent="friend", name="Anna", **settings), name="Boris")
    if settings.get("dice") != "typed":
        for visitor in (host, guest):
            visitor.do("chain", anchor=visitor.chain.anchor)
