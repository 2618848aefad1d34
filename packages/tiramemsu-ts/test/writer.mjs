// Appends to each of some actors in turn, and prints what became of every commit.
import { TiramemsuBackend } from '../dist/index.js';

const [directory, rounds, ...actors] = process.argv.slice(2);
const backend = await TiramemsuBackend.open(directory, { shards: 2 });

function writeAfter(actor, expected, messageId) {
  const input = { messageId, name: 'add' };
  const entry = { position: expected + 1, kind: 'input', time: 0, version: 'urn:x:v', input, digest: '' };
  return { actor, expected, entries: [{ ...entry, sends: [], timers: [], cancelled: [] }] };
}

for (let round = 0; round < Number(rounds); round++) {
  for (const actor of actors) {
    const messageId = `${process.pid}-${round}`;
    try {
      while ((await backend.commit([writeAfter(actor, await backend.head(actor), messageId)]))[0]);
      console.log(`ok ${messageId}`);
    } catch (error) {
      console.log(`failed ${error.code}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }
}
await backend.close();
