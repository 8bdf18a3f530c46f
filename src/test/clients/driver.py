"""Lets a test steer the client through standard input, as driver.mjs does."""

import asyncio
import json
import sys

import gridflux

mode, seconds, *urls = sys.argv[1:]
# So that silence shows in two seconds.
gridflux.HEARTBEAT_SECONDS = 0.1


def lines():
    return (line.rstrip().replace("<LF>", "\n") for line in sys.stdin)


async def shared():
    async def solve(line):
        try:
            print(json.dumps(await solver.solve(line), separators=(",", ":")))
        except gridflux.JobError as error:
            print(error.code, error.field or "")
        except asyncio.CancelledError:
            print("aborted")

    tasks, jobs = [], lines()
    async with gridflux.connect(urls, retry_for=float(seconds)) as solver:
        while line := await asyncio.to_thread(next, jobs, None):
            if line == "abort":
                for task in tasks:
                    task.cancel()
            else:
                tasks.append(asyncio.create_task(solve(line)))


async def stream():
    try:
        async for result in gridflux.solve(urls, lines(), retry_for=float(seconds)):
            print(result["line"], result.get("error", {}).get("code", "ok"), result.get("id", ""))
            if result.get("id") == "last":
                break
    except gridflux.StreamError as error:
        print(error)
    await asyncio.to_thread(sys.stdin.read)


asyncio.run({"shared": shared, "stream": stream}[mode]())
