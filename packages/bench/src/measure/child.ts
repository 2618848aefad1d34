import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

/** A call of one of the module's exports. */
export interface Request {
  name: string;
  args: unknown[];
}

/** Its outcome. */
export type Response = { result: unknown } | { error: string };

type Export<Module, Name extends keyof Module> = Extract<Module[Name], (...args: never[]) => unknown>;

/** A module in a process of its own, so that no heap or compiled code carries over between measurements. */
export class Child<Module> {
  readonly #process: ChildProcess;
  readonly #exit: Promise<unknown[]>;

  constructor(module: string | URL) {
    this.#process = fork(new URL('child-main.js', import.meta.url), [String(module)], {
      execArgv: [...new Set([...process.execArgv, '--expose-gc'])],
      // Standard output is kept for the table.
      stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    });
    this.#exit = once(this.#process, 'exit');
  }

  /** Calls an export. Make one call at a time. */
  async call<Name extends keyof Module & string>(
    name: Name,
    ...args: Parameters<Export<Module, Name>>
  ): Promise<Awaited<ReturnType<Export<Module, Name>>>> {
    this.#process.send({ name, args } satisfies Request);
    const response = await Promise.race([
      once(this.#process, 'message').then(([message]) => message as Response),
      this.#exit.then(([code, signal]) => ({ error: `The process ended with ${String(code ?? signal)}.` })),
    ]);
    if ('error' in response) throw new Error(response.error);
    return response.result as Awaited<ReturnType<Export<Module, Name>>>;
  }

  /** Ends the process. */
  async stop(): Promise<void> {
    if (this.#process.connected) this.#process.disconnect();
    await this.#exit;
  }
}

/** Runs a job against a fresh process, and ends the process afterwards. */
export async function withChild<Module, Result>(
  module: string | URL,
  job: (child: Child<Module>) => Promise<Result>,
): Promise<Result> {
  const child = new Child<Module>(module);
  try {
    return await job(child);
  } finally {
    await child.stop();
  }
}
