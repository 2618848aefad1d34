// A process reads a file's format only when it opens the file. These triggers stop one of format 1 that had it open
// during the upgrade, at each statement with which it can begin a write.
import { FORMAT_VERSION } from './constants.js';

/** The format of the release that wrote a row. Format 1 does not know the column, and so gets the default. */
export const FORMAT_COLUMN = 'format INTEGER NOT NULL DEFAULT 1';

/** The tables that have `FORMAT_COLUMN`. */
export const STAMPED_TABLES: readonly string[] = ['transactions', 'names', 'chart_versions'];

const REFUSAL = `this store has been upgraded to format ${FORMAT_VERSION}, so upgrade Vertep in this process too`;

const refuseRows = (table: string): string => `
CREATE TRIGGER refuse_older_${table} BEFORE INSERT ON ${table} WHEN NEW.format < ${FORMAT_VERSION}
BEGIN SELECT RAISE(ABORT, '${REFUSAL}'); END;`;

// Some commits add no row that could be checked. But format 1 compiles all its commits as one statement, in which there
// is an update of fences. This trigger names a table that does not exist, so that statement no longer compiles.
const REFUSE_COMMITS = `
CREATE TRIGGER refuse_older_commits BEFORE UPDATE ON fences BEGIN SELECT * FROM "fences: ${REFUSAL}"; END;`;

/** Makes the triggers. */
export const REFUSE_OLDER_WRITERS: string = STAMPED_TABLES.map(refuseRows).join('') + REFUSE_COMMITS;
