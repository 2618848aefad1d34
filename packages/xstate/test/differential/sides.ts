import { MemoryStore, Shell, createNode, fromXState, jobOf, toXStateSnapshot } from 'vertep';
import { SimulatedClock, createActor } from 'xstate';

const TYPE = 'urn:test:machine';
const ADDRESS = `${TYPE}/1`;
const MOST_MICROSTEPS = 2000;

/** What a generated machine does to the world. */
export class World {
  actions = [];
  logged = [];
  waiting = new Map();
  #keys = new Set();

  note({ self, context, event }, what) {
    const key = jobOf(self)?.idempotencyKey;
    if (key !== undefined && this.#keys.has(key)) return;
    this.#keys.add(key);
    this.actions.push(`${self.id}: ${what} on ${event.type} at ${context.n}`);
  }

  wait({ self, input, signal }) {
    return new Promise((resolve, reject) => {
      const waiter = { name: `${self._parent.id} ${self.id} ${input}`, resolve, reject };
      this.waiting.set(signal, waiter);
      signal.addEventListener('abort', () => this.waiting.delete(signal));
    });
  }

  get names() {
    return Array.from(this.waiting.values(), ({ name }) => name).sort(byPath);
  }

  settle(name, fails) {
    const [signal, waiter] = [...this.waiting].find(([, each]) => each.name === name);
    this.waiting.delete(signal);
    if (fails) waiter.reject(Object.assign(new RangeError(`no ${name}`), { status: 503 }));
    else waiter.resolve({ of: name });
  }
}

/** Actor refs and errors, as both sides can show them. */
function shown(value) {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map(shown);
  if ('sessionId' in value) return `ref ${value.id ?? ADDRESS}`;
  if (value instanceof Error || value.xstate$$type === 'error')
    return [value.name, value.message, value.status];
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shown(item)]));
}

const tick = () => new Promise((resolve) => setImmediate(resolve));

/** The machine under `createActor`. */
export class OnXState {
  clock = new SimulatedClock();
  /** Why Vertep is meant to part from XState from here on, if it is. */
  parting;
  /** Whether the last step passed through states that cannot be active together, even if a later event left them. */
  wasIllegal = false;
  #actors = [];
  #microsteps = 0;

  constructor(machine, world, input) {
    this.world = world;
    const logger = (label, value) => world.logged.push(`${label}: ${value}`);
    this.actor = createActor(machine, {
      id: ADDRESS,
      input,
      clock: this.clock,
      logger,
      inspect: (seen) => this.#inspect(seen),
    });
    this.actor.subscribe({ error() {} });
    this.actor.on('*', ({ n }) => world.actions.push(`emitted ${n}`));
    this.actor.start();
  }

  #inspect({ type, actorRef, snapshot }) {
    if (type === '@xstate.snapshot' && snapshot._nodes && !isLegal(snapshot._nodes)) this.wasIllegal = true;
    if (type === '@xstate.actor') this.#actors.push(actorRef);
    if (type === '@xstate.microstep' && ++this.#microsteps > MOST_MICROSTEPS)
      throw new Error((this.parting = 'endless'));
  }

  get untilNextMs() {
    return Math.min(
      ...Array.from(this.clock.timeouts.values(), ({ start, timeout }) => start + timeout - this.clock.now()),
    );
  }

  async take(step) {
    this.#microsteps = 0;
    this.wasIllegal = false;
    if (step.event) this.actor.send(step.event);
    else if (step.ms) this.clock.increment(step.ms);
    else await tick(this.world.settle(step.name, step.fails));
  }

  view() {
    const { value, context, output, status } = this.actor.getSnapshot();
    const running = this.#actors.filter((actor) => actor._parent && actor._processingStatus === 1);
    if (status === 'error') this.parting ??= 'failed';
    if (running.some((actor) => actor._parent._processingStatus !== 1)) this.parting ??= 'orphan';
    const kept = [this.actor, ...running].map((actor) => actor.getSnapshot()._nodes);
    if (kept.some((nodes) => nodes && !isLegal(nodes))) this.parting ??= 'illegal';
    const children = running
      .filter(({ src }) => src === 'machine')
      .map((child) => [pathOf(child), atomicPaths(child.getSnapshot()), shown(child.getSnapshot().context)]);
    return {
      value,
      status,
      context: shown(context),
      output: shown(output),
      children: children.sort(byPath),
      waiting: this.world.names,
    };
  }
}

