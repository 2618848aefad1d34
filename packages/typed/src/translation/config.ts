import type { StandardSchemaV1 } from '@standard-schema/spec';
import { checkOptions, hasMethods, invalidArgument, option } from '@vertep/core';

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

const SCHEMA = option.satisfying('a Standard Schema, as zod and valibot make', (schema) =>
  hasMethods((schema as StandardSchemaV1 | undefined)?.['~standard'], 'validate'),
);

const SETUP = {
  data: option.satisfying(
    'a function, as in `data: () => ({ total: 0 })`',
    (data) => typeof data === 'function',
  ),
  events: option.anything,
  replies: option.recordOf(SCHEMA),
  ...Object.fromEntries(GROUPS.map((group) => [group, option.recordOf(option.callback)])),
};

/** Refuses a setup that has the wrong shape. */
export function checkSetup(config: SetupConfig): void {
  checkOptions('setup', config ?? null, SETUP);
  for (const group of GROUPS) {
    const name = Object.keys(config[group] ?? {}).find((each) => !/^[^\s/]+$/.test(each));
    if (name !== undefined)
      throw invalidArgument(
        `The name "${name}" in \`${group}\` of setup cannot have white space or a slash.`,
      );
  }
}
