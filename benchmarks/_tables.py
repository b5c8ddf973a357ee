"""Games between people on a real server, played by clients that take little processor time.

The clients share the machine with the server, so they are callbacks on a bare WebSocket protocol,
with no task or queue for each socket.
"""

import asyncio
import itertools
import random
import time

from pydantic_core import from_json, to_json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.visitors import Chain, Visitor, any_action


class Player(asyncio.Protocol):
    """One browser's socket. It asks for screens and gives its links at once, as the page does."""

    def __init__(self, game, seat):
        self.game, self.seat, self.visitor = game, seat, game.visitors[seat]
        self.state = self.moment = self.transport = None
        self._socket = ClientProtocol(parse_uri(game.url))
        self._keys = itertools.count()

    def connection_made(self, transport):
        self.transport = transport
        request = self._socket.connect()
        request.headers["X-Forwarded-For"] = self.game.address
        self._socket.send_request(request)
        self._flush()

    def connection_lost(self, error):
        self.game.fail("the server closed a socket")

    def data_received(self, data):
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if not isinstance(event, Frame):
                self._socket.send_text(to_json({"token": self.visitor.token, "screen": True}))
            elif event.opcode is Opcode.TEXT:
                self._read(from_json(bytes(event.data)))
        self._flush()

    def act(self):
        action = any_action(self.moment, self.visitor.chooser)
        link = self._link() if action["type"] == "roll" else None
        self._send(do="act", ply=self.state["ply"], action=action, link=link)
        self._flush()

    def _read(self, message):
        if message["type"] == "error":
            self.game.fail(f"the server refused a command: {message}")
        told = message.get("table", message)
        if "state" in told:
            self.state = told["state"]
            self.moment = (told.get("events") or [told])[-1].get("moment", self.moment)
            if self.state["needs"][self.seat] == "link":
                self._send(do="link", link=self._link())
            self.game.advance()

    def _link(self):
        return self.visitor.chain.link_for[self.state["heads"][self.seat]]

    def _send(self, **command):
        self._socket.send_text(to_json(command | {"key": str(next(self._keys))}))

    def _flush(self):
        if data := b"".join(self._socket.data_to_send()):
            self.transport.write(data)


class Game:
    """A money session between two friends, on a clock. As behind a proxy, it has its own address.

    An action is answered when both players have its update, which is sent once it is on disk.
    """

    def __init__(self, server, client, number, actions):
        client.headers["X-Forwarded-For"] = f"198.18.{number // 250}.{number % 250 + 1}"
        self.address, self.port = client.headers["X-Forwarded-For"], server.port
        self.visitors = host, guest = [Visitor(client, chain=Chain(actions + 2)) for _ in range(2)]
        variant, clock = ("backgammon", "long")[number % 2], {"seconds": 3600, "delay": 12}
        guest.join(host.open(opponent="friend", variant=variant, length=0, clock=clock))
        for seat, visitor in enumerate(self.visitors):
            visitor.chooser = random.Random(2 * number + seat)
            visitor.do("chain", anchor=visitor.chain.anchor)
        self.url = server.socket_url(host.table_id)
        self.players = []
        self._ply = 0
        self._answered = self._failure = None

    async def connect(self):
        loop = asyncio.get_running_loop()
        self.players = [Player(self, seat) for seat in range(2)]
        self._answered = loop.create_future()
        for player in self.players:
            await loop.create_connection(lambda player=player: player, "127.0.0.1", self.port)
        await self._answered

    def close(self):
        for player in self.players:
            player.transport.close()

    async def play(self, first_due, seconds, latencies):
        for second in range(seconds):
            await asyncio.sleep(first_due + second - time.monotonic())
            if self._failure:
                raise self._failure
            self._ply += 1
            self._answered = asyncio.get_running_loop().create_future()
            self.players[self.players[0].state["awaited"][0]].act()
            latencies.append(max(await self._answered - first_due - second, 0))

    def advance(self):
        is_seen = all(each.state and each.state["ply"] >= self._ply for each in self.players)
        if is_seen and not self._answered.done():
            self._answered.set_result(time.monotonic())

    def fail(self, cause):
        self._failure = RuntimeError(cause)
        if not self._answered.done():
            self._answered.set_exception(self._failure)


async def play(games, seconds):
    """Each game makes one action a second. Returns how long each took, from when it was due."""
    latencies, start, phase = [], time.monotonic() + 0.1, random.Random(0)
    await asyncio.gather(*(each.play(start + phase.random(), seconds, latencies) for each in games))
    return latencies
