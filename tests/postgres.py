"""A real PostgreSQL server of the tests' own, on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

USER = "callframe"
SECONDS_TO_START = 60
ROOM_BYTES = 2**31
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "fsync": "off",
    "shared_buffers": "32MB",
    "dynamic_shared_memory_type": "mmap",
}
# Like most real servers and unlike SQLite, it sorts text as a dictionary does.
LOCALE = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]


class Postgres:
    def __init__(self, data, log):
        self._data, self._log = data, log
        self._numbers = itertools.count(1)
        self._process = None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        if self._run("initdb", f"--username={USER}", "--auth=trust", "--no-sync", *LOCALE).wait():
            raise RuntimeError(f"initdb failed: {log.read_text()}")

    def start(self):
        """On the same port and with the same data each time."""
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        self._process = self._run("postgres", f"--port={self.port}", *settings)
        deadline = time.monotonic() + SECONDS_TO_START
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                return psycopg.connect(self._url("postgres")).close()
            except psycopg.OperationalError:
                time.sleep(0.02)
        raise RuntimeError(f"PostgreSQL did not start: {self._log.read_text()}")

    def stop(self):
        """Cuts off every client."""
        if self._process is not None:
            self._process.send_signal(signal.SIGINT)
            self._process.wait()
            self._process = None

    @contextmanager
    def frozen(self):
        """Its sockets stay open and nothing answers, as when its disk hangs."""
        server = psutil.Process(self._process.pid)
        server.suspend()
        processes = [server, *server.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://{USER}@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *options):
        command = [_program(program), "-D", self._data, *options]
        with self._log.open("a") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self._data, user=_owner())


@contextmanager
def running_postgres(folder):
    """Logs to `folder`. The data lies elsewhere, since only their owner can enter pytest's folders."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="callframe-postgres-", dir=_memory()) as data:
        if _owner():
            shutil.chown(data, _owner())
        server = Postgres(data, Path(folder) / "postgres.log")
        try:
            server.start()
            yield server
        finally:
            server.stop()


def _memory():
    """A database is hundreds of files, which some disks are slow to delete."""
    shared = Path("/dev/shm")
    return shared if shared.is_dir() and shutil.disk_usage(shared).free > ROOM_BYTES else None


def _owner():
    """PostgreSQL refuses to run as root."""
    return "nobody" if os.geteuid() == 0 else None


def _program(name):
    """Debian keeps the server's programs off the path."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = installed[-1] if installed else shutil.which(name)
    if found is None:
        raise RuntimeError(f"no {name}: install PostgreSQL 15 or later")
    return found
