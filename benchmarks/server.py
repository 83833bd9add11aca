"""A real `pendragon serve` with a data folder and a database of its own."""

import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

STARTUP_SECONDS = 60
# Benchmarks and tests send from a few accounts what hundreds of tables would.
UNTHROTTLED = {"COMMANDS_PER_SECOND": "1000000"}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(self, environment: dict[str, str], *command: str | Path) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = environment
        self.command = command or (Path(sys.executable).with_name("pendragon"),)
        self.output = Path(environment["PENDRAGON_HOME"]) / f"output-{self.port}"

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def launch(self) -> None:
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=output,
                stderr=output,
                cwd=self.output.parent,
            )

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + STARTUP_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                # Far cheaper than a new HTTP client, which loads every certificate.
                socket.create_connection(("127.0.0.1", self.port)).close()
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return
            except (OSError, httpx.HTTPError):
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def first_start_link(self) -> str:
        return str(re.findall(r"http://\S+/first-start/\S+", self.output.read_text())[0])


@contextmanager
def _database() -> Iterator[dict[str, str]]:
    """A new database on the server at DATABASE_URL, if that is set."""
    url, name = os.environ.get("DATABASE_URL"), f"pendragon_scratch_{secrets.token_hex(4)}"
    if not url:
        yield {}
        return
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
    finally:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_server(*command: str | Path, **settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as home, _database() as database:
        unwanted = ("DJANGO_SETTINGS_MODULE", "PUBLIC_URL", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        server = Server(environment | database | UNTHROTTLED | settings | {"PENDRAGON_HOME": home}, *command)
        server.start()
        try:
            yield server
        finally:
            server.kill()
