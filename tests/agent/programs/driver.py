"""Lets program.ts drive the Python example."""

import asyncio
import json
import sys
import uuid

from pydantic_ai import Agent, ModelRequest, Tool, ToolFailed
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from chatplan_turn import run_turn

# These are by the id of an answer.
conversations, tasks = {}, {}
# The calls that the test has yet to answer.
replies = {}


def say(**line):
    print(json.dumps(line), flush=True)


async def call_test(answer_id, name, item=None):
    call = uuid.uuid4().hex
    replies[call] = asyncio.Queue()
    say(id=answer_id, call=call, name=name, item=item)
    reply = await replies[call].get()
    if "error" in reply:
        raise ToolFailed(reply["error"])
    return reply.get("result")


def tool_in_test(answer_id, name):
    async def run():
        return await call_test(answer_id, name)

    return Tool(run, name=name)


async def answer(order):
    answer_id, words = order["id"], order["words"]
    model = OpenAIChatModel("model", provider=OpenAIProvider(base_url=order["model"], api_key="key"))
    agent = Agent(model, tools=[tool_in_test(answer_id, name) for name in ("deploy", "search")])
    earlier = conversations.get(order.get("after"), [])
    conversations[answer_id] = [*earlier, ModelRequest.user_text_prompt(words)]
    try:
        result = await run_turn(
            agent,
            order["url"],
            order["token"],
            order["key"],
            words,
            review=order["review"],
            check=(lambda item: call_test(answer_id, "check", item)) if order["check"] else None,
            reconcile=order["reconcile"],
            max_steps=order["maxSteps"],
            unguarded=order["unguarded"],
            message_history=earlier,
        )
    except BaseException as error:
        say(id=answer_id, error=repr(error))
    else:
        conversations[answer_id] = result.all_messages()
        say(id=answer_id)


async def main():
    while line := await asyncio.to_thread(sys.stdin.readline):
        order = json.loads(line)
        if "stop" in order:
            tasks[order["stop"]].cancel()
        elif "call" in order:
            replies[order["call"]].put_nowait(order)
        else:
            tasks[order["id"]] = asyncio.create_task(answer(order))


asyncio.run(main())
