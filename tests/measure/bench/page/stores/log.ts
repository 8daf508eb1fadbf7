/** A database that is appended to and read whole, as y-indexeddb's is. */
export async function openLog<T>(name: string) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore("log", { autoIncrement: true });
  const database = await answer(request);
  return {
    read: (): Promise<T[]> => answer(database.transaction("log").objectStore("log").getAll()),
    append: (entry: T) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction("log", "readwrite");
        transaction.objectStore("log").add(entry);
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      }),
  };
}

const answer = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
