import type { StandardSchemaV1 } from '@standard-schema/spec';
import { checkOptions, hasMethods, invalidArgument } from '@vertep/core';

type Functions = Readonly<Record<string, (...args: never[]) => unknown>>;

/** What `setup` takes, without the types that tie its parts together. */
export interface SetupConfig {
  /** Gives the data of a new actor. It gets `{ now, self }`. */
  data?: ((context: never) => unknown) | undefined;
  events?: Readonly<Record<string, unknown>> | undefined;
  replies?: Readonly<Record<string, StandardSchemaV1>> | undefined;
  guards?: Functions | undefined;
  actions?: Functions | undefined;
  /** Named functions for delays, deadlines, targets and payloads. */
  values?: Functions | undefined;
  jobs?: Functions | undefined;
}

const GROUPS = ['guards', 'actions', 'values', 'jobs'] as const;

/** Refuses a setup that has the wrong shape. */
export function checkSetup(config: SetupConfig): void {
  checkOptions('setup', config ?? null, ['data', 'events', 'replies', ...GROUPS]);
  if (config.data !== undefined && typeof config.data !== 'function')
    throw invalidArgument('`data` of setup must be a function, as in `data: () => ({ total: 0 })`.');
  for (const [name, schema] of Object.entries(config.replies ?? {})) {
    if (!hasMethods(schema?.['~standard'], 'validate'))
      throw invalidArgument(`replies.${name} of setup must be a Standard Schema, as zod and valibot make.`);
  }
  for (const group of GROUPS) {
    for (const [name, value] of Object.entries(config[group] ?? {})) {
      if (typeof value !== 'function') throw invalidArgument(`${group}.${name} of setup must be a function.`);
      if (!/^[^\s/]+$/.test(name))
        throw invalidArgument(
          `The name "${name}" in \`${group}\` of setup cannot have white space or a slash.`,
        );
    }
  }
}
