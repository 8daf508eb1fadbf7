/** What the page's transactions get, and how many that can write have begun. */
export const transactions = { durability: "strict" as IDBTransactionDurability, writes: 0 };

// Not every store has an option for durability, so all of them get it here.
const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (names, mode) {
  if (mode === "readwrite") transactions.writes++;
  return begin.call(this, names, mode, { durability: transactions.durability });
};
