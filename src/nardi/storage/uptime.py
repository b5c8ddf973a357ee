"""The time that game clocks run on. It stands still while no server is running."""

import sqlalchemy as sa

from nardi.storage import schema
from nardi.storage.database import Database, insert_new

BEAT_SECONDS = 1
_LONGEST_SILENCE = 2500


class Uptime:
    """Every server beats once a second. A longer silence from all of them was downtime."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_beat = self._downtime = 0

    async def beat(self) -> None:
        self._last_beat, self._downtime = await self._database.write(_beat)

    def now(self) -> int:
        """Milliseconds. It stops here too when a beat is late, as after a laptop's sleep."""
        return min(schema.wall_time(), self._last_beat + _LONGEST_SILENCE) - self._downtime

    def to_wall_time(self, moment: int) -> int:
        return moment + self._downtime


def _beat(connection: sa.Connection) -> tuple[int, int]:
    now = schema.wall_time()
    insert_new(connection, schema.uptime, id=1, last_beat=now, downtime=0)
    row = connection.execute(schema.uptime.select().with_for_update()).one()
    silence = now - row.last_beat
    downtime = row.downtime + (silence if silence > _LONGEST_SILENCE else 0)
    connection.execute(schema.uptime.update().values(last_beat=now, downtime=downtime))
    return now, downtime
