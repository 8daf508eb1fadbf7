import { expect, test } from "@playwright/test";
import { MAX_CALL, MAX_DEPTH, MAX_IMPORT } from "../generated/limits.js";
import { captureArguments, captureFile } from "./arguments.js";

const nested = (depth) => Array.from({ length: depth - 1 }).reduce((inner) => [inner], []);

/** Fails the capture with `value` if anything tries to serialise the object. */
const neverSerialised = (members) =>
  Object.defineProperty(members, "toJSON", {
    value() {
      throw new Error("serialised");
    },
  });

test("text stays as it is, and anything else becomes JSON", () => {
  expect(captureArguments("```{")).toEqual({ args: "```{" });
  expect(captureArguments(undefined)).toEqual({});
  expect(captureArguments(null)).toEqual({ args: "null" });
  expect(captureArguments({ a: [1], b: undefined })).toEqual({ args: '{"a":[1]}' });
});

test("size and depth hold at the limit and one past it", () => {
  expect(captureArguments({ a: "x".repeat(MAX_CALL - 8) }).args).toHaveLength(MAX_CALL);
  expect(captureArguments({ a: "x".repeat(MAX_CALL - 7) })).toEqual({ fault: "size" });
  expect(captureArguments("x".repeat(MAX_CALL)).args).toHaveLength(MAX_CALL);
  expect(captureArguments("x".repeat(MAX_CALL + 1))).toEqual({ fault: "size" });
  expect(captureArguments(Array(MAX_CALL / 2 - 1).fill(0)).args).toHaveLength(MAX_CALL - 1);
  expect(captureArguments(nested(MAX_DEPTH)).args).toHaveLength(2 * MAX_DEPTH);
  expect(captureArguments(nested(MAX_DEPTH + 1))).toEqual({ fault: "depth" });
});

test("what is far past a limit is turned away without being serialised", () => {
  for (const huge of [
    "x".repeat(30e6),
    new Uint8Array(30e6),
    new Array(30e6),
    Array(30).fill("x".repeat(1e6)),
  ]) {
    expect(captureArguments(neverSerialised({ huge }))).toEqual({ fault: "size" });
  }
  expect(captureArguments(neverSerialised({ deep: nested(200_000) }))).toEqual({ fault: "depth" });
  const doubling = Array.from({ length: 30 }).reduce((inner) => [inner, inner], []);
  expect(captureArguments(neverSerialised({ doubling }))).toEqual({ fault: "size" });
});

test("what JSON cannot hold is a fault, never an exception", () => {
  const cycle = { self: {} };
  cycle.self = cycle;
  expect(captureArguments(cycle)).toEqual({ fault: "depth" });
  for (const value of [{ n: 1n }, () => {}, Symbol(), neverSerialised({})]) {
    expect(captureArguments(value)).toEqual({ fault: "value" });
  }
});

test("a file's bytes arrive whole, also from a view of part of a buffer", () => {
  const bytes = Uint8Array.from({ length: 50_001 }, (_, index) => index * 7);
  expect(captureFile(bytes.buffer)).toEqual({ bytes: bytes });
  expect(captureFile(new DataView(bytes.buffer, 5, 10))).toEqual({ bytes: bytes.slice(5, 15) });
  expect(captureFile(new ArrayBuffer(MAX_IMPORT + 1))).toEqual({ fault: "size" });
  expect(captureFile(null)).toEqual({ fault: "value" });
});
