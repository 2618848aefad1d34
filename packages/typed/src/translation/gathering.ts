import {
  type AttachedCode,
  type Chart,
  ChartError,
  type ChartFunction,
  JOB_TYPE,
  attachedCode,
  didYouMean,
  encodeTree,
  mapReferences,
  messageOf,
  quote,
} from '@vertep/core';
import { type UserFunction, asAction, asData, asGuard, asValue } from '../calls/calls.js';
import { checkingReplies } from '../calls/replies.js';
import { SetupData } from '../calls/setup-data.js';
import type { SetupConfig } from './config.js';

const ROLES = {
  guard: { group: 'guards', wrap: asGuard },
  action: { group: 'actions', wrap: asAction },
  value: { group: 'values', wrap: asValue },
} as const;

type Job = AttachedCode['jobs'] extends ReadonlyMap<string, infer Each> ? Each : never;

/** The error for a mistake in a definition. `at` is the path of keys to it. */
export function mistake(at: string, code: string, message: string): ChartError {
  return new ChartError([
    { severity: 'error', code, message: `at \`${at}\`: ${message}`, line: 0, column: 0 },
  ]);
}

/** The functions of one chart, by the references that stand for them in its text. */
export class Gathering implements AttachedCode {
  readonly functions: Map<string, ChartFunction> = new Map();
  readonly jobs: Map<string, Job> = new Map();
  readonly events: SetupConfig['events'];
  readonly #config: SetupConfig;
  readonly #data: SetupData;
  readonly #children = new Map<string, Chart>();

  /** It takes all the named functions, since an older version may need one that this chart does not. */
  constructor(config: SetupConfig) {
    this.#config = config;
    this.events = config.events;
    const data = config.data ?? (() => ({}));
    this.#data = new SetupData(data);
    this.functions.set('data', asData(data as UserFunction, this.#data));
    for (const [role, { group, wrap }] of Object.entries(ROLES)) {
      for (const [name, run] of Object.entries(config[group] ?? {}))
        this.functions.set(
          `${role} ${name}`,
          wrap(checkingReplies(run as UserFunction, config.replies), `the ${role} \`${name}\``, this.#data),
        );
    }
    for (const [name, run] of Object.entries(config.jobs ?? {}))
      this.jobs.set(`job ${name}`, (input, context) => run(input as never, context));
  }

  /** The reference for a function, or for the name of one. */
  refer(role: keyof typeof ROLES, code: unknown, at: string): string {
    const { group, wrap } = ROLES[role];
    if (typeof code !== 'function') return `${role} ${this.#nameIn(group, code, at)}`;
    let reference = `inline ${at}`;
    for (let count = 2; this.functions.has(reference); count++) reference = `inline ${at}#${count}`;
    this.functions.set(
      reference,
      wrap(
        checkingReplies(code as UserFunction, this.#config.replies),
        `the ${role === 'value' ? 'function' : role} at \`${at}\``,
        this.#data,
      ),
    );
    return reference;
  }

  /** The reference for a function, or for a value that stands for itself. */
  referOrConstant(value: unknown, at: string): string {
    if (typeof value === 'function') return this.refer('value', value, at);
    try {
      return `const ${encodeTree(value)}`;
    } catch (error) {
      throw mistake(at, 'invalid-value', messageOf(error));
    }
  }

  /** The `type` of an invoke that runs a job. */
  jobType(name: unknown, at: string): string {
    return JOB_TYPE + this.#nameIn('jobs', name, at);
  }

  /** Takes in a finished chart that this one invokes, and gives the `src` that stands for it meanwhile. */
  adopt(child: Chart, name: string): string {
    if (child.engine)
      throw mistake(
        name,
        'invalid-value',
        `a machine of ${child.engine} cannot be invoked; host it, and send to it`,
      );
    const copy = structuredClone(child);
    const src = `child:${this.#children.size}`;
    this.#children.set(src, copy);
    const code = attachedCode.get(child);
    if (!code) return src;
    const inside = (prefix: string, reference: string): string =>
      reference === 'data' ? `data ${prefix}` : reference.replace(' ', () => ` ${prefix}/`);
    const isTaken = (prefix: string): boolean =>
      (this.functions.get(`data ${prefix}`) ?? code.functions.get('data')) !== code.functions.get('data');
    let prefix = name;
    for (let count = 2; isTaken(prefix); count++) prefix = `${name}#${count}`;
    mapReferences(copy, (reference) => inside(prefix, reference));
    for (const [reference, run] of code.functions) this.functions.set(inside(prefix, reference), run);
    for (const [reference, run] of code.jobs) this.jobs.set(inside(prefix, reference), run);
    return src;
  }

  /** The chart that a `src` from `adopt` stands for. */
  childAt(src: string | undefined): Chart | undefined {
    return src === undefined ? undefined : this.#children.get(src);
  }

  #nameIn(group: 'guards' | 'actions' | 'values' | 'jobs', name: unknown, at: string): string {
    if (typeof name !== 'string')
      throw mistake(at, 'invalid-value', `expected a function, or a name from \`${group}\``);
    const names = Object.keys(this.#config[group] ?? {});
    if (names.includes(name)) return name;
    const mend = didYouMean(name, names) || '; in a typed chart, a string names a function and is never code';
    throw mistake(at, 'unknown-function', `\`${group}\` of setup has no ${quote(name)}${mend}`);
  }
}
