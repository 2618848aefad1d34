import { fork, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Order } from './workload.js';

// By way of `dist`, so that it is found from the sources too.
const PROGRAM = fileURLToPath(new URL('../../../dist/faults/rig/member-program.js', import.meta.url));

/** How a member reaches the store, and is reached. */
export interface Connections {
  url: string;
  listen: string;
  advertise: string;
  /** The group that it runs in, by which a firewall can tell its sockets. */
  gid?: number;
}

/** A node in a process of its own. */
export class MemberProcess {
  readonly name: string;
  /** Resolves once it has joined the cluster. */
  readonly ready: Promise<unknown>;
  readonly exited: Promise<void>;
  /** The end of what it has logged. */
  log = '';
  /** Set when the rig ends it, as opposed to its ending by itself. */
  wasEnded = false;
  isRunning = true;
  readonly #child: ChildProcess;
  readonly #orders = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;

  constructor(name: string, { url, listen, advertise, gid }: Connections) {
    this.name = name;
    this.#child = fork(PROGRAM, [name, url, listen, advertise], {
      gid,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child
      .stderr!.setEncoding('utf8')
      .on('data', (text: string) => (this.log = (this.log + text).slice(-4000)));
    this.ready = new Promise((resolve, reject) => this.#orders.set(0, { resolve, reject }));
    this.#child.on('message', ({ id, value, error }: { id: number; value?: unknown; error?: string }) => {
      if (error === undefined) this.#orders.get(id)?.resolve(value);
      else this.#orders.get(id)?.reject(new Error(error));
      this.#orders.delete(id);
    });
    this.exited = new Promise((resolve) => {
      this.#child.once('close', () => {
        this.isRunning = false;
        for (const order of this.#orders.values())
          order.reject(new Error(`${name} has exited:\n${this.log}`));
        resolve();
      });
    });
  }

  ask<Value>(order: Order): Promise<Value> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#orders.set(id, { resolve, reject });
      this.#child.send({ id, order }, (error) => error && reject(error));
    });
  }

  signal(signal: 'SIGTERM' | 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void {
    this.wasEnded ||= signal === 'SIGTERM' || signal === 'SIGKILL';
    this.#child.kill(signal);
  }
}
