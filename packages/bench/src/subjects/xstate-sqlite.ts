import type { Counters } from './counter.js';
import { loadPeer } from './peers.js';
import { type XActor, type XSnapshot, X_ADD, counterMachine, xstate } from './xstate.js';

interface Database {
  pragma(text: string): void;
  exec(sql: string): void;
  prepare(sql: string): { run(...values: unknown[]): void; get(...values: unknown[]): { snapshot: string } };
  transaction(body: () => void): () => void;
  close(): void;
}

function openDatabase(file: string): Database {
  const database = new (loadPeer<new (file: string) => Database>('better-sqlite3'))(file);
  database.pragma('journal_mode = WAL');
  // In WAL mode better-sqlite3 defaults to NORMAL, which does not flush on commit.
  database.pragma('synchronous = FULL');
  database.exec('CREATE TABLE actors (key INTEGER PRIMARY KEY, snapshot TEXT NOT NULL)');
  return database;
}

/** Gathers the saves of one turn of the event loop into one transaction. */
function grouped(database: Database, save: (key: number) => void): (key: number) => Promise<void> {
  const dirty = new Set<number>();
  const commit = database.transaction(() => dirty.forEach(save));
  let committed: Promise<void> | undefined;
  return (key) => {
    dirty.add(key);
    return (committed ??= new Promise((resolve) => setImmediate(resolve)).then(() => {
      committed = undefined;
      commit();
      dirty.clear();
    }));
  };
}

/** What one would write by hand: XState actors, each overwriting its snapshot in SQLite. */
export function xstateCounters(file: string, commit: 'per-event' | 'grouped'): Counters {
  const database = openDatabase(file);
  const upsert = database.prepare(
    'INSERT INTO actors VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET snapshot = excluded.snapshot',
  );
  const select = database.prepare('SELECT snapshot FROM actors WHERE key = ?');
  const actors: XActor[] = [];
  const save = (key: number): void => upsert.run(key, JSON.stringify(actors[key]!.getPersistedSnapshot()));
  const persist = commit === 'grouped' ? grouped(database, save) : async (key: number) => save(key);
  return {
    add(key) {
      (actors[key] ??= xstate.createActor(counterMachine).start()).send(X_ADD);
      return persist(key);
    },
    stored: async (key) => (JSON.parse(select.get(key).snapshot) as XSnapshot).context.count!,
    close: async () => database.close(),
  };
}
