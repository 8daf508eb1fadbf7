"""An agent's turn on a plan that a chatplan server keeps. It knows no framework."""

import asyncio
from contextlib import asynccontextmanager, suppress

from httpx2 import AsyncClient, HTTPError

RENEW_SECONDS = 10


class TurnEnded(Exception):
    """The turn has used its steps, or a newer turn, a rewind or a delete has ended it."""


class Turn:
    """The server decides everything. This only carries its four commands."""

    def __init__(self, http: AsyncClient):
        self._http = http
        self._id = None

    async def begin(self, **options) -> None:
        self._id = (await self._send("begin", **options))["turn"]

    async def notes(self) -> list[str]:
        """Comes before each request. Add what it gives to the conversation, as the user's words."""
        reply = await self._send("notes")
        if reply["ended"]:
            raise TurnEnded
        return [note["text"] for note in reply["notes"]]

    async def apply(self, calls: list[dict], **options) -> list[dict]:
        """Takes all the calls of a response, before any of them runs, and gives an answer for each."""
        return (await self._send("apply", calls=calls, **options))["answers"]

    async def end(self, **options) -> list[str]:
        """Given what the model `said`, it may give notes. The turn then goes on with those."""
        return [note["text"] for note in (await self._send("end", **options))["notes"]]

    async def keep_working(self) -> None:
        """Keeps the agent shown as working through a long request or tool."""
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            with suppress(HTTPError):
                await self.apply([])

    async def tools(self) -> dict:
        """The instructions for the system prompt, and the definitions of the plan's five tools."""
        server, _, _ = str(self._http.base_url).rpartition("/v1/chats/")
        return (await self._http.get(f"{server}/v1/tools")).raise_for_status().json()

    async def _send(self, command: str, **request) -> dict:
        response = await self._http.post(f"turn/{command}", json={"turn": self._id, **request})
        return response.raise_for_status().json()


@asynccontextmanager
async def open_turn(url: str, token: str, **options):
    """`url` ends in /v1/chats/{chat}, or for a sub-agent in /v1/chats/{chat}/agents/{name}."""
    async with AsyncClient(base_url=url, headers={"Authorization": f"Bearer {token}"}) as http:
        turn = Turn(http)
        await turn.begin(**options)
        renewing = asyncio.create_task(turn.keep_working())
        try:
            yield turn
        finally:
            renewing.cancel()
            with suppress(HTTPError):  # The agent's activity then lapses by itself.
                await turn.end()
