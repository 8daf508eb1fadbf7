// The stories through all that the root install has. stacks/*.extra.spec.ts play them through the rest.

import { test as base } from "./fixtures.js";
import * as sdk from "./stacks/ai-sdk.js";
import * as ownLoops from "./stacks/own-loops.js";
import { aiSdkCases } from "./stories/ai-sdk-cases.js";
import { aiSdkRecords } from "./stories/ai-sdk-records.js";
import { oneCallCases } from "./stories/one-call-cases.js";
import { playAll } from "./stories/play.js";

const stacks = { ...sdk.STACKS, ...ownLoops.STACKS };
const test = base.extend({ sdk: { ...sdk }, stacks });

playAll(test, [
  "planTransport, Anthropic format",
  "planTurn, OpenAI format",
  ...Object.keys(ownLoops.STACKS),
]);
aiSdkCases(test);
aiSdkRecords(test);
oneCallCases(test);
