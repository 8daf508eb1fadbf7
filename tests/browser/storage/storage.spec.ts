import { contractCases, indexedDbCases } from "./cases.js";
import { test } from "./tabs.js";

for (const [storage, cases] of Object.entries({
  IndexedDB: indexedDbCases,
  memory: contractCases("memory"),
})) {
  for (const [name, run] of Object.entries(cases)) test(`${storage}: ${name}`, ({ open }) => run(open));
}
