import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresBackend, createNode } from 'vertep';
import { freePort, startPostgres, type PostgresServer } from '../../programs/postgres.js';
import { type Connections, MemberProcess } from './member-process.js';
import { startRelay, type Relay } from './relay.js';
import { counterAt, echoAt, type View } from './workload.js';

const PATIENCE_MS = 60_000;

/** Waits for a condition. @throws if it takes more than a minute. */
export async function waitUntil(what: string, check: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadlineMs = performance.now() + PATIENCE_MS; !(await check()); await sleep(25)) {
    if (performance.now() > deadlineMs) throw new Error(`Gave up waiting until ${what}.`);
  }
}

/** Node processes on one PostgreSQL server. */
export class Rig implements AsyncDisposable {
  readonly postgres: PostgresServer;
  /** The names of the members whose relays are cut. */
  readonly cut = { peers: new Set<string>(), store: new Set<string>() };
  readonly #all: MemberProcess[] = [];
  readonly #joined: MemberProcess[] = [];
  readonly #relays: Relay[] = [];
  #names = 0;

  private constructor(postgres: PostgresServer) {
    this.postgres = postgres;
  }

  /** Starts the server, with no members yet. */
  static async start(): Promise<Rig> {
    return new Rig(await startPostgres());
  }

  /** The members that have joined and have not been ended. */
  get members(): MemberProcess[] {
    return this.#joined.filter((member) => member.isRunning && !member.wasEnded);
  }

  /** Starts members together until there are three, and waits until they have shared the shards out. */
  async fill(): Promise<void> {
    await Promise.all(Array.from({ length: 3 - this.members.length }, () => this.addMember()));
    await waitUntil('the members agree', async () => {
      const views = await Promise.all(
        this.members.map((member) => member.ask<View>({ do: 'view', keys: 256 })),
      );
      const isWhole = ({ shards, owners }: View): boolean => shards.length === 3 && owners.every(Boolean);
      return views.every((view) => isWhole(view) && view.owners.join() === views[0]!.owners.join());
    });
  }

  /** Starts a member whose traffic goes through relays. */
  async addMember(): Promise<void> {
    const port = await freePort();
    const name = `node-${++this.#names}`;
    const store = await startRelay(this.postgres.port, () => this.cut.store.has(name));
    // The node that dials names itself in its first frame.
    const peers = await startRelay(port, (opening) =>
      [...this.cut.peers].some((cut) => cut === name || opening.includes(`"name":"${cut}"`)),
    );
    this.#relays.push(store, peers);
    const member = await this.join(name, {
      url: `postgres://postgres@127.0.0.1:${store.port}/postgres`,
      listen: `127.0.0.1:${port}`,
      advertise: `127.0.0.1:${peers.port}`,
    });
    // The relay stands for the member's own port, which refuses connections once the process has gone.
    void member.exited.then(() => peers.close());
  }

  /** Starts a member that is connected as the caller says. */
  async join(name: string, connections: Connections): Promise<MemberProcess> {
    const member = new MemberProcess(name, connections);
    this.#all.push(member);
    await member.ready;
    this.#joined.push(member);
    return member;
  }

  /** Describes each member that has exited without being ended. */
  crashes(): string[] {
    const crashed = this.#joined.filter((member) => !member.isRunning && !member.wasEnded);
    return crashed.map(({ name, log }) => `${name} exited by itself:\n${log}`);
  }

  /** Says what is wrong with the journals, given how many messages each key has had acknowledged. */
  async audit(acknowledged: readonly number[], url: string = this.postgres.url): Promise<string[]> {
    const problems = this.crashes();
    await using storage = await PostgresBackend.open(url, { readOnly: true });
    await using reader = createNode({ storage });
    for (const [key, expected] of acknowledged.entries()) {
      await waitUntil(`${echoAt(key)} catches up`, async () => (await storage.head(echoAt(key))) >= expected);
      for (const actor of [counterAt(key), echoAt(key)]) {
        const { position, data } = await reader.state(actor);
        const entries = (await reader.journal(actor, { limit: position })).length;
        if (entries === expected && data.count === expected && data.strays === 0) continue;
        problems.push(
          `${actor} should have ${expected} messages, but has ${entries} entries and ${JSON.stringify(data)}.`,
        );
      }
    }
    return problems;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const member of this.#all) member.signal('SIGKILL');
    await Promise.all(this.#all.map(({ exited }) => exited));
    for (const relay of this.#relays) relay.close();
    await this.postgres.stop();
  }
}
