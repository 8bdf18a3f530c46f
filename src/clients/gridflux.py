"""A client of Gridflux's WebSocket protocol. As a command: gridflux.py URL FILE."""

from __future__ import annotations

import asyncio
import contextvars
import itertools
import json
import os
import re
import sys
import threading
import time
from collections import OrderedDict, deque
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, TypeVar, cast
from weakref import WeakKeyDictionary

import websockets
from websockets.exceptions import ConnectionClosed, InvalidURI
from websockets.uri import parse_uri

__all__ = [
    "Answer", "Bits", "EscapeJob", "Fault", "Job", "JobError", "Match", "QueensJob", "Query", "Result", "Solver",
    "StreamError", "WordSearchJob", "connect", "solve",
]

# For one connection. The smallest server stops reading after this much, and then sees no cancel.
MOST_BYTES_OF_SHORT_LINES = 512 << 10
BYTES_BESIDE_A_LINE = 512
MOST_JOBS_IN_A_STREAM = 4096
# For one stream, and for the long lines of one connection.
MOST_BYTES = 16 << 20
MOST_REMEMBERED_BYTES = 128 << 20
MOST_CHANGES_IN_A_JOB = 100_000
MOST_UNREAD_MESSAGES = 256
# A control line is always short.
LONGEST_SHORT_LINE = 8192
HEARTBEAT_SECONDS = 0.5
MISSED_BEATS_TO_WAIT = 6
MISSED_BEATS_TO_RECONNECT = 20
RETRY_DELAYS_SECONDS = (0, 0.25, 0.5, 1, 2)
# A job that has lost so many connections may be what breaks them, and its retry time starts afresh no more.
MOST_LOSSES = 8
LONGEST_CLOSE_SECONDS = 1

T = TypeVar("T")
Cell = Sequence[int]
Grid = str | Sequence[str | Sequence[str | float]]


class Bits(TypedDict):
    rows: int
    columns: int
    bits: str


class Envelope(TypedDict, total=False):
    id: str | int
    meta: Any
    input: str
    timeoutMs: int
    submission: str | Answer


class Query(TypedDict, total=False):
    start: Cell
    goal: Cell
    goals: Sequence[Cell]


class EscapeJob(Envelope, Query, total=False):
    problem: Literal["escape", "route", "brutar"]
    op: Literal["solve", "check", "routes", "read", "keep", "reach"]
    grid: Grid | Bits
    blocked: str | Sequence[str | float]
    moves: Sequence[str]
    diagonal: bool
    costs: Literal["numbers"] | Mapping[str, int]
    kept: str | EscapeJob
    avoid: Sequence[Cell]
    set: Sequence[Sequence[int]]
    size: int
    nearest: bool
    maxCost: float
    distances: bool
    path: bool | Literal["steps", "waypoints"]
    queries: Sequence[Query]


class QueensJob(Envelope, total=False):
    problem: Literal["queens", "rainhas"]
    op: Literal["solve", "check", "count", "read"]
    queens: int
    size: int
    bestEffort: bool


# "from" is a keyword, so no class statement can name it.
Ends = TypedDict("Ends", {"from": Cell, "to": Cell}, total=False)


class WordSearchJob(Envelope, Ends, total=False):
    problem: Literal["wordsearch"]
    op: Literal["solve", "check", "find", "read"]
    grid: Grid
    words: str | Sequence[str]
    ignoreAccents: bool
    limit: int
    origin: Literal["bottom-left", "top-left"]


class Match(Ends):
    word: str


class Answer(Ends, total=False):
    """The page of each problem says which members its answers have."""

    output: str
    solvable: bool
    reason: str
    length: int
    cost: float
    path: list[Cell]
    start: Cell
    steps: str | list[str]
    partial: bool
    waypoints: list[Cell]
    routes: list[Answer]
    kept: str
    count: int
    corner: Cell
    distances: list[list[float | None]]
    pawns: int
    board: list[str]
    lowerBound: int
    optimal: bool
    solutions: int
    word: str
    matches: list[Match]
    missing: list[str]
    grid: Grid | Bits
    moves: list[str]
    diagonal: bool
    costs: Literal["numbers"]
    goal: Cell
    goals: list[Cell]
    words: str | list[str]
    queens: int
    size: int
    verdict: Literal["accepted", "wrong", "malformed"]


