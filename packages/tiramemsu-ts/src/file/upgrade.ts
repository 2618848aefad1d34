// An upgrade has two steps for each file. Each is one SQLite transaction, and the file's header says which it has had.
// So a kill loses at most the step that was running, and any process can take the next.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import { FORMAT_VERSION } from '../format/constants.js';
import { FROM_FORMAT_1 } from '../format/schema.js';
import { Connection } from '../sqlite/connection.js';
import { isLockCode } from '../sqlite/driver.js';
import { causeCodeOf } from '../sqlite/failure.js';
import { StoreRefusedError } from './errors.js';
import { type FileFormat, type InspectedFile, readFormat } from './inspect.js';
import type { StoreLogger } from './logger.js';
import type { FileSettings } from './store-file.js';

const REPORT_INTERVAL_MS = 5000;
const LOCK_PAUSE_MS = 10;

interface Step {
  /** What the log says of it. */
  activity: string;
  isDone(file: FileFormat): boolean;
  /** Fails at once if the file is locked. */
  run(connection: Connection): Promise<void>;
}

/** From its commit on, the older release is refused. */
const CHANGE_TABLES: Step = {
  activity: 'changing its tables',
  isDone: ({ format }) => format >= FORMAT_VERSION,
  async run(connection) {
    await connection.exec('BEGIN IMMEDIATE');
    if (!this.isDone(await readFormat(connection))) await connection.exec(FROM_FORMAT_1);
    await connection.exec('COMMIT');
  },
};

/** Lets the file shrink from now on, and clears what format 1 left in free pages. SQLite needs VACUUM for both. */
const REWRITE: Step = {
  activity: 'rewriting it',
  isDone: ({ shrinks }) => shrinks,
  run: (connection) => connection.exec('PRAGMA auto_vacuum = INCREMENTAL; VACUUM'),
};

/**
 * Brings files to the present format, or waits while another process does.
 * @param advice What a read-only opener should do instead.
 */
export async function upgradeFiles(
  files: readonly InspectedFile[],
  { readOnly, logger }: FileSettings,
  advice: string,
): Promise<void> {
  const older = files.filter((file) => !CHANGE_TABLES.isDone(file));
  if (readOnly) {
    if (!older[0]) return;
    throw new StoreRefusedError(
      'older-format',
      `${older[0].path} has format ${older[0].format}, and must be upgraded to format ${FORMAT_VERSION} before it can be read. ${advice}`,
    );
  }
  // The quick step comes first for all files, so that the older release loses them all at nearly the same time.
  for (const { path } of older) await take(CHANGE_TABLES, path, logger);
  for (const { path } of files.filter((file) => !REWRITE.isDone(file))) {
    try {
      await take(REWRITE, path, logger);
      logger.info(`Upgraded ${path} to format ${FORMAT_VERSION}.`, { path });
    } catch (error) {
      // The file works without this step, so a full disk or one damaged page must not keep every actor from running.
      logger.warn(
        `${path} works, but cannot give space back until it has been rewritten. That needs room for a copy, both beside it and in the temporary directory, and the next open tries again. ${messageOf(error)}`,
        { path },
      );
    }
  }
}

/** It waits for the lock without limit, since another process may hold it for a step that takes as long as the file is large. */
async function take(step: Step, path: string, logger: StoreLogger): Promise<void> {
  const startMs = performance.now();
  const megabytes = Math.ceil(statSync(path).size / 1e6);
  const report = (activity: string): void =>
    logger.info(`Upgrading ${path} (${megabytes} MB) to format ${FORMAT_VERSION}: ${activity}.`, { path });
  let lockedAtMs = -Infinity;
  const reminder = setInterval(() => {
    const nowMs = performance.now();
    const activity =
      nowMs - lockedAtMs < 1000 ? 'waiting for another process that has it locked' : step.activity;
    report(`${activity}, ${Math.round((nowMs - startMs) / 1000)} s so far`);
  }, REPORT_INTERVAL_MS);
  try {
    report(step.activity);
    while (!(await attempt(step, path))) {
      lockedAtMs = performance.now();
      await sleep(LOCK_PAUSE_MS);
    }
  } finally {
    clearInterval(reminder);
  }
}

/** Gives false if the file was locked. Closing the connection undoes a step that failed. */
async function attempt(step: Step, path: string): Promise<boolean> {
  const connection = new Connection(path, { mode: 'write', lockTimeoutMs: 0 });
  try {
    if (!step.isDone(await readFormat(connection))) await step.run(connection);
    return true;
  } catch (error) {
    if (isLockCode(causeCodeOf(error))) return false;
    throw error;
  } finally {
    await connection.close();
  }
}
