import type { Command } from 'commander';
import { type StoreFlags, storeCommand, withStore } from '../stores/open.js';
import { say, sayJson } from '../terminal/print.js';

/** `upgrade`. */
export function addUpgradeCommand(program: Command): void {
  storeCommand(
    program,
    'upgrade',
    "Bring a store to this release's format; older releases can then no longer use it",
    ['vertep upgrade --store vertep-data'],
  ).action(async (flags: StoreFlags) => {
    // Opening it for writing is all that it takes.
    await withStore(flags, 'write', () => Promise.resolve());
    if (flags.json) sayJson({ upToDate: true });
    else say("The store is in this release's format.");
  });
}
