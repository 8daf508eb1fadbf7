"""An agent's turn on a plan that a chatplan server keeps. It knows no framework."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from httpx2 import AsyncClient, HTTPError

RENEW_SECONDS = 10

# Your own test of an item that the agent finishes. True marks it as checked, a text refuses the finish
# and says why, and None lets it finish unchecked. If it raises, the item stays open.
Check = Callable[[dict], Awaitable[bool | str | None]]


class TurnEnded(Exception):
    """The turn has used its steps, or a newer turn, a rewind or a delete has ended it."""


class Turn:
    """The server decides everything. This only carries its four commands."""

    def __init__(self, http: AsyncClient, check: Check | None = None):
        self._http = http
        self._check = check
        self._id = None
        self._unsent_runs: list[dict] = []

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
        request = {"calls": calls, "check": self._check is not None, **options}
        verdicts = []
        while True:
            reply = await self._send("apply", verdicts=verdicts, **request)
            if not reply.get("checks"):
                return reply["answers"]
            for asked in reply["checks"]:
                verdict = await self._verdict_on(asked["item"])
                verdicts.append({"key": asked["key"], **verdict})

    def ran(self, tool: str, failed: bool) -> None:
        """Call it for each of your tools that really ran. The next command takes it to the plan."""
        # The id keeps a run that is sent twice from counting twice.
        self._unsent_runs.append({"tool": tool, "failed": failed, "id": uuid.uuid4().hex})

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

    async def _verdict_on(self, item: dict) -> dict:
        try:
            found = await self._check(item)
        except Exception:
            logging.exception("The check failed to run.")
            return {"result": "broken"}
        if found is None:
            return {"result": "unchecked"}
        if found is True:
            return {"result": "passed"}
        return {"result": "refused", "text": found or ""}

    async def _send(self, command: str, **request) -> dict:
        runs = list(self._unsent_runs)
        body = {"turn": self._id, "runs": runs, **request}
        response = await self._http.post(f"turn/{command}", json=body)
        reply = response.raise_for_status().json()
        if not reply.get("checks"):  # A reply that asks for checks has stored nothing.
            self._unsent_runs = [run for run in self._unsent_runs if run not in runs]
        return reply


@asynccontextmanager
async def open_turn(url: str, token: str, check: Check | None = None, **options):
    """`url` ends in /v1/chats/{chat}, or for a sub-agent in /v1/chats/{chat}/agents/{name}."""
    async with AsyncClient(base_url=url, headers={"Authorization": f"Bearer {token}"}) as http:
        turn = Turn(http, check)
        await turn.begin(**options)
        renewing = asyncio.create_task(turn.keep_working())
        try:
            yield turn
        finally:
            renewing.cancel()
            with suppress(HTTPError):  # The agent's activity then lapses by itself.
                await turn.end()
