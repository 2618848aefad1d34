import { readRoster } from '@vertep/store';
import type { Command } from 'commander';
import { hostAndPort } from '../terminal/arguments.js';
import { type HttpFlags, addGuardFlags, listenClosed } from '../hosting/http.js';
import { type StoreFlags, startAsSender, storeCommand, withNode } from '../stores/open.js';
import { say, sayJson } from '../terminal/print.js';
import { stopRequested } from '../terminal/signals.js';

interface InspectFlags extends StoreFlags, HttpFlags {
  readOnly?: boolean;
}

/** `inspect`. */
export function addInspectCommand(program: Command): void {
  const command = storeCommand(program, 'inspect', 'Serve the inspector for a store, running no actors', [
    'vertep inspect',
    'vertep inspect --store postgres://localhost/shop --read-only --http 127.0.0.1:8080',
  ])
    .option('--http <host:port>', 'where to serve (default: a free port on 127.0.0.1)', hostAndPort)
    .option('--read-only', 'refuse whatever would write');
  addGuardFlags(command).action((flags: InspectFlags) =>
    withNode(flags, flags.readOnly ? 'read' : 'write', async (node) => {
      const stop = stopRequested();
      const http = await listenClosed(node, flags, {
        readOnly: flags.readOnly,
        members: async () => (await readRoster(node.storage)).members,
        shards: async () => (await readRoster(node.storage)).shards,
      });
      try {
        if (!flags.readOnly) await startAsSender(node);
        http.open();
        if (flags.json) sayJson({ url: http.server.url });
        else say(`Inspector at ${http.server.url}`);
        await stop;
      } finally {
        await http.server.close();
      }
    }),
  );
}
