import { expect, test } from "@playwright/test";
import { asChatplanError, ChatplanError } from "./error.js";

test("a failure gets a code once, and keeps its cause", () => {
  const cause = new Error("disk on fire");
  const error = asChatplanError(cause, "unavailable", "Saving failed");
  expect(error).toMatchObject({ code: "unavailable", message: "Saving failed: disk on fire", cause });
  expect(asChatplanError(error, "engine", "Other")).toBe(error);
  expect([error, cause, null, "x"].map((value) => value instanceof ChatplanError)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
