"""Real `nardi serve` processes and throw-away databases, for tests and benchmarks."""

import contextlib
import os
import re
import secrets
import subprocess
import sys

import sqlalchemy as sa


class ServerProcess:
    """Serves on 127.0.0.1 from the moment that it is made. Use it in a `with`."""

    def __init__(self, database, *options, port=0, env=None, module="nardi"):
        command = [sys.executable, "-m", module, "serve", "--port", str(port), *options]
        self.process = subprocess.Popen(
            [*command, "--database", str(database)], stdout=subprocess.PIPE, text=True, env=env
        )
        first_line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", first_line)
        if not found:
            self.kill()
            raise RuntimeError(f"the server did not start: {first_line!r}")
        self.url, self.port = found[0], int(found[1])

    def socket_url(self, table_id):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table_id}/socket"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.process.terminate()
            try:
                self.process.communicate(timeout=20)
            except subprocess.TimeoutExpired:
                self.kill()
                raise


@contextlib.contextmanager
def postgres_database():
    """The URL of a new, empty database in the cluster that $NARDI_TEST_POSTGRES names."""
    url = sa.make_url(os.environ["NARDI_TEST_POSTGRES"])
    name = f"nardi_test_{secrets.token_hex(6)}"
    admin = sa.create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()
