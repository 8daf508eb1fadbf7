// What the storage tests find in every tab. It runs in Chromium and in Firefox.

import * as chatplan from "/dist/chatplan.js";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Works on the database behind the package's back, and gives the results of the requests returned. */
async function raw(work) {
  const database = await settled(indexedDB.open("chatplan"));
  const transaction = database.transaction(["heads", "records"], "readwrite");
  const requests = [work(transaction.objectStore("heads"), transaction.objectStore("records")) ?? []].flat();
  database.close();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
  return requests.map((request) => request.result);
}

const dump = async () => {
  const [chats, heads, keys, records] = await raw((...stores) =>
    stores.flatMap((store) => [store.getAllKeys(), store.getAll()]),
  );
  const zip = (left, right) => left.map((key, index) => [key, right[index]]);
  return { heads: zip(chats, heads), records: zip(keys, records) };
};

const restore = (rows) =>
  raw((heads, records) => {
    for (const store of [heads, records]) store.clear();
    for (const [key, value] of rows.heads) heads.put(value, key);
    for (const [key, value] of rows.records) records.put(value, key);
  });

const titles = (plan) => {
  const { groups, todos } = plan.snapshot();
  return [...groups.flatMap((group) => group.todos), ...todos].map(({ title }) => title);
};

/** Subscribes to a plan or to all plans until `condition` holds. */
const until = (source, condition) =>
  new Promise((resolve) => {
    const check = async () => {
      if (!(await condition())) return;
      stop();
      resolve();
    };
    const stop = source.subscribe(check);
    check();
  });

/** `ok`, a refusal's code, or `rejected` and a `ChatplanError`'s code. Any other rejection fails the test. */
const outcome = (promise) =>
  promise.then(
    (result) => result?.error?.code ?? "ok",
    (error) => (error instanceof chatplan.ChatplanError ? `rejected ${error.code}` : Promise.reject(error)),
  );

const query = new URLSearchParams(location.search);
const storage = query.has("memory") ? chatplan.memoryStorage() : chatplan.indexedDbStorage();

/** Another user of the same storage, with nothing in its memory. */
const reopen = (options) => chatplan.createPlans({ storage, ...options });

/** What storage holds of a chat, as a newcomer sees it. */
async function stored(chatId = "chat") {
  const plans = reopen();
  const plan = plans.get(chatId);
  await plan.ready().finally(plans.close);
  return plan;
}

const plans = reopen();
const lay = (plan, ...todos) => plan.call("todo_write", { groups: [{ title: "Task", todos }] });

Object.assign(window, { chatplan, storage, plans, plan: plans.get("chat"), reopen, stored, lay });
Object.assign(window, { settled, raw, dump, restore, titles, until, outcome });
