"""A chat in the terminal, with a guarded `deploy` tool and sub-agents.

    pip install -r requirements.txt
    export OPENAI_API_KEY=… MODEL=openai-chat:…
    export CHATPLAN_URL=http://127.0.0.1:8080/v1/chats/demo
    export CHATPLAN_TOKEN=$(bin/chatplan token --chat demo --roles agent,user)
    python main.py

Each line is a message. "/review MESSAGE" asks for a plan to approve first, "/again" regenerates the last answer,
"/delete" deletes the chat, and Ctrl-C stops an answer. The token opens this one chat and no other.
"""

import asyncio
import os
import uuid

from httpx2 import AsyncClient
from pydantic_ai import Agent

from chatplan_client import TurnEnded
from chatplan_turn import run_turn

URL, TOKEN = os.environ["CHATPLAN_URL"], os.environ["CHATPLAN_TOKEN"]


def deploy() -> str:
    """Deploys the app."""
    print("[deployed]", flush=True)
    return "Deployed."


async def delegate(tasks: list[str]) -> list[str]:
    """Gives each task to a helper of its own. They work at the same time."""
    return await asyncio.gather(*(help_with(f"helper-{n}", task) for n, task in enumerate(tasks, 1)))


async def help_with(name: str, task: str) -> str:
    helper = Agent(os.environ["MODEL"], tools=[deploy])
    result = await run_turn(helper, f"{URL}/agents/{name}", TOKEN, name, task, reconcile="off")
    return result.output


async def answer(message_id: str, line: str, history: list) -> list:
    lead = Agent(os.environ["MODEL"], tools=[deploy, delegate])
    prompt = line.removeprefix("/review ")
    result = await run_turn(
        lead,
        URL,
        TOKEN,
        message_id,
        prompt,
        unguarded={"delegate"},  # Each helper's own tools are guarded.
        review=line.startswith("/review "),
        message_history=history,
    )
    print(result.output, flush=True)
    return result.all_messages()


async def delete():
    async with AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}) as http:
        (await http.delete(URL)).raise_for_status()
    print("[deleted]", flush=True)


def chat():
    history, turn = [], None
    while line := input():
        if line == "/delete":
            asyncio.run(delete())
            history, turn = [], None
            continue
        if line != "/again" or not turn:
            turn = (str(uuid.uuid4()), line, history)
        try:
            history = asyncio.run(answer(*turn))
        except (KeyboardInterrupt, TurnEnded):
            print("[stopped]", flush=True)


if __name__ == "__main__":
    chat()
