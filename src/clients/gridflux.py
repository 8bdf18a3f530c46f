"""A client of Gridflux's WebSocket protocol. As a command: gridflux.py URL FILE."""

from __future__ import annotations

import asyncio
import json
import os
import sys
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing, suppress
from typing import Any

from websockets import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

Job = Mapping[str, Any] | str | bytes
Result = dict[str, Any]

MOST_BYTES_IN_FLIGHT = 16 << 20
MOST_JOBS_IN_FLIGHT = 4096
LONGEST_CONTROL_LINE = 8192
HEARTBEAT_MS = 1000
SILENT_SECONDS = 30
RETRY_SECONDS = 0.5


class StreamError(Exception):
    """The server refused the stream, or stayed away. Every job before the one named has had its result."""


async def solve(
    url: str, jobs: Iterable[Job] | AsyncIterable[Job], *, token: str | None = None, retry_for: float = 30
) -> AsyncGenerator[Result, None]:
    """Gives one result for each job, in order, with its place from 1 as "line".

    Jobs are taken only as fast as their results are, and are sent again after a restart. It gives up after retry_for
    seconds in which no job is answered. If the jobs fail, those before are answered first.
    """
    window = _Window()
    taking = asyncio.create_task(window.take(jobs))
    failing_since = None
    try:
        while not window.is_empty_for_good:
            try:
                async with aclosing(_results(url, token, window)) as results:
                    async for result in results:
                        failing_since = None
                        yield result
            except (OSError, asyncio.TimeoutError, ConnectionClosed, InvalidHandshake) as cause:
                failing_since = failing_since if failing_since and window.lines else time.monotonic()
                if time.monotonic() - failing_since >= retry_for:
                    why = str(cause) or "it is silent"
                    raise StreamError(f"no result from {url} for job {window.answered + 1}: {why}") from None
                await asyncio.sleep(RETRY_SECONDS)
        await taking
    finally:
        taking.cancel()


async def _results(url: str, token: str | None, window: _Window) -> AsyncGenerator[Result, None]:
    """One connection. A ping would wait behind the jobs, so heartbeats tell whether the server is alive."""
    async with connect(url, max_size=None, ping_interval=None, close_timeout=1) as socket:
        await socket.send(json.dumps({"hello": {"token": token, "heartbeatMs": HEARTBEAT_MS}}))
        sending = asyncio.create_task(window.send(socket.send))
        try:
            while not window.is_empty_for_good:
                reply = json.loads(await asyncio.wait_for(socket.recv(), SILENT_SECONDS))
                if reply["status"] == "end" and reply["end"]["reason"] in ("unauthorized", "invalid_hello"):
                    raise StreamError(f"the server refused the stream: {reply['end']['message']}")
                if reply["status"] == "end" and not window.is_empty_for_good:
                    raise ConnectionError(reply["end"].get("message"))
                if reply["status"] == "error" and reply["error"]["retryable"]:
                    raise ConnectionError(reply["error"]["message"])
                if reply["status"] in ("ok", "error"):
                    yield {**reply, "line": await window.release()}
        finally:
            sending.cancel()


class _Window:
    """The jobs that are taken and have no result yet."""

    def __init__(self) -> None:
        self.lines: deque[bytes] = deque()
        self.answered = 0
        self._bytes = 0
        self._ended = False
        self._changed = asyncio.Condition()

    @property
    def is_empty_for_good(self) -> bool:
        return self._ended and not self.lines

    async def take(self, jobs: Iterable[Job] | AsyncIterable[Job]) -> None:
        try:
            if isinstance(jobs, AsyncIterable):
                async for job in jobs:
                    await self._add(_line(job))
            else:
                for job in jobs:
                    await self._add(_line(job))
        finally:
            self._ended = True
            await self._wait_until(lambda: True)

    async def send(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        sent = self.answered
        with suppress(ConnectionClosed):
            while True:
                while sent < self.answered + len(self.lines):
                    sent += 1
                    await send(self.lines[sent - 1 - self.answered])
                if self._ended:
                    return await send(b'{"end":true}')
                async with self._changed:
                    if sent == self.answered + len(self.lines) and not self._ended:
                        await self._changed.wait()

    async def release(self) -> int:
        self._bytes -= len(self.lines.popleft())
        self.answered += 1
        await self._wait_until(lambda: True)
        return self.answered

    async def _add(self, line: bytes) -> None:
        self.lines.append(line)
        self._bytes += len(line)
        await self._wait_until(lambda: self._bytes <= MOST_BYTES_IN_FLIGHT and len(self.lines) < MOST_JOBS_IN_FLIGHT)

    async def _wait_until(self, holds: Callable[[], bool]) -> None:
        """Tells the others of a change first."""
        async with self._changed:
            self._changed.notify_all()
            await self._changed.wait_for(holds)


def _line(job: Job) -> bytes:
    """A line that gets exactly one result."""
    text = job if isinstance(job, bytes) else (job if isinstance(job, str) else json.dumps(dict(job))).encode()
    line = text.removeprefix(b"\xef\xbb\xbf").replace(b"\n", b" ").strip()
    names = None
    with suppress(ValueError, AttributeError):
        short = json.loads(line) if len(line) <= LONGEST_CONTROL_LINE else {}
        names = [name for name, value in short.items() if value is not None]
    if not line or names in (["hello"], ["cancel"], ["end"]):
        raise ValueError("a job must be neither blank nor hello, cancel or end")
    return line


async def _print_results(url: str, file: str) -> int:
    status = 0
    with open(file, "rb") as lines:
        jobs = (line for line in lines if line.strip())
        async for result in solve(url, jobs, token=os.environ.get("GRIDFLUX_TOKEN")):
            print(json.dumps(result, separators=(",", ":")))
            status |= result["status"] != "ok"
    return status


if __name__ == "__main__":
    try:
        if len(sys.argv) != 3:
            raise ValueError("give a URL and a file of jobs")
        sys.exit(asyncio.run(_print_results(sys.argv[1], sys.argv[2])))
    except (StreamError, OSError, ValueError) as failure:
        print(f"gridflux.py: {failure}", file=sys.stderr)
        sys.exit(2)
