import { VertepError } from '@vertep/core';
import { PostgresBackend } from '@vertep/postgres';
import { type ActorView, type Node, type NodeOptions, createNode } from '@vertep/runtime';
import { ErasedError, type Storage } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { type Command, Option } from 'commander';
import { type OutputFlags, UsageError, subcommand } from '../terminal/arguments.js';
import { logger } from '../terminal/print.js';

/** The flags of a command that works on a store. */
export interface StoreFlags extends OutputFlags {
  store: string;
  schema?: string | undefined;
}

/** A store that the command can open. */
export type Backend = TiramemsuBackend | PostgresBackend;

/** How much a command may do to a store. Only `create` makes one. */
export type Access = 'read' | 'write' | 'create';

/** Adds a subcommand that has `--store`. */
export function storeCommand(...definition: Parameters<typeof subcommand>): Command {
  const store = new Option('--store <dir|url>', 'a tiramemsu directory, or a postgres:// URL');
  return subcommand(...definition)
    .addOption(store.env('VERTEP_STORE').default('vertep-data'))
    .option('--schema <name>', 'the schema in PostgreSQL (default: "vertep")');
}

/** Whether a store's name is a PostgreSQL URL. */
export function isPostgres(store: string): boolean {
  return /^postgres(ql)?:\/\//i.test(store);
}

/** Opens the store that the flags name. */
export async function openStore({ store, schema }: StoreFlags, access: Access): Promise<Backend> {
  if (!isPostgres(store)) {
    if (store === '' || /^[a-z][a-z0-9+.-]+:\/\//i.test(store)) {
      throw new UsageError('--store takes a directory or a postgres:// URL.');
    }
    return TiramemsuBackend.open(store, { readOnly: access === 'read', create: access === 'create', logger });
  }
  // Opening for writing would set the schema up, so first see that it is there.
  if (access === 'write') {
    try {
      await (await openStore({ store, schema }, 'read')).close();
    } catch (error) {
      if (!(error instanceof VertepError && error.code === 'older-format')) throw error;
    }
  }
  return PostgresBackend.open(store, { schema, readOnly: access === 'read', logger }).catch(
    (error: unknown) => {
      if (!(error instanceof URIError) && (error as NodeJS.ErrnoException).code !== 'ERR_INVALID_URL')
        throw error;
      // It may hold a password, so it is not repeated.
      throw new UsageError(
        'The postgres:// URL is malformed. Percent-encode any /, #, ? or % in its password.',
      );
    },
  );
}

/** Runs a job with the store open. */
export async function withStore<Result>(
  flags: StoreFlags,
  access: Access,
  job: (storage: Backend) => Promise<Result>,
): Promise<Result> {
  const storage = await openStore(flags, access);
  try {
    return await job(storage);
  } finally {
    await storage.close();
  }
}

/** Runs a job with a node that is not started, and so fires no timer and delivers nothing. */
export async function withNodeOn<Result>(
  storage: Storage,
  job: (node: Node) => Promise<Result>,
  settings?: Omit<NodeOptions, 'storage'>,
): Promise<Result> {
  const node = createNode({ storage, logger, ...settings });
  try {
    return await job(node);
  } finally {
    await node.close();
  }
}

/** As `withNodeOn`, on the store that the flags name. */
export function withNode<Result>(
  flags: StoreFlags,
  access: Access,
  job: (node: Node, storage: Backend) => Promise<Result>,
): Promise<Result> {
  return withStore(flags, access, (storage) => withNodeOn(storage, (node) => job(node, storage)));
}

/** Starts a node that runs no actor: what it sends waits in the stored mailbox for the node that does. */
export function startAsSender(node: Node): Promise<void> {
  node.setPlacement({ locate: () => ({ kind: 'hold' }) });
  return node.start();
}

/** The state of an actor. A mistyped key would look like an actor that has not started, so that is refused. */
export async function existingState(node: Node, address: string): Promise<ActorView> {
  const state = await node.state(address);
  if (state.status === 'erased') throw new ErasedError();
  if (state.status !== 'new') return state;
  if (state.position > 0) {
    const advice = `\`vertep state ${rootOf(address)}\` shows what is invoked.`;
    throw new VertepError('no-such-actor', `No chart is running at ${address}. ${advice}`);
  }
  const waiting = (await node.storage.tasks(address, 'mail')).length > 0;
  const advice = waiting
    ? 'Its first message waits for a node: run `vertep node`.'
    : '`vertep find` lists the actors.';
  throw new VertepError('no-such-actor', `${address} has no entries. ${advice}`);
}

/** Refuses an actor that has no entries. It replays nothing, so it also passes a journal that no longer replays. */
export async function requireActor(node: Node, address: string): Promise<void> {
  if ((await node.storage.head(rootOf(address))) === 0) await existingState(node, address);
}

/** The actor that an address names or, for an invoked chart, the one that holds its journal. */
export function rootOf(address: string): string {
  return address.replace(/(?<=\/[^/]+)(?:\/invoke\/[^/]+)+$/, '');
}
