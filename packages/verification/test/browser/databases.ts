// Copies whole IndexedDB databases out of a page and into one, whatever their format.
import { decodeValue, encodeValue } from '@vertep/core';

const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export const openRaw = (name) => answerOf(indexedDB.open(name));

export async function dumpDatabase(name) {
  const database = await openRaw(name);
  const tables = {};
  for (const tableName of database.objectStoreNames) {
    const table = database.transaction(tableName).objectStore(tableName);
    const indexes = Array.from(table.indexNames, (indexName) => {
      const { keyPath, unique, multiEntry } = table.index(indexName);
      return { name: indexName, keyPath, unique, multiEntry };
    });
    const [keys, values] = await Promise.all([answerOf(table.getAllKeys()), answerOf(table.getAll())]);
    const rows = values.map((value, index) => encodeValue(table.keyPath ? [value] : [value, keys[index]]));
    tables[tableName] = { keyPath: table.keyPath, autoIncrement: table.autoIncrement, indexes, rows };
  }
  database.close();
  return { version: database.version, tables };
}

export async function restoreDatabase(name, { version, tables }) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [tableName, { indexes, rows, ...options }] of Object.entries(tables)) {
      const table = request.result.createObjectStore(tableName, options);
      for (const index of indexes) table.createIndex(index.name, index.keyPath, index);
      for (const row of rows) table.add(...decodeValue(row));
    }
  };
  (await answerOf(request)).close();
}
