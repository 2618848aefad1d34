import type { JournalStore, StoredVersion } from '../journal/journal-store.js';
import { INVOICE, ODD_TEXTS, ORDER, V1, V2 } from './samples.js';
import { same, testCase } from './test-case.js';

function stored(version: string, fields: Partial<StoredVersion> = {}): StoredVersion {
  return {
    version,
    type: ORDER,
    chart: JSON.stringify({ version, text: ODD_TEXTS }),
    retired: false,
    ...fields,
  };
}

async function versionsAfter(store: JournalStore, ...puts: StoredVersion[]): Promise<StoredVersion[]> {
  for (const version of puts) await store.putVersion(version);
  return (await store.versions()).filter(({ type }) => type === ORDER);
}

/** Chart versions. */
export const versionCases = [
  testCase('the version that was put last is the latest of its type', async (store) => {
    same(await versionsAfter(store, stored(V2), stored(V1)), [stored(V2), stored(V1)], 'two versions');
    same(
      await versionsAfter(store, stored(V2), stored(V2)),
      [stored(V1), stored(V2)],
      'going back to the first',
    );
  }),

  testCase('retiring a version leaves the order alone', async (store) => {
    const retired = stored(V1, { retired: true });
    same(await versionsAfter(store, stored(V1), stored(V2), retired), [retired, stored(V2)], 'versions');
  }),

  testCase('two types can have the same version', async (store) => {
    const invoice = stored(V1, { type: INVOICE });
    same(await versionsAfter(store, stored(V1), stored(V2), invoice), [stored(V1), stored(V2)], 'orders');
    same(
      (await store.versions()).filter(({ type }) => type === INVOICE),
      [invoice],
      'invoices',
    );
  }),
];
