// The only file that knows the `sqlite3` package.
import type { Database, Statement } from 'sqlite3';

/** A value that SQLite can bind. */
export type SqlValue = string | number | null;

/** An open database. Make one call at a time. */
export interface Driver {
  /**
   * Runs one statement, which stays prepared for the next call. SQLite plans one with `LIMIT ?` again at each call,
   * so those that run often say `LIMIT +?`.
   */
  all<Row>(sql: string, parameters: readonly SqlValue[]): Promise<Row[]>;
  exec(script: string): Promise<void>;
  /** Copies the database, as the open transaction sees it, to a new file. */
  copyTo(path: string): Promise<void>;
  close(): Promise<void>;
}

interface Backup {
  step(pages: number, done: (error: Error | null) => void): void;
  finish(done: () => void): void;
}
type CanBackUp = Database & { backup(path: string, done: (error: Error | null) => void): Backup };

/** The result code of a failed call, such as `SQLITE_BUSY`. */
export function resultCodeOf(thrown: unknown): string | undefined {
  return thrown instanceof Error && 'code' in thrown ? String(thrown.code) : undefined;
}

/** Whether a result code says that another connection holds a lock. */
export function isLockCode(code: string | undefined): boolean {
  return code === 'SQLITE_BUSY' || code === 'SQLITE_PROTOCOL';
}

/** Opens a `file:` URI, whose `mode` says whether the file may be written or made. */
export async function openDriver(uri: string): Promise<Driver> {
  const { default: sqlite } = await import('sqlite3');
  const flags = sqlite.OPEN_READWRITE | sqlite.OPEN_CREATE | sqlite.OPEN_URI | sqlite.OPEN_FULLMUTEX;
  const database = await construct<Database>((done) => new sqlite.Database(uri, flags, done));
  // Waiting inside SQLite would hold one of the process's few I/O threads, so long waits happen outside.
  database.configure('busyTimeout', 5);
  const prepared = new Map<string, Statement>();

  async function prepare(sql: string): Promise<Statement> {
    const statement = await construct<Statement>((done) => database.prepare(sql, done));
    prepared.set(sql, statement);
    return statement;
  }

  return {
    async all<Row>(sql: string, parameters: readonly SqlValue[]): Promise<Row[]> {
      const statement = prepared.get(sql) ?? (await prepare(sql));
      return new Promise((resolve, reject) => {
        statement.all<Row>(parameters, (error, rows) => {
          // A statement that found the file locked stays active, and would keep later ones from committing.
          if (error) statement.reset(() => reject(error));
          else resolve(rows);
        });
      });
    },
    exec: (script) => call((done) => database.exec(script, done)),
    async copyTo(path) {
      const backup = await construct<Backup>((done) => (database as CanBackUp).backup(path, done));
      try {
        await call((done) => backup.step(-1, done));
      } finally {
        await new Promise<void>((resolve) => backup.finish(resolve));
      }
    },
    async close() {
      await Promise.all([...prepared.values()].map((statement) => call((done) => statement.finalize(done))));
      await call((done) => database.close(done));
    },
  };
}

type Callback = (error: Error | null) => void;

function call(start: (done: Callback) => void): Promise<void> {
  return new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
}

function construct<T>(start: (done: Callback) => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const made = start((error) => (error ? reject(error) : resolve(made)));
  });
}
