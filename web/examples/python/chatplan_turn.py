"""A Pydantic AI agent's turn on a plan that `chatplan serve` keeps. The tools come by MCP."""

from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace

from httpx2 import AsyncClient
from pydantic_ai import ModelRequest
from pydantic_ai.capabilities import Hooks
from pydantic_ai.mcp import MCPToolset


async def run_turn(agent, url, token, message_id, prompt, *, guarded=(), review=False, **options):
    """Runs `agent.run(prompt, **options)`. Run it again with the same `message_id` to regenerate.

    `url` ends in /v1/chats/{chat}, or for a sub-agent in /v1/chats/{chat}/agents/{name}. `token` has the role
    agent. `guarded` names the app's tools that a hold must stop. With `review`, new work waits for approval.
    """

    async def ask(route, **body):
        return (await http.post(route, json=body)).raise_for_status().json()

    async def call_plan(ctx, _call, name, args):
        stops[ctx.run_step] += (result := await plan.client.call_tool_mcp(name, args)).meta["chatplan/stop"]
        return result.content[0].text

    async def news(ctx, messages):
        return [*messages, ModelRequest.user_text_prompt(text)] if (text := (await ask("news"))["text"]) else messages

    def plan_first(ctx, *, response, **_):
        return replace(response, parts=sorted(response.parts, key=lambda p: getattr(p, "tool_name", "") in guarded))

    async def guard(ctx, *, call, args, handler, **_):
        stop = call.tool_name in guarded and (stops[ctx.run_step] or (await ask("may-work")).get("error"))
        return {"not_run": stop} if stop else await handler(args)

    plan = MCPToolset(f"{url}/mcp", auth=token, include_instructions=True, process_tool_call=call_plan)
    stops, hooks = defaultdict(str), Hooks(process_history=news, after_model_request=plan_first, tool_execute=guard)
    async with AsyncClient(base_url=url, headers={"Authorization": f"Bearer {token}"}) as http, AsyncExitStack() as end:
        await ask("begin-review" if review else "begin-turn", key=message_id)
        end.push_async_callback(http.post, "activity", json={"activity": "idle"})
        with agent.parallel_tool_call_execution_mode("sequential"):
            return await agent.run(prompt, toolsets=[plan], capabilities=[hooks], **options)
