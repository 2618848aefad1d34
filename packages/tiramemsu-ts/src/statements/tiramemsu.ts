import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createFile } from '../file/create.js';
import { StoreRefusedError } from '../file/errors.js';
import { inspectFile } from '../file/inspect.js';
import { absolutePath } from '../file/path.js';
import { settingsOf, StoreFile, type TiramemsuOptions } from '../file/store-file.js';
import { upgradeFiles } from '../file/upgrade.js';
import type { Moment } from './cut.js';
import { StatementStore } from './statement-store.js';
import { View } from './view.js';

/**
 * A bitemporal, append-only statement store in one SQLite file.
 *
 * @example
 * await using store = await Tiramemsu.open('facts.db');
 * const price = await store.assert({ subject: 'urn:tea', predicate: 'urn:price', object: 3 });
 * await store.correct(price, { object: 4 });
 * await store.viewAsOf(price.addedTx).statements(); // the price is still 3 here
 */
export class Tiramemsu extends StatementStore<View> implements AsyncDisposable {
  readonly #file: StoreFile;

  private constructor(file: StoreFile) {
    super(file);
    this.#file = file;
  }

  /**
   * Opens a file, and upgrades one of an older format unless `readOnly`.
   * @throws StoreRefusedError or CorruptionError for a file that cannot be used, which is left untouched.
   */
  static async open(file: string | URL, options: TiramemsuOptions = {}): Promise<Tiramemsu> {
    const path = absolutePath('Tiramemsu.open', file, 'file');
    const settings = settingsOf('Tiramemsu.open', options);
    if (!existsSync(path)) {
      if (!settings.create)
        throw new StoreRefusedError('no-store', `There is no store at ${path}. Check the path.`);
      await createFile(path, { store: randomUUID(), shard: 0, shardCount: 1, complete: true });
    }
    await upgradeFiles(
      [await inspectFile(path, settings.lockTimeoutMs)],
      settings,
      'Open it once without readOnly.',
    );
    return new Tiramemsu(new StoreFile(path, settings));
  }

  view(moment: Moment = {}): View {
    return new View(this.#file.scanner, moment);
  }

  /** Waits for the writes already begun, then lets go of the file. */
  close(): Promise<void> {
    return this.#file.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