const pathOf = (actor) => (actor._parent ? `${pathOf(actor._parent)}/invoke/${actor.id}` : ADDRESS);
const byPath = (a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b));
const regionsOf = (node) => Object.values(node.states).filter(({ type }) => type !== 'history');

function atomicPaths({ _nodes }) {
  const atomic = _nodes.filter((node) => regionsOf(node).length === 0).sort((a, b) => a.order - b.order);
  return atomic.map(({ path }) => path.join('.') || '(machine)');
}

function isLegal(nodes) {
  return nodes.every((node) => {
    const regions = regionsOf(node);
    const wanted = node.type === 'parallel' ? regions.length : Math.min(1, regions.length);
    return (
      nodes.includes(node.parent ?? node) && regions.filter((each) => nodes.includes(each)).length === wanted
    );
  });
}

/** The machine on Vertep. With `crashes`, each entry is made by a new node, which dies as soon as that is stored. */
export class OnVertep {
  storage = new MemoryStore();
  time = Shell.virtualTime();
  errors = [];

  constructor(machine, world, { crashes, snapshotInterval }) {
    Object.assign(this, { machine, world, crashes, snapshotInterval, chart: fromXState(machine) });
  }

  async #start(options) {
    const { storage, snapshotInterval, world } = this;
    const logger = {
      debug() {},
      info: (text) => world.logged.push(text),
      warn: (text) => this.errors.push(text),
      error: (text) => this.errors.push(text),
    };
    const limits = { microsteps: 2 * MOST_MICROSTEPS };
    const node = createNode({
      storage,
      shell: this.time.shell,
      logger,
      snapshotInterval,
      limits,
      ...options,
    });
    await node.registerType(TYPE, this.chart);
    await node.start();
    return node;
  }

  async start(input) {
    this.jobs = await this.#start({ actors: !this.crashes });
    if (this.crashes) this.host = this.jobs.setPlacement(undefined);
    this.jobs.emitted(ADDRESS).subscribe(({ data }) => this.world.actions.push(`emitted ${data.n}`));
    await this.#run((node) => node.spawn(ADDRESS, { input }));
  }

  async take(step) {
    const { type: name, ...data } = step.event ?? {};
    if (step.event) return this.#run((node) => node.send(ADDRESS, { name, data }));
    if (step.ms) this.time.clock.advance(step.ms);
    else {
      await tick(this.world.settle(step.name, step.fails));
      await this.jobs.runUntilIdle();
    }
    await this.#run();
  }

  async #run(call?) {
    if (!this.crashes) {
      await call?.(this.jobs).catch((error) => this.errors.push(error.message));
      return this.#finishActions();
    }
    for (let first = call; ; first = undefined) {
      this.dying ??= await this.#start({ crashAt: 'after-append' });
      await first?.(this.dying).catch((error) => this.errors.push(error.message));
      if (this.dying.status === 'started') await this.dying.runUntilIdle();
      if (this.dying.status === 'started') return this.#finishActions();
      this.dying = undefined;
      await this.#finishActions();
    }
  }

  async #finishActions() {
    // As a member of a cluster is told, when another may have cancelled its jobs.
    this.host?.lookForJobs(undefined);
    do await this.jobs.runUntilIdle();
    while (
      (await this.jobs.jobs()).some(
        ({ worker, status }) => status === 'waiting' || (status === 'running' && worker.endsWith('#actions')),
      )
    );
  }

  async view() {
    const state = await this.jobs.state(ADDRESS);
    const children = (await this.jobs.invocations(ADDRESS))
      .filter((child) => child.state)
      .map((child) => [
        child.address.replace(/~x[^/]+/g, ''),
        child.state.configuration,
        shown(child.state.data),
      ]);
    return {
      value: toXStateSnapshot(this.machine, state).value,
      status: state.status === 'running' ? 'active' : state.status,
      context: shown(state.data),
      output: shown(state.output),
      children: children.sort(byPath),
      waiting: this.world.names,
    };
  }

  async isRefused() {
    return (
      (await this.jobs.state(ADDRESS)).status === 'new' ||
      (await this.storage.deadLetters(ADDRESS)).some(({ reason }) => reason === 'error')
    );
  }

  async close() {
    await this.dying?.close();
    await this.jobs.close();
  }
}
