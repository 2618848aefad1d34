import { UnsupportedError } from '@vertep/store';
import type { Statements } from '../connection/statements.js';
import { fromText, toText } from '../connection/text.js';

/** How far a copy has got. */
export interface CopyProgress {
  /** Tells the source, as it was when the copy began, from any other. */
  source: string;
  /** Every actor up to this address in the source's inventory is copied. */
  after?: string | undefined;
  copied: number;
}

/** A schema's record of a copy into it that is unfinished. While there is one, only that copy may write. */
export class CopyRecord {
  readonly #database: Statements;
  #refusesWrites = false;

  constructor(database: Statements) {
    this.#database = database;
  }

  /** Why this opening of the store may not write, if a copy is the reason. */
  get refusal(): UnsupportedError | undefined {
    if (!this.#refusesWrites) return undefined;
    return new UnsupportedError(
      `Schema ${this.#database.schema} holds an unfinished copy. Run the same \`vertep copy\` again to finish it.`,
    );
  }

  async read(): Promise<CopyProgress | undefined> {
    const text = await this.#database.value<string | null>('(SELECT copy_progress FROM store)');
    this.#refusesWrites = text !== null;
    return text === null ? undefined : (JSON.parse(fromText(text)) as CopyProgress);
  }

  /** Says that this opening's copy has failed, so that it refuses other writes as any opening does. */
  giveUp(): void {
    this.#refusesWrites = true;
  }

  /** Undefined says that the copy is finished. */
  async write(progress: CopyProgress | undefined): Promise<void> {
    await this.#database.rows('UPDATE store SET copy_progress = $1', [
      progress ? toText(JSON.stringify(progress)) : null,
    ]);
    this.#refusesWrites = false;
  }
}
