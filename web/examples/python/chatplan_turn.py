"""A Pydantic AI agent's turn on a plan. Copy it together with chatplan_client.py."""

from collections.abc import Collection

from pydantic_ai import (
    Agent,
    AgentRunResult,
    ApprovalRequired,
    CallDeferred,
    FunctionToolset,
    ModelRequest,
    ModelResponse,
    RunContext,
    SkipToolExecution,
    TextPart,
    Tool,
    ToolCallPart,
    ToolFailed,
    ToolReturnPart,
    UsageLimits,
)
from pydantic_ai.capabilities import AbstractCapability

from chatplan_client import Check, Turn, open_turn

# Some providers refuse a user's message straight after a tool's result, so this goes between.
BRIDGE = "(I have these results.)"


async def run_turn(
    agent: Agent,
    url: str,
    token: str,
    message_id: str,
    prompt: str,
    *,
    unguarded: Collection[str] = (),
    review: bool = False,
    check: Check | None = None,
    reconcile: str = "turn",
    max_steps: int = 100,
    **options,
) -> AgentRunResult:
    """Runs `agent.run(prompt, **options)`. Run it again with the same `message_id` to regenerate.

    `token` has the role agent. A hold stops every tool but those in `unguarded`. With `review`, new work
    waits for the user's approval. `check` is asked whenever the agent finishes an item. It raises
    `TurnEnded` if the turn is over before the model is.
    """
    options.setdefault("usage_limits", UsageLimits(request_limit=None))  # max_steps is the limit.
    async with open_turn(url, token, check, key=message_id, review=review, maxSteps=max_steps) as turn:
        plan = Plan(turn, await turn.tools(), unguarded)
        options["capabilities"] = [*options.get("capabilities", ()), plan]
        while True:
            try:
                result = await agent.run(prompt, **options)
            finally:
                plan.report_runs()
            notes = await turn.end(said=result.response.text or "", reconcile=reconcile)
            if not notes:
                return result
            prompt = "\n\n".join(notes)
            options["message_history"] = result.all_messages()


class Plan(AbstractCapability):
    """Gives an agent the plan's tools, and puts the plan in front of its own."""

    def __init__(self, turn: Turn, texts: dict, unguarded: Collection[str]):
        super().__init__()
        self.turn = turn
        self.instructions = texts["instructions"]
        self.definitions = {tool["name"]: tool for tool in texts["tools"]}
        self.unguarded = unguarded
        self.answers: dict[str, dict] = {}
        self.runs: dict[str, tuple[str, bool]] = {}  # The tool and whether it failed, by call id.

    def get_instructions(self):
        return self.instructions

    def get_toolset(self):
        def answer(ctx: RunContext, **_) -> str:
            return self.answers[ctx.tool_call_id]["text"]

        tools = [
            Tool.from_schema(answer, name, tool["description"], tool["parameters"], takes_ctx=True)
            for name, tool in self.definitions.items()
        ]
        return FunctionToolset(tools, strict=False)

    async def process_history(self, ctx, messages):
        """Adds the notes at the end, where they stay."""
        self.report_runs()
        notes = await self.turn.notes()
        if not notes:
            return messages
        if any(isinstance(part, ToolReturnPart) for part in messages[-1].parts):
            messages = [*messages, ModelResponse([TextPart(BRIDGE)])]
        return [*messages, ModelRequest.user_text_prompt("\n\n".join(notes))]

    async def after_model_request(self, ctx, *, request_context, response):
        """Applies the whole response, before Pydantic AI runs its calls side by side."""
        for call, result in response.native_tool_calls:  # The provider ran these.
            self.turn.ran(call.tool_name, failed=result.outcome == "failed")
        offered = {tool.name for tool in request_context.model_request_parameters.function_tools}
        calls = [call for call in response.tool_calls if call.tool_name in offered]
        if calls:
            answers = await self.turn.apply([self.describe(call) for call in calls])
            self.answers = {call.tool_call_id: answer for call, answer in zip(calls, answers)}
        return response

    async def before_tool_validate(self, ctx, *, call, tool_def, args):
        """Stops a call before anybody is asked to approve it."""
        if call.tool_call_id not in self.answers:  # It was approved, and is of an earlier run.
            [self.answers[call.tool_call_id]] = await self.turn.apply([self.describe(call)], more=True)
        answer = self.answers[call.tool_call_id]
        if "stopped" in answer:
            raise ToolFailed(answer["text"])
        # The plan has read its own calls' arguments already, and mended them.
        return args if answer["run"] else {}

    async def wrap_tool_execute(self, ctx, *, call, tool_def, args, handler):
        """Notes how each call of your own tools ends. One that Stop cancels is not noted."""
        if call.tool_name in self.definitions:
            return await handler(args)
        try:
            result = await handler(args)
        except (ApprovalRequired, CallDeferred, SkipToolExecution):
            raise  # It has not run.
        except Exception:
            self.runs[call.tool_call_id] = (call.tool_name, True)
            raise
        self.runs[call.tool_call_id] = (call.tool_name, False)
        return result

    def report_runs(self) -> None:
        """Calls end in any order. The plan hears of them in the model's, which is that of the answers."""
        for call_id in self.answers:
            if call_id in self.runs:
                self.turn.ran(*self.runs.pop(call_id))

    def describe(self, call: ToolCallPart) -> dict:
        if call.tool_name in self.definitions:
            args = call.args if isinstance(call.args, str) else call.args_as_json_str()
            return {"name": call.tool_name, "args": args}
        return {"name": call.tool_name, "unguarded": call.tool_name in self.unguarded}
