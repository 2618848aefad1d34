import { basename, extname } from 'node:path';
import { type Interface, createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { VertepError, messageOf, parseDuration } from '@vertep/core';
import { Address, type EventInput, type Node, Shell, type VirtualClock } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import { type Command, Option } from 'commander';
import { type OutputFlags, UsageError, exactJson, iri, json, subcommand } from '../terminal/arguments.js';
import { addModuleFlag, readChart, readProgram } from '../hosting/program-files.js';
import { Transcript } from './transcript.js';
import { openStore, withNodeOn } from '../stores/open.js';
import { EXIT, codeOf } from '../terminal/failure.js';
import { counted, note } from '../terminal/print.js';
import { stopRequested } from '../terminal/signals.js';

const POLL_MS = 50;

interface RunFlags extends OutputFlags {
  module?: string[];
  store?: string;
  type?: string;
  key: string;
  data?: { value: unknown };
  virtualTime?: boolean;
  wait?: boolean;
}

/** One run of a chart. */
interface Run {
  node: Node;
  address: string;
  flags: RunFlags;
  /** Set with `--virtual-time`. */
  clock: VirtualClock | undefined;
  transcript: Transcript;
}

/** `run`. */
export function addRunCommand(program: Command): void {
  const command = subcommand(
    program,
    'run <file>',
    'Run a chart, with events typed or piped in, one a line',
    [
      'vertep run order.scxml',
      'echo \'pay {"amount":30}\' | vertep run order.scxml --wait',
      "printf 'pay\\n+30d\\n' | vertep run order.scxml --virtual-time    # +30d lets 30 days pass",
    ],
  );
  addModuleFlag(command)
    .option('--store <dir|url>', 'keep the actor in this store, not in memory')
    .option('--type <type>', "the actor's type (default: the file's name)", iri)
    .option('--key <key>', "the actor's key", '1')
    .option('--data <json>', 'values for the top-level <data> of a new actor', json)
    .addOption(new Option('--virtual-time', 'time passes only on a line such as +10s').conflicts('store'))
    .option('--wait', 'after the input, go on until the actor has no timer, unsent message or job')
    .action(runChart);
}

async function runChart(file: string, flags: RunFlags): Promise<void> {
  const chart = await readChart(file);
  const install = await readProgram(flags);
  const data = flags.data?.value as Record<string, unknown> | undefined;
  if (flags.data && (typeof data !== 'object' || data === null || Array.isArray(data)))
    throw new UsageError('--data takes a JSON object.');
  const type = flags.type ?? iri(encodeURIComponent(basename(file, extname(file))));
  const address = Address.virtualActor(type, flags.key);
  const { store } = flags;
  const storage = store === undefined ? new MemoryStore() : await openStore({ store }, 'create');
  const shell = flags.virtualTime ? Shell.virtualTime(Date.now()).shell : undefined;
  const run = async (node: Node): Promise<void> => {
    // A store may hold other actors, whose workers this process lacks.
    if (store !== undefined)
      node.setPlacement({ locate: (actor) => ({ kind: actor === address ? 'local' : 'hold' }) });
    await node.registerType(type, chart);
    await install(node);
    await node.start();
    const from = Math.max(1, await storage.head(address));
    await node.spawn(address, { data });
    await drive({
      node,
      address,
      flags,
      clock: shell?.clock,
      transcript: new Transcript(node, address, from, flags),
    });
  };
  await withNodeOn(storage, run, { shell }).finally(() => storage.close());
}

async function drive(run: Run): Promise<void> {
  const { node, address, transcript } = run;
  if (process.stdin.isTTY) note('Type an event, with JSON after it for data. +10s waits. Ctrl-D ends.');
  const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const stopping = new AbortController();
  const feeding = feed(run, lines, stopping.signal).catch((error: unknown) => {
    if (!stopping.signal.aborted) throw error;
  });
  try {
    await Promise.race([feeding, transcript.ended, stopRequested()]);
    await transcript.catchUp();
  } finally {
    stopping.abort();
    lines.close();
    transcript.close();
  }
  const timers = await node.timers(address);
  if (timers.length > 0)
    note(`Stopped with ${counted(timers.length, 'timer')} armed. --wait lets timers fire.`);
}

async function feed(run: Run, lines: Interface, signal: AbortSignal): Promise<void> {
  let number = 0;
  for await (const line of lines) {
    number++;
    try {
      await takeLine(run, line.trim(), signal);
    } catch (error) {
      const code = codeOf(error);
      if (code === undefined || signal.aborted) throw error;
      if (!process.stdin.isTTY)
        throw new VertepError(code, `Line ${number}: ${messageOf(error)}`, { cause: error });
      note(`error: ${messageOf(error)}`);
    }
  }
  await run.node.runUntilIdle();
  if (run.flags.wait) await waitOut(run, signal);
}

async function takeLine(
  { node, address, flags, transcript }: Run,
  line: string,
  signal: AbortSignal,
): Promise<void> {
  if (line === '' || line.startsWith('#')) return;
  if (line.startsWith('+')) {
    const ms = parseDuration(line.slice(1));
    if (ms === undefined) throw new UsageError(`${line} is not a wait such as +500ms, +10s or +2d.`);
    if (!flags.virtualTime && ms >= 2 ** 31) throw new UsageError(`A wait of ${line} needs --virtual-time.`);
    return flags.virtualTime ? node.runFor(ms) : sleep(ms, undefined, { signal });
  }
  const { outcome, messageId } = await node.send(address, eventOf(line));
  if (outcome !== 'dead-letter') return;
  await transcript.catchUp();
  const letter = (await node.deadLetters(address)).findLast((each) => each.messageId === messageId);
  note(
    `${letter?.event.name} is a dead letter: ${[letter?.reason, letter?.detail].filter(Boolean).join(': ')}`,
  );
  if (letter?.reason === 'poison' || letter?.reason === 'error') process.exitCode = EXIT.refused;
}

/** `name`, `name JSON` or `{"name": …, "data": …}`. */
function eventOf(line: string): EventInput {
  const [, name = '', rest = ''] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
  const parse = (text: string): unknown =>
    exactJson(text, "Write an event's name, then any data as JSON", (message) => new UsageError(message));
  if (line.startsWith('{')) return parse(line) as EventInput;
  return rest === '' ? name : { name, data: parse(rest) };
}

async function waitOut({ node, address, clock }: Run, signal: AbortSignal): Promise<void> {
  for (;;) {
    await node.runUntilIdle();
    const head = await node.storage.head(address);
    const isSending = (await node.storage.tasks(address, 'send')).some(({ dueAtMs }) => dueAtMs !== null);
    const jobs = await node.jobs({ actor: address, limit: Infinity });
    const waiting = jobs.filter(({ status }) => status === 'waiting');
    const [timer] = await node.timers(address);
    // A turn between these reads may have made work that they missed.
    const hasMoved = (await node.storage.head(address)) !== head;
    const isWorking = hasMoved || isSending || jobs.some(({ status }) => status === 'running');
    if (!isWorking && !timer && waiting.length === 0) return;
    // Even virtual time gives way to the event loop, so that a chart that never rests can be interrupted.
    const nextAtMs = Math.min(
      timer?.dueAtMs ?? Infinity,
      ...waiting.map((job) => job.nextAttemptAt ?? Infinity),
    );
    await sleep(clock && !isWorking && nextAtMs < Infinity ? 0 : POLL_MS, undefined, { signal });
    if (clock && !isWorking)
      await node.runFor(nextAtMs < Infinity ? Math.max(1, nextAtMs - clock.now()) : POLL_MS);
  }
}
