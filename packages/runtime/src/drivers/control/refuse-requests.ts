import type { ActorWrite, Storage } from '@vertep/store';
import { unsentTask } from '../../actor/state/unsent.js';
import { refusalFor, refusalMark } from '../../actor/turn/refusals.js';
import { noteRequests, openRequestsIn } from '../../actor/turn/taken-requests.js';
import { type Shell, sleep } from '../../shell/shell.js';
import type { Journals } from '../journal/journals.js';
import type { Life } from '../life.js';
import type { Residents } from '../residents/residents.js';

const REFUSALS_PER_COMMIT = 512;

export interface RefusalPorts {
  storage: Pick<Storage, 'commit' | 'deletion'>;
  shell: Shell;
  life: Life;
  journals: Pick<Journals, 'pages'>;
  residents: Pick<Residents, 'find' | 'activate'>;
  isPlacedHere(actor: string): boolean;
}

/** Searches a journal up to its `terminate` entry, and puts a refusal in the outbox for each request left open. */
export async function refuseRequests(ports: RefusalPorts, actor: string, position: number): Promise<void> {
  const { storage, journals, shell, life, residents } = ports;
  const { generation } = await storage.deletion.extent(actor);
  const start = await storage.deletion.start(actor);
  const open = openRequestsIn(start);
  for await (const page of journals.pages(actor, (start?.snapshot.position ?? 0) + 1, position)) {
    for (const entry of page) noteRequests(open, entry);
    await sleep(shell, 0);
    if (!life.isStarted) return;
  }
  const nowMs = Math.floor(shell.now());
  const sends = Array.from(open.values()).flatMap((request) => refusalFor(actor, request, nowMs) ?? []);
  for (let from = 0; from < sends.length; from += REFUSALS_PER_COMMIT) {
    const putTasks = sends.slice(from, from + REFUSALS_PER_COMMIT).map((send) => unsentTask(send));
    await commit(ports, { actor, generation, putTasks });
  }
  await commit(ports, { actor, generation, removeTasks: [refusalMark(position, 0)] });
  if (sends.length === 0 || !life.isStarted || !ports.isPlacedHere(actor)) return;
  // Only a load fills an outbox from the store.
  residents.find(actor)?.activation.load();
  residents.activate(actor);
}

async function commit({ storage }: RefusalPorts, write: ActorWrite): Promise<void> {
  const [refusal] = await storage.commit([write]);
  if (refusal) throw refusal;
}
