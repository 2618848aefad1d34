import type { Client } from './client.js';
import { doJob, handlerInstaller } from './handlers.js';
import { resumeAll } from './operator.js';
import { type WorkloadMaker, addresses, chartOf, firstUnsound } from './workload.js';

const TYPE = 'sim:clerk';
const WORKER = 'worker:filing';

const CLERK = chartOf(
  { added: '0', booked: '0', noted: '0' },
  `<state id="working">
    <transition event="add">
      <assign location="added" expr="added + 1"/>
      <send event="book" delay="80ms"/>
      <send event="note"/>
      <send event="file" target="${WORKER}"/>
    </transition>
    <transition event="pass"><send event="add" targetexpr="_event.data"/></transition>
    <transition event="book"><assign location="booked" expr="booked + 1"/></transition>
    <transition event="note"><assign location="noted" expr="noted + 1"/></transition>
    <transition event="vt:reply error.execution"/>
  </state>`,
);

/** Actors with mail, timers and jobs are paused, resumed, rewound and terminated. Once resumed, they must catch up. */
export const control: WorkloadMaker = (world) => {
  const { random, ledger, store } = world;
  const clerks = addresses(TYPE, 3);
  world.spawn(store.jobs.declare([WORKER]));
  const installHandlers = handlerInstaller((node, process) =>
    node.registerWorker(WORKER, { poolSize: 3, retry: { backoffMs: 50 } }, (_event, { messageId }) =>
      doJob(process, messageId),
    ),
  );

  const operate = async (
    client: Client,
    kind: 'pause' | 'resume' | 'terminate' | 'rewind',
    actor: string,
  ): Promise<void> => {
    const head = ledger.head(actor);
    const position = random.between(1, head);
    const answer = await client.attempt(
      (node) => (kind === 'rewind' ? node.rewind(actor, position) : node[kind](actor)),
      ['control-refused'],
    );
    if (!answer) return;
    ledger.sawPosition(`The caller of ${kind}`, actor, answer.result.position);
    if (answer.result.position < head)
      world.violate(
        'fresh-read',
        `${kind} saw ${actor} at entry ${answer.result.position}, after ${head} was committed.`,
      );
  };

  return {
    install(node, process) {
      installHandlers(node, process);
      return node.registerType(TYPE, CLERK);
    },
    async act(client) {
      const clerk = random.pick(clerks);
      const deed = random.between(1, 100);
      if (deed > 40 || ledger.head(clerk) === 0) return client.send(clerk, 'add');
      if (deed > 25) return client.send(clerk, { name: 'pass', data: random.pick(clerks) });
      if (deed > 10) return operate(client, 'resume', clerk);
      if (deed > 3) return operate(client, 'pause', clerk);
      if (deed > 1) return operate(client, 'rewind', clerk);
      clerks[clerks.indexOf(clerk)] = `${TYPE}/new${world.serial()}`;
      return operate(client, 'terminate', clerk);
    },
    finish: (client) => resumeAll(client, TYPE),
    async check(finals) {
      for (const actor of finals.keys()) {
        const [waiting] = actor.startsWith(`${TYPE}/`) ? await store.tasks(actor, 'mail') : [];
        if (waiting) return `${actor} is not paused, but ${waiting.id} still waits there.`;
      }
      return firstUnsound(
        finals,
        TYPE,
        ({ status, data }) =>
          status === 'terminated' || (data['booked'] === data['added'] && data['noted'] === data['added']),
      );
    },
  };
};
