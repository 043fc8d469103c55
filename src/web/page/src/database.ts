// Where files are kept. Like the keys in `store.ts`, it is a format for ever.

const DATABASE = "zelva.1";
const TABLE = "files";

export interface KeptFile {
  content: Blob;
  /** In milliseconds, or 0 if it is not known. */
  changed: number;
  /** A program saved it, and so can make it again. */
  isOutput: boolean;
}

/** The first release stored the bytes alone. Safari's private windows cannot store a `Blob`. */
type Row = ArrayBuffer | { bytes: ArrayBuffer; changed: number; isOutput: boolean };

/** Only a transaction's end tells whether there was room. */
async function transact<T>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => T) {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(TABLE, mode);
    database.close();
    const requests = work(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(requests);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** All the files, or the one of that name. */
export async function readFiles(name?: string): Promise<Map<string, KeptFile>> {
  const [names, rows] = await transact(
    "readonly",
    (table) => [table.getAllKeys(name), table.getAll(name) as IDBRequest<Row[]>] as const,
  );
  const files = rows.result.map((row, at) => {
    const { bytes, ...facts } = "bytes" in row ? row : { bytes: row, changed: 0, isOutput: false };
    return [String(names.result[at]), { content: new Blob([bytes]), ...facts }] as const;
  });
  return new Map(files);
}

/** With no file, it removes the one of that name. */
export async function writeFile(name: string, file: KeptFile | undefined): Promise<void> {
  if (!file) return void (await transact("readwrite", (table) => table.delete(name)));
  const { content, ...facts } = file;
  const row: Row = { bytes: await content.arrayBuffer(), ...facts };
  await transact("readwrite", (table) => table.put(row, name));
}
