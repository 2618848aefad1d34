import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Storage, TiramemsuBackend, createIdentity, createNode } from 'vertep';
import { freePort } from '../../programs/postgres.js';
import { waitUntil } from '../rig/rig.js';
import { BUYER, SUPPLIER } from './charts.js';

// By way of `dist`, so that it is found from the sources too.
const PROGRAM = fileURLToPath(new URL('../../../dist/faults/federation/party-program.js', import.meta.url));
const ROLES = ['relay', 'supplier', 'buyer'];
const POLL_MS = 50;

/** The size of a run. */
export interface FederationPlan {
  buyers: number;
  /** Of each buyer. */
  requests: number;
  /** They are spread evenly over the answers. They take each process in turn, and then all three at once. */
  kills: number;
}

/** The relay, the supplier behind it and the buyer, each a process with a store of its own. */
class Parties implements AsyncDisposable {
  readonly #arguments: string[];
  readonly #running = new Map<string, ChildProcess>();
  /** What went wrong in a process that was not killed. */
  readonly crashes: string[] = [];

  constructor(directory: string, { buyers, requests }: FederationPlan) {
    this.#arguments = [directory, String(buyers), String(requests)];
  }

  start(role: string): Promise<unknown> {
    const child = fork(PROGRAM, [role, ...this.#arguments], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#running.set(role, child);
    let log = '';
    child.stderr!.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-4000)));
    return new Promise((resolve, reject) => {
      child.once('message', resolve).once('close', () => {
        if (this.#running.get(role) !== child) return;
        this.#running.delete(role);
        this.crashes.push(`The ${role} has exited:\n${log}`);
        reject(new Error(this.crashes.at(-1)));
      });
    });
  }

  async kill(role: string): Promise<void> {
    const child = this.#running.get(role);
    this.#running.delete(role);
    if (child?.kill('SIGKILL')) await once(child, 'close');
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(ROLES.map((role) => this.kill(role)));
  }
}

/**
 * Kills a buyer, a supplier and the supplier's relay while requests pass between them, and says what came of it.
 * @throws unless each request was taken once and answered once, in order, or if no answer comes for a minute.
 */
export async function runFederationKills(directory: string, plan: FederationPlan): Promise<string> {
  const total = plan.buyers * plan.requests;
  const identify = async (role: string, endpoint?: string): Promise<string> => {
    const file = join(directory, `${role}.json`);
    return (await createIdentity(file, { endpoint: endpoint ?? `http://127.0.0.1:${await freePort()}` })).did;
  };
  const [buyerDid, supplierDid] = [
    await identify('buyer'),
    await identify('supplier', await identify('relay')),
  ];
  await using parties = new Parties(directory, plan);
  await Promise.all(ROLES.map((role) => parties.start(role)));
  const read = (role: string): Promise<TiramemsuBackend> =>
    TiramemsuBackend.open(join(directory, role), { readOnly: true });
  await using buyer = await read('buyer');
  await using supplier = await read('supplier');
  await using relay = await read('relay');

  let answers = 0;
  async function waitForAnswers(wanted: number): Promise<void> {
    while (answers < wanted) {
      const before = answers;
      await waitUntil(`more than ${before} of ${total} requests have an answer`, async () => {
        if (parties.crashes.length > 0) throw new Error(parties.crashes[0]);
        await sleep(POLL_MS);
        // A buyer's first entry is its start. Each other one is an answer.
        const summaries = await buyer.actors({ limit: plan.buyers });
        answers = summaries.reduce((sum, { position }) => sum + position - 1, 0);
        return answers > before;
      });
    }
  }

  let killed = 0;
  for (let kill = 0; kill < plan.kills; kill++) {
    await waitForAnswers((total * (kill + 1)) / (plan.kills + 1));
    if (answers >= total)
      throw new Error('All was answered before the last kill, so the run shows too little.');
    const victims = kill % 4 === 3 ? ROLES : [ROLES[kill % 4]!];
    await Promise.all(victims.map((role) => parties.kill(role)));
    await Promise.all(victims.map((role) => parties.start(role)));
    killed += victims.length;
  }
  await waitForAnswers(total);
  // A repeat that is still on its way must have had its chance to do harm.
  await waitUntil('nothing is in an outbox or in the relay', async () => {
    const unsent = [buyer, supplier].map((store) =>
      store.due({ untilMs: Number.MAX_SAFE_INTEGER, kind: 'send', limit: 1 }),
    );
    return (
      [...(await Promise.all(unsent)), await relay.jobs.list({ status: 'waiting', limit: 1 })].flat()
        .length === 0
    );
  });

  const problems = [
    ...parties.crashes,
    ...(await misfits(supplier, SUPPLIER, `quote from ${buyerDid}`, plan)),
    ...(await misfits(buyer, BUYER, `vt:reply from ${supplierDid}`, plan)),
  ];
  if (problems.length > 0)
    throw new Error(`${problems.length} problems:\n${problems.slice(0, 10).join('\n')}`);
  return `${total} requests have one answer each, in order, after ${killed} SIGKILLs, and the relay holds nothing`;
}

/** Says which actors of a type have other inputs than one `event` for each number, in order, or have dead letters. */
async function misfits(
  storage: Storage,
  type: string,
  event: string,
  plan: FederationPlan,
): Promise<string[]> {
  await using reader = createNode({ storage });
  const problems: string[] = [];
  for (let key = 0; key < plan.buyers; key++) {
    const actor = `${type}/${key}`;
    const inputs = (await reader.journal(actor)).flatMap(({ input }) => input ?? []);
    const wrong = inputs.findIndex(
      ({ name, data, verifiedSender }, index) => data !== index || `${name} from ${verifiedSender}` !== event,
    );
    const letters = (await storage.deadLetters(actor)).length;
    if (wrong >= 0)
      problems.push(
        `Input ${wrong} of ${actor} is ${inputs[wrong]!.name} ${JSON.stringify(inputs[wrong]!.data)}.`,
      );
    if (inputs.length !== plan.requests || letters > 0)
      problems.push(`${actor} has ${inputs.length} inputs and ${letters} dead letters.`);
  }
  return problems;
}