class Fault(TypedDict, total=False):
    code: str
    message: str
    retryable: bool
    field: str


class Result(TypedDict, total=False):
    id: str | int
    meta: Any
    line: int
    status: Literal["ok", "error"]
    problem: str
    result: Answer
    error: Fault


# One of the typed jobs, a plug-in's job, or the JSON of either.
Job = Mapping[str, Any] | str | bytes


class JobError(Exception):
    """A job's error. The code is "unavailable" or "unauthorized" if no server took the job.

    It is "cancelled" for the open jobs of a solver whose "async with" is left by an exception.
    """

    def __init__(self, message: str, code: str = "", field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.field = field


class StreamError(Exception):
    """The server refused the stream, or stayed away. Every job before the one named has had its result."""


def connect(urls: str | Iterable[str], *, token: str | None = None, retry_for: float = 30) -> Solver:
    """A solver for any number of tasks of one event loop. A URL is like ws://127.0.0.1:7080/v1/ws.

    In each outage, a job is tried for retry_for seconds.
    """
    return Solver(_Pool(urls, token, retry_for, "completion"))


class Solver:
    def __init__(self, pool: _Pool) -> None:
        self._pool = pool

    async def solve(self, job: Job) -> Answer:
        """The job's "result", or else a JobError. Cancelling it stops the server's work."""
        self._pool.start()
        ended = asyncio.Event()
        call = _Call(_line(job), lambda _: ended.set())
        self._pool.submit(call)
        try:
            await ended.wait()
        except asyncio.CancelledError:
            self._pool.fail(call, JobError("the call was cancelled", "cancelled"))
            raise
        result = call.outcome()
        if "error" in result:
            raise JobError(result["error"]["message"], result["error"]["code"], result["error"].get("field"))
        return result["result"]

    async def close(self) -> None:
        """Takes no more jobs, and closes the connections once the open ones are answered."""
        await self._pool.close()

    async def __aenter__(self) -> Solver:
        self._pool.start()
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        await (self._pool.abort() if kind else self._pool.close())


def solve(
    url: str | Iterable[str],
    jobs: Iterable[Job] | AsyncIterable[Job],
    *,
    token: str | None = None,
    retry_for: float = 30,
) -> AsyncGenerator[Result, None]:
    """Gives one result for each job, in order, with its place from 1 as "line".

    Jobs are taken only as fast as their results are, and on a thread of their own if the iterable may block. If the
    jobs fail, those before are answered first. Closing or dropping the generator stops the server's work.
    """
    return _Backlog(_Pool(url, token, retry_for, "input")).run(jobs, _Call.outcome)


_encode = json.JSONEncoder(separators=(",", ":")).encode
# A message is one object. json.loads takes twice as long, since it looks for white space around it.
_decode = json.JSONDecoder().raw_decode
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
# By its first member's name, unless that member is null.
_MAY_BE_CONTROL = re.compile(rb'\{\s*"(?:[hec]|[^"]*\\|[^"]*"\s*:\s*n)')
_MEMBER_OR_BRACKET = re.compile(rf"({_STRING})(\s*:\s*(?:{_STRING}|\d+))?|[][{{}}]")


def _line(job: Job) -> bytes:
    """A line that gets exactly one result.

    A line end becomes a tab, which is white space between tokens and an error in a string.
    """
    if isinstance(job, (str, bytes)):
        line = (job.encode() if isinstance(job, str) else job).removeprefix(b"\xef\xbb\xbf").strip()
        line = line.replace(b"\n", b"\t")
    else:
        line = _encode(job if isinstance(job, dict) else dict(job)).encode()
    if not line.strip(b"\xef\xbb\xbf \t\r") or _is_control(line):
        raise ValueError("a job must be neither blank nor hello, cancel or end")
    return line


def _is_control(line: bytes) -> bool:
    if len(line) <= LONGEST_SHORT_LINE and _MAY_BE_CONTROL.match(line):
        with suppress(ValueError, RecursionError):
            names = [name for name, value in json.loads(line, object_pairs_hook=list) if value is not None]
            return names in (["hello"], ["cancel"], ["end"])
    return False


def _with_member(text: str, name: str, value: str) -> str:
    """Gives another value to an object's own member that is a string or a whole number, and changes nothing else."""
    depth = 0
    for token in _MEMBER_OR_BRACKET.finditer(text):
        if depth == 1 and token[2] and json.loads(token[1]) == name:
            return f"{text[: token.end(1)]}:{value}{text[token.end() :]}"
        depth += 0 if token[1] else 1 if token[0] in "[{" else -1
    return text


@dataclass
class _WholeField:
    keep_job: str
    users: int = 0


@dataclass(eq=False)
class _Field:
    """A field that was sent whole, and the changes to it. The fields that are made from one share its job."""

    whole: _WholeField
    changes: str = ""
    count: int = 0

    def keep_job(self) -> str:
        whole = self.whole.keep_job
        return f'{{"problem":"escape","op":"keep","kept":{whole},"set":[{self.changes}]}}' if self.changes else whole


class _Fields:
    """The keep jobs by their fields' names. The least recently sent are forgotten first."""

    def __init__(self) -> None:
        self._by_name: OrderedDict[str, _Field] = OrderedDict()
        self._bytes = 0

    def remember(self, name: str, line: bytes) -> None:
        job = json.loads(line)
        base = self._use(job.get("kept"))
        if self._use(name) or (isinstance(job.get("kept"), str) and not base):
            return
        added = (job.get("set") if base else None) or []
        if not base or base.count + len(added) > MOST_CHANGES_IN_A_JOB:
            base = _Field(_WholeField(base.keep_job() if base else line.decode()))
        changes = ",".join(filter(None, [base.changes, _encode(added)[1:-1]]))
        field = _Field(base.whole, changes, base.count + len(added))
        self._bytes += len(field.changes) + (0 if field.whole.users else len(field.whole.keep_job))
        field.whole.users += 1
        while self._by_name and self._bytes > MOST_REMEMBERED_BYTES:
            _, oldest = self._by_name.popitem(last=False)
            oldest.whole.users -= 1
            self._bytes -= len(oldest.changes) + (0 if oldest.whole.users else len(oldest.whole.keep_job))
        self._by_name[name] = field

    def named_by(self, job: bytes) -> _Field | None:
        return self._use(json.loads(job).get("kept"))

    def _use(self, name: object) -> _Field | None:
        if not isinstance(name, str) or name not in self._by_name:
            return None
        self._by_name.move_to_end(name)
        return self._by_name[name]


@dataclass(eq=False, slots=True)
class _Call:
    """One job, from its submission to its result."""

    line: bytes
    on_end: Callable[[_Call], None]
    number: int = 0
    is_long: bool = False
    end: Result | JobError | None = None
    text: str = ""
    failing_since: float = float("-inf")
    # Set once a server has lacked it.
    field: _Field | None = None
    misses: int = 0
    losses: int = 0
    # While it is sent.
    connection: _Connection | None = None
    sent_line: int = 0
    sent_bytes: int = 0
    carries_field: bool = False

    def outcome(self) -> Result:
        if isinstance(self.end, JobError):
            raise self.end
        return cast("Result", self.end)


class _Pool:
    """Spreads calls over the servers. An open call is waiting here, sent on a connection, or held for a keep."""

    def __init__(self, urls: str | Iterable[str], token: str | None, retry_for: float, order: str) -> None:
        self.hello = _encode({"hello": {"token": token, "order": order, "heartbeatMs": 1000 * HEARTBEAT_SECONDS}})
        self._retry_for = retry_for
        self._progress_at = 0.0
        self.may_read = asyncio.Event()
        self.may_read.set()
        self._connections = [_Connection(self, url) for url in ([urls] if isinstance(urls, str) else urls)]
        if not self._connections:
            raise ValueError("give the URL of a server")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._numbers = itertools.count(1)
        self._open: set[_Call] = set()
        self._waiting: deque[_Call] = deque()
        # Those that may be keep jobs. Only its result tells a field's name.
        self._keeping: set[_Call] = set()
        # Those that missed a field which an earlier call may yet name.
        self._held: dict[_Call, Result] = {}
        self._fields = _Fields()
        self._is_dispatch_due = False
        self.is_closed = False
        self._drained = asyncio.Event()

    def start(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            for connection in self._connections:
                connection.start()
        elif self._loop is not asyncio.get_running_loop():
            raise RuntimeError("a solver belongs to the event loop that first used it")

    def submit(self, call: _Call) -> None:
        """Any thread may call it."""
        if self.is_closed:
            raise RuntimeError("the solver is closed")
        call.number = next(self._numbers)
        call.is_long = len(call.line) > LONGEST_SHORT_LINE
        if b"keep" in call.line.lower():
            self._keeping.add(call)
        self._open.add(call)
        self._enqueue(call)

    def fail(self, call: _Call, error: JobError) -> None:
        if call.end is None:
            if call.connection:
                call.connection.write(b'{"cancel":%d}' % call.sent_line)
            self._end(call, error)

    async def close(self) -> None:
        self.is_closed = True
        try:
            if self._open:
                await self._drained.wait()
            await asyncio.gather(*(connection.end() for connection in self._connections))
        finally:
            await self.abort()

    async def abort(self) -> None:
        self.is_closed = True
        for call in list(self._open):
            self.fail(call, JobError("the solver was closed", "cancelled"))
        await asyncio.gather(*[connection.stop() for connection in self._connections])

    def answered(self, call: _Call, result: Result) -> None:
        error = result.get("error")
        if error and error["retryable"]:
            self._enqueue(call)
            self._set_back(call, error["code"], error["message"])
            return
        self._progress_at = time.monotonic()
        if error and error["code"] == "not_kept" and not call.carries_field:
            self._missed(call, result)
            return
        if not error and "kept" in result["result"] and result["problem"] == "escape":
            self._fields.remember(result["result"]["kept"], call.line)
        self._end(call, result)

    def lost(self, calls: list[_Call], code: str, message: str, was_greeted: bool) -> None:
        """The calls are those that the connection had. If it was greeted, this is a new outage."""
        self._progress_at = time.monotonic() if was_greeted else self._progress_at
        self._waiting.extendleft(reversed(calls))
        for call in calls:
            call.connection = None
            call.losses += 1
        if not any(connection.is_connected for connection in self._connections):
            calls = [call for call in list(self._waiting) if call.end is None]
            # Ended calls are otherwise dropped only when there is a server.
            while self._waiting and self._waiting[0].end is not None:
                self._waiting.popleft()
        for call in calls:
            self._set_back(call, code, message, is_final=all(connection.is_refused for connection in self._connections))
        self.dispatch_soon()

    def dispatch_soon(self) -> None:
        """Calls that are made together leave in one message."""
        if not self._is_dispatch_due and self._waiting and self._loop:
            self._is_dispatch_due = True
            self._loop.call_soon_threadsafe(self._dispatch)

    def _dispatch(self) -> None:
        self._is_dispatch_due = False
        while self._waiting:
            call = self._waiting[0]
            if call.end is None:
                best = None
                for connection in self._connections:
                    if connection.has_room_for(call) and (not best or len(connection.calls) < len(best.calls)):
                        best = connection
                if not best:
                    return
                best.send(call)
            self._waiting.popleft()

    def _enqueue(self, call: _Call) -> None:
        self._waiting.append(call)
        self.dispatch_soon()

    def _missed(self, call: _Call, miss: Result) -> None:
        call.field = self._fields.named_by(call.line)
        if call.field:
            call.misses += 1
            call.is_long = True
            self._enqueue(call)
        elif any(keep.number < call.number for keep in list(self._keeping)):
            self._held[call] = miss
        else:
            self._end(call, miss)

    def _set_back(self, call: _Call, code: str, message: str, is_final: bool = False) -> None:
        """Fails the call once the retry time is over. That starts afresh after any result, and with each outage."""
        now = time.monotonic()
        if call.failing_since <= self._progress_at and call.losses <= MOST_LOSSES:
            call.failing_since = now
        if is_final or now - call.failing_since >= self._retry_for:
            self.fail(call, JobError(f"no result for job {call.number}: {message}", code))

    def _end(self, call: _Call, end: Result | JobError) -> None:
        call.end = end
        call.on_end(call)
        self._open.discard(call)
        if self._held:
            self._held.pop(call, None)
        if call in self._keeping:
            self._keeping.discard(call)
            for held in list(self._held):
                if miss := self._held.pop(held, None):
                    self._missed(held, miss)
        if self.is_closed and not self._open:
            self._drained.set()


class _Connection:
    """One server. It keeps a socket open to it, and knows which call is on which line."""

    def __init__(self, pool: _Pool, url: str) -> None:
        try:
            parse_uri(url)
        except InvalidURI:
            raise ValueError(f"{url} is no WebSocket URL, like ws://127.0.0.1:7080/v1/ws") from None
        self._pool = pool
        self._url = url
        self._task: asyncio.Task[None] | None = None
        self._has_unsent = asyncio.Event()
        self.is_refused = False
        self._is_ending = False
        self._failures = 0
        # Doubles whenever it is reached, in case the silence was one long result on a slow network.
        self._patience = MISSED_BEATS_TO_RECONNECT
        self._reset()

    def _reset(self) -> None:
        self.is_connected = False
        self.calls: dict[int, _Call] = {}
        self._room = {False: MOST_BYTES_OF_SHORT_LINES, True: MOST_BYTES}
        self._last_line = 1
        self._unsent = [self._pool.hello.encode()]
        # The last line that carried each field.
        self._carriers: WeakKeyDictionary[_Field, int] = WeakKeyDictionary()
        self._is_greeted = False
        self._missed_beats = 0
        # It has turned a job away, and gets no other until its next heartbeat.
        self._is_busy = False
        self._given_up_for = ""

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())

    def has_room_for(self, call: _Call) -> bool:
        return self.is_connected and not self._is_busy and self._room[call.is_long] > 0

    def send(self, call: _Call) -> None:
        line = call.line
        # If a later line has carried the field since the first miss, the name gets one more try.
        call.carries_field = call.field is not None and (call.misses > 1 or call.field not in self._carriers)
        if call.field and call.carries_field:
            line = _with_member(line.decode(), "kept", call.field.keep_job()).encode()
            self._carriers[call.field] = self._last_line + 1
        self.write(line)
        call.connection, call.sent_line, call.sent_bytes = self, self._last_line, len(line) + BYTES_BESIDE_A_LINE
        self.calls[self._last_line] = call
        self._room[call.is_long] -= call.sent_bytes

    def write(self, line: bytes) -> None:
        if not self._unsent:
            self._has_unsent.set()
        self._unsent.append(line)
        self._last_line += 1

    async def end(self) -> None:
        """Says that no job follows, and waits a moment for the server to agree."""
        self._is_ending = True
        if self._task and self.is_connected:
            self.write(b'{"end":true}')
            await asyncio.wait([self._task], timeout=LONGEST_CLOSE_SECONDS)

    async def stop(self) -> None:
        self._is_ending = True
        # Some versions of websockets swallow a cancellation.
        while self._task and self._task.cancel():
            await asyncio.wait([self._task], timeout=HEARTBEAT_SECONDS)

    async def _run(self) -> None:
        while not self._is_ending:
            try:
                code, why = await self._serve()
            except Exception as failure:  # Versions of websockets differ in what a cut raises.
                code, why = "unavailable", self._given_up_for or str(failure) or "the server is silent"
            calls, was_greeted = list(self.calls.values()), self._is_greeted
            self._reset()
            self.is_refused = code != "unavailable"
            self._pool.lost(calls, code, f"{self._url}: {why}", was_greeted)
            if not self._is_ending:
                await asyncio.sleep(RETRY_DELAYS_SECONDS[min(self._failures, len(RETRY_DELAYS_SECONDS) - 1)])
                self._failures += 1

    async def _serve(self) -> tuple[str, str]:
        """One socket, until its end. A ping would wait behind the jobs, so heartbeats show that the server lives."""
        async with websockets.connect(
            self._url,
            compression=None,
            max_size=None,
            max_queue=MOST_UNREAD_MESSAGES,
            ping_interval=None,
            close_timeout=0,
        ) as socket:
            helpers = [asyncio.create_task(self._transmit(socket)), asyncio.create_task(self._watch(socket))]
            try:
                end = await self._receive(socket)
            finally:
                for helper in helpers:
                    helper.cancel()
                # A Close frame would wait behind the jobs, on a frozen server for ever.
                socket.transport.abort()
                await socket.wait_closed()
        if end["reason"] in ("unauthorized", "invalid_hello"):
            return end["reason"], f"the server refused the stream: {end['message']}"
        return "unavailable", end.get("message", "the server ended the stream")

    async def _transmit(self, socket: Any) -> None:
        with suppress(ConnectionClosed):
            while True:
                while self._unsent:
                    lines, self._unsent = self._unsent, []
                    await socket.send(b"\n".join(lines))
                self._has_unsent.clear()
                await self._has_unsent.wait()

    async def _receive(self, socket: Any) -> Any:
        """Returns the server's end."""
        pool = self._pool
        while True:
            if not pool.may_read.is_set():
                await pool.may_read.wait()
            text = await socket.recv()
            reply, _ = _decode(text)
            self._missed_beats = 0
            if "line" in reply:
                self._answer(reply, text)
            elif reply["status"] == "end":
                return reply["end"]
            elif reply["status"] == "heartbeat":
                self._failures = 0
                self._is_busy = False
                if not any(call.losses for call in self.calls.values()):
                    self._patience = MISSED_BEATS_TO_RECONNECT
            elif reply["status"] == "hello":
                self._is_greeted, self.is_refused = True, False
            self.is_connected = True
            pool.dispatch_soon()

    def _answer(self, reply: Result, text: str) -> None:
        call = self.calls.pop(reply["line"])
        call.connection = None
        self._room[call.is_long] += call.sent_bytes
        if call.end is None:
            reply["line"], call.text = call.number, text
            self._pool.answered(call, reply)
        if error := reply.get("error"):
            self._is_busy |= error["retryable"]
            if error["code"] == "not_kept" and call.field and self._carriers.get(call.field, 0) < call.sent_line:
                self._carriers.pop(call.field, None)

    async def _watch(self, socket: Any) -> None:
        """Ticks are counted, not time, so that a program that was busy or asleep does not blame the server."""
        had_only_cancelled_calls = False
        while not self._given_up_for:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            # A server that has stopped reading sees no cancel, but it does see a connection go.
            has_only_cancelled_calls = bool(self.calls) and all(call.end is not None for call in self.calls.values())
            if has_only_cancelled_calls and had_only_cancelled_calls and self._missed_beats == 0:
                self._given_up_for = "its jobs were cancelled"
            had_only_cancelled_calls = has_only_cancelled_calls
            self._missed_beats += self._pool.may_read.is_set()
            self.is_connected &= self._missed_beats < MISSED_BEATS_TO_WAIT
            if self._missed_beats >= self._patience:
                self._patience *= 2 if self._is_greeted else 1
                self._given_up_for = "the server is silent"
        socket.transport.abort()


class _Backlog:
    """The jobs of a stream that are taken, and whose results are not yet given out."""

    def __init__(self, pool: _Pool) -> None:
        self._pool = pool
        self._calls: deque[_Call] = deque()
        # A thread may take the jobs, so each count has one writer.
        self._taken_bytes = 0
        self._given_bytes = 0
        self._result_bytes = 0
        self._changed = asyncio.Event()
        self._has_room = asyncio.Event()

    async def run(
        self, jobs: Iterable[Job] | AsyncIterable[Job], show: Callable[[_Call], T]
    ) -> AsyncGenerator[T, None]:
        calls, pool = self._calls, self._pool
        pool.start()
        taking = asyncio.create_task(self._take(jobs))
        taking.add_done_callback(lambda _: self._changed.set())
        try:
            while calls or not taking.done():
                if not calls or calls[0].end is None:
                    pool.may_read.set()
                    self._changed.clear()
                    await self._changed.wait()
                    continue
                call = calls.popleft()
                if isinstance(call.end, JobError):
                    raise StreamError(str(call.end))
                self._given_bytes += len(call.line)
                self._result_bytes -= len(call.text)
                # Not at the first free place, since waking a thread costs more than a small job.
                if len(calls) <= MOST_JOBS_IN_A_STREAM // 2 and not self._has_room.is_set() and not self._is_full():
                    self._has_room.set()
                yield show(call)
            await pool.close()
            await taking
        finally:
            taking.cancel()
            self._has_room.set()
            await pool.abort()

    async def _take(self, jobs: Iterable[Job] | AsyncIterable[Job]) -> None:
        if isinstance(jobs, AsyncIterable):
            async for job in jobs:
                if self._add(job):
                    await self._room()
        elif isinstance(jobs, (list, tuple)):
            for job in jobs:
                if self._add(job):
                    await self._room()
        else:
            await self._take_on_a_thread(jobs)

    async def _take_on_a_thread(self, jobs: Iterable[Job]) -> None:
        """For a source that may block."""
        loop = asyncio.get_running_loop()
        ended: Future[None] = Future()

        def take_all() -> None:
            try:
                for job in jobs:
                    if self._add(job):
                        asyncio.run_coroutine_threadsafe(self._room(), loop).result()
                ended.set_result(None)
            except BaseException as failure:
                ended.set_exception(failure)

        ended.set_running_or_notify_cancel()
        # A daemon, since a source such as a pipe may block for ever.
        threading.Thread(target=contextvars.copy_context().run, args=[take_all], daemon=True).start()
        await asyncio.wrap_future(ended)

    def _add(self, job: Job) -> bool:
        """Returns whether the next job must wait."""
        call = _Call(_line(job), self._note_end)
        self._taken_bytes += len(call.line)
        self._calls.append(call)
        self._pool.submit(call)
        return self._is_full()

    def _is_full(self) -> bool:
        held_bytes = self._taken_bytes - self._given_bytes + self._result_bytes
        return len(self._calls) >= MOST_JOBS_IN_A_STREAM or held_bytes > MOST_BYTES

    async def _room(self) -> None:
        if self._is_full() and not self._pool.is_closed:
            self._has_room.clear()
            await self._has_room.wait()

    def _note_end(self, call: _Call) -> None:
        self._result_bytes += len(call.text)
        if self._result_bytes > MOST_BYTES:
            self._pool.may_read.clear()
        self._changed.set()


def _jobs_in(file: str) -> Iterator[bytes]:
    with open(file, "rb") as lines:
        yield from (line for line in lines if line.removeprefix(b"\xef\xbb\xbf").strip())


async def _print_results(url: str, file: str) -> int:
    status = 0
    pool = _Pool(url, os.environ.get("GRIDFLUX_TOKEN"), 30, "input")
    async with aclosing(_Backlog(pool).run(_jobs_in(file), lambda call: call)) as calls:
        async for call in calls:
            sys.stdout.buffer.write(_with_member(call.text.rstrip(), "line", str(call.number)).encode() + b"\n")
            sys.stdout.buffer.flush()
            status |= "error" in call.outcome()
    return status


if __name__ == "__main__":
    try:
        if len(sys.argv) != 3:
            raise ValueError("give a URL and a file of jobs")
        sys.exit(asyncio.run(_print_results(sys.argv[1], sys.argv[2])))
    except (StreamError, OSError, ValueError) as failure:
        print(f"gridflux.py: {failure}", file=sys.stderr)
        sys.exit(2)
