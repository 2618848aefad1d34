// The process whose writes are recorded. It loads a bank through several starts, and prints each acknowledged transfer.
import { writeSync } from 'node:fs';
import sqlite from 'sqlite3';
import { closeBank, openBank, transferOf } from '../disk/bank.js';

const CALLERS = 8;
/** Long enough that the log is copied into the database, and begun again, while transfers go on. */
const MEMO = 'memo '.repeat(4000);
/** The share of the transfers that have been made at each close. */
const CLOSES = [0.1, 0.9, 1];

const [directory, transfers, flushes] = process.argv.slice(2);

// The store has no such setting, so it is slipped in after each connection's own.
if (flushes === 'off') {
  // oxlint-disable-next-line typescript/unbound-method
  const { exec } = sqlite.Database.prototype;
  sqlite.Database.prototype.exec = function (script, done) {
    const isSetUp = script.startsWith('PRAGMA');
    return exec.call(this, isSetUp ? `${script}; PRAGMA synchronous = OFF` : script, done);
  };
}

let next = 1;
for (const share of CLOSES) {
  const node = await openBank(directory!);
  const call = async (): Promise<void> => {
    while (next <= share * Number(transfers)) {
      const serial = next++;
      const { to, event, id } = transferOf(serial);
      await node.send(to, { ...event, data: { ...event.data, memo: MEMO } }, { id });
      writeSync(1, `acknowledged ${serial}\n`);
    }
  };
  await Promise.all(Array.from({ length: CALLERS }, call));
  await closeBank(node);
}
