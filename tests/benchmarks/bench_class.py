"""A class of real websocket clients at a real server on loopback: their waits, and the server's memory.

A wait is from connecting to the end of the page, as a multiple of a lone visit to the same server. The clients share
the computer with the server. Memory rises until the caches are full, and must then stay level.
A crowd of heavy visitors must queue, so its peak is set beside that of one alone.
`--small` is a quick trial of the benchmark itself, and `--crowd` measures only the crowd.
"""

import asyncio
import sys
from contextlib import suppress
from itertools import count
from statistics import mean, median
from unittest.mock import patch

import psutil

from tests.browser.driver import server
from tests.visitor import PATIENCE, Visitor, together, visit

HEAVY = {
    "a 100,000-row LP, three times": "/sandwich?samples=100000&degree=4&repeats=3",
    "an LP of 1,001 coefficients": "/sandwich?dim=10&degree=4&samples=1990",
    "an LP through cvxpy": "/sandwich?solver=CLARABEL&samples=6000",
    "a 64-bit search": "/playground?domain=cube&target=hidden-parity&terms=32&epsilon=0.001",
    "a sweep": "/playground?step=sweep&samples=20000&vary=epsilon=0.1&seeds=300",
}
CROWD = "/playground?task=sandwich&dim=10&degree=4&samples=1998&repeats=3"
_seeds = count(1)


def new_lp():
    return f"/sandwich?seed={next(_seeds)}"


def total(process, measure):
    """Over the server and its workers."""
    values = []
    for one in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            values.append(measure(one))
    return sum(values)


def cpu(process):
    return total(process, lambda one: sum(one.cpu_times()[:4]))


def resident(process):
    """In MB."""
    return total(process, lambda one: one.memory_info().rss) / 1e6


async def in_turn(url, links):
    return [await visit(url, link) for link in links]


async def waits(url, process, sizes):
    await together(url, [new_lp() for _ in range(6)])
    await asyncio.sleep(2)  # workers may be starting
    before = cpu(process)
    lone = mean(answer.seconds for answer in await in_turn(url, [new_lp() for _ in range(15)]))
    lone_cpu = (cpu(process) - before) / 15
    print(f"A lone visit takes {lone:.3f} s.\n")
    print("| visitors at once | median wait | slowest wait | server's processor time |\n|---|---|---|---|")

    async def row(name, links):
        before = cpu(process)
        answers = await together(url, links)
        used, times = (cpu(process) - before) / lone_cpu, [answer.seconds / lone for answer in answers]
        print(f"| {name} | {median(times):.1f}× | {max(times):.1f}× | {used:.1f}× |", flush=True)
        return [answer.pictures for answer in answers]

    for size in sizes:
        links = [new_lp() for _ in range(size)]
        pictures = await row(f"{size}, each with their own LP", links)
        assert len({picture for (picture,) in pictures}) == size, "Two visitors got one picture."
        assert pictures == [answer.pictures for answer in await in_turn(url, links)], "A visitor got another's picture."
    same = [new_lp()] * sizes[0]
    await row(f"{sizes[0]}, all with one new link", same)
    await row(f"{sizes[0]}, with that link again: drawing the pages alone", same)
    return lone


async def hogs(url, process, lone):
    print("\n| one student asks for | others' mean wait | their own wait on leaving it | a core's use after closing |")
    print("|---|---|---|---|")
    for name, link in HEAVY.items():
        async with Visitor(url) as hog:
            await hog.ask(f"{link}&seed={next(_seeds)}")
            await hog.answer(until_progress="")
            reading = asyncio.create_task(hog.answer())
            others = mean(answer.seconds for answer in await in_turn(url, [new_lp() for _ in range(4)]))
            await hog.ask("/?seed=0")  # the first page, which is cached
            newer = (await (hog.answer() if reading.done() else reading)).seconds
            await hog.ask(f"{link}&seed={next(_seeds)}")
            await hog.answer(until_progress="")
        await asyncio.sleep(3)  # a worker is given a second to finish, and then another is started
        before = cpu(process)
        await asyncio.sleep(0.5)
        use = (cpu(process) - before) / 0.5
        print(f"| {name} | {others / lone:.1f}× | {newer / lone:.1f}× | {use:.0%} |", flush=True)


def scenario(number):
    """Each is new, and the target changes every 32. They are small, so that thousands can be run."""
    kind = ("task=sandwich&degree=2", "task=full", "domain=cube&dim=6&target=flip(x1|x2,eta)", "task=positive")
    eta = 0.05 + (number // 32) / 1000
    return f"/playground?{kind[number % 4]}&samples=200&eta={eta:.3f}&seed={number}"


async def memory(url, process, scenarios):
    print("\n| scenarios so far | memory of the server and its workers, MB | growth |\n|---|---|---|")
    step, last = scenarios // 5, None
    for start in range(0, scenarios, step):
        for first in range(start, start + step, 4):
            await together(url, map(scenario, range(first, first + 4)))
        held = resident(process)
        print(f"| {start + step:,} | {held:.0f} | {f'{held / last - 1:+.1%}' if last else ''} |", flush=True)
        last = held


async def peak(size):
    """The most that a new server and its workers hold, and how many visitors get a picture before their page pauses."""

    with server() as (url, process), patch("tests.visitor.PATIENCE", size * PATIENCE):
        process, most = psutil.Process(process.pid), 0
        visits = asyncio.create_task(together(url, [f"{CROWD}&seed={seed}" for seed in range(size)]))
        while not visits.done():
            most = max(most, resident(process))
            await asyncio.sleep(0.05)
    return most, sum(bool(answer.pictures) for answer in visits.result())


async def crowd(size):
    print("\n| heavy visitors at once | answered | peak memory of the server and its workers, MB | ÷ one's |")
    print("|---|---|---|---|")
    alone, answered = await peak(1)
    print(f"| 1 | {answered} | {alone:.0f} | |", flush=True)
    most, answered = await peak(size)
    print(f"| {size} | {answered} | {most:.0f} | {most / alone:.1f}× |", flush=True)


async def measure(small, only_crowd):
    async with asyncio.timeout(2_400):
        if not only_crowd:
            with server() as (url, process):
                process = psutil.Process(process.pid)
                await hogs(url, process, await waits(url, process, (5,) if small else (30, 100)))
            with server() as (url, process):
                await memory(url, psutil.Process(process.pid), 40 if small else 2_000)
        await crowd(3 if small else 24)


def main():
    asyncio.run(measure("--small" in sys.argv, "--crowd" in sys.argv))


if __name__ == "__main__":
    main()
