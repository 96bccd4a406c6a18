"""A visitor without a browser: a real websocket that speaks Streamlit's protocol to a server on loopback."""

import asyncio
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

PATIENCE = 120  # seconds; never a measurement, only a bound on a hang


@dataclass
class Answer:
    """What one run of a page sent."""

    pictures: list[str] = field(default_factory=list)
    progress: list[str] = field(default_factory=list)
    text: str = ""
    menu: list[str] = field(default_factory=list)  # the lessons, as the navigation lists them
    seconds: float = 0.0


class Visitor:
    """Use with `async with`. `name` is the host that the page claims to have come from; the connection is to `url`."""

    def __init__(self, url, name=None, origin=None):
        self._port = urlsplit(url).port
        self._host = f"{name or '127.0.0.1'}:{self._port}"
        self._origin = origin or f"http://{self._host}"

    async def __aenter__(self):
        self._socket = await connect(
            f"ws://{self._host}/_stcore/stream",
            sock=socket.create_connection(("127.0.0.1", self._port)),
            origin=self._origin,
            subprotocols=["streamlit"],
            proxy=None,
            max_size=None,
            max_queue=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        )
        return self

    async def __aexit__(self, *_):
        await self._socket.close()

    async def ask(self, link):
        """Open a link in this session. A run that is under way is superseded."""
        page, _, query = link.lstrip("/").partition("?")
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = page, query
        self._asked = perf_counter()
        await self._socket.send(message.SerializeToString())

    async def answer(self, until_progress=None):
        """Read to the end of a whole run, or only until its progress bar matches this pattern."""
        answer = Answer()
        async with asyncio.timeout(PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self._socket.recv())
                kind = message.WhichOneof("type")
                if kind == "new_session":
                    answer = Answer()
                elif kind == "navigation":
                    answer.menu = [page.page_name for page in message.navigation.app_pages]
                elif kind == "delta":
                    _note(message.delta.new_element, answer)
                if until_progress is not None and any(re.search(until_progress, text) for text in answer.progress):
                    break
                if kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                    assert until_progress is None, f"The page finished without showing {until_progress!r}."
                    break
        answer.seconds = perf_counter() - self._asked
        return answer


def _note(element, answer):
    match element.WhichOneof("type"):
        case "exception":
            raise AssertionError(f"{element.exception.message}\n" + "\n".join(element.exception.stack_trace))
        case "progress":
            answer.progress.append(element.progress.text)
        case "bidi_component" if element.bidi_component.component_name == "lab_picture":
            answer.pictures.append(json.loads(element.bidi_component.json)["json"])
        case "markdown" | "html" | "alert" as kind:
            answer.text += getattr(element, kind).body


def play(coroutine):
    """`asyncio.run` on a thread of its own, since Playwright may have an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def visit(url, link, **options):
    """A new visitor opens a link, reads the page and leaves. The time includes connecting."""
    started = perf_counter()
    async with Visitor(url, **options) as visitor:
        await visitor.ask(link)
        answer = await visitor.answer()
        answer.seconds = perf_counter() - started
    return answer


async def together(url, links):
    return await asyncio.gather(*(visit(url, link) for link in links))
