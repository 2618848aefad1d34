import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ActorWrite } from '@vertep/store';
import sqlite3 from 'sqlite3';
import { onTestFinished } from 'vitest';
import { TiramemsuBackend, type TiramemsuBackendOptions } from '../src/index.js';

export const TYPE = 'https://example.org/charts/counter';
export const VERSION = `urn:vertep:chart:sha256:${'1'.repeat(64)}`;
export const addressOf = (key: string | number) => `${TYPE}/${key}`;

export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'tiramemsu-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export async function open(directory = scratchDirectory(), options?: TiramemsuBackendOptions) {
  const backend = await TiramemsuBackend.open(directory, options);
  onTestFinished(() => backend.close());
  return backend;
}

/** Turns of a counter that is in `odd` or `even`. Entry n has the time 1000 n and sets `count` to n. */
export function turns(
  key: string | number,
  expected: number,
  count = 1,
  idOf = (n: number) => `m-${n}`,
): ActorWrite {
  const positions = Array.from({ length: count }, (_, i) => expected + i + 1);
  const stateAt = (n: number) => (n % 2 ? 'odd' : 'even');
  return {
    actor: addressOf(key),
    expected,
    entries: positions.map((position) => ({
      position,
      kind: 'input',
      time: position * 1000,
      version: VERSION,
      input: { messageId: idOf(position), name: 'add', payload: `{"by":${position}}` },
      sends: [],
      timers: [],
      cancelled: [],
      digest: 'AAAAAAAAAAA',
      detail: undefined,
    })),
    changes: positions.map((n) => ({
      ...(n === 1 && {
        identity: { chartType: TYPE, key: String(key) },
        version: VERSION,
        status: 'running' as const,
      }),
      entered: [stateAt(n)],
      exited: n === 1 ? [] : [stateAt(n - 1)],
      variables: [['count', n]],
    })),
  };
}

/** A plain connection, as any SQLite tool would make. */
export function rawConnection(path: string) {
  const database = new sqlite3.Database(path);
  const all = (sql: string) =>
    new Promise<Record<string, unknown>[]>((resolve, reject) =>
      database.all<Record<string, unknown>>(sql, (error, rows) => (error ? reject(error) : resolve(rows))),
    );
  const close = () => new Promise((resolve) => database.close(resolve));
  return { all, close };
}

export async function runSql(path: string, ...statements: string[]) {
  const raw = rawConnection(path);
  try {
    let rows: Record<string, unknown>[] = [];
    for (const sql of statements) rows = await raw.all(sql);
    return rows;
  } finally {
    await raw.close();
  }
}

/** The name and hash of every file. Only for a directory that this process is not writing. */
export function contentsOf(directory: string) {
  const hashOf = (name: string) =>
    createHash('sha256')
      .update(readFileSync(join(directory, name)))
      .digest('hex');
  return readdirSync(directory).map((name) => `${name} ${hashOf(name)}`);
}
