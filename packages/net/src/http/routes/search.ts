import { messageOf, VertepError } from '@vertep/core';
import { type FindQuery, whereFromJson } from '@vertep/runtime';
import { ACTOR_STATUSES } from '@vertep/store';
import * as v from 'valibot';
import { HttpError } from '../errors.js';
import { checkNumbers } from '../json.js';
import { type Route, route } from '../route.js';
import { about, foundActor, limit, millisecondsOf, moment, whole } from '../schemas.js';

const optionalText = (description: string) => v.optional(about(description, v.string()));

const filter = v.strictObject({
  type: v.optional(v.string()),
  version: v.optional(v.string()),
  status: v.optional(v.picklist(ACTOR_STATUSES)),
  inState: v.optional(v.string()),
  enteredBefore: v.optional(moment),
  keyContains: v.optional(v.string()),
  keySearch: optionalText('A part of a key in any letter case, or a whole address.'),
  where: optionalText(
    'JSON, such as {"plan":"pro","amount":{"gt":100}}. A date is {"$date":"2030-01-31T12:00:00Z"}, and a BigInt {"$bigint":"12"}.',
  ),
  idleForMs: v.optional(whole(0)),
  asOf: v.optional(moment),
});

/** The routes that search actors. */
export const searchRoutes: Route[] = [
  route({
    operation: 'find',
    method: 'GET',
    path: '/v1/find',
    action: 'read',
    summary: 'Lists actors by their state and variables.',
    input: v.strictObject({
      ...filter.entries,
      orderBy: optionalText('A variable.'),
      descending: v.optional(v.picklist(['true', 'false'])),
      select: optionalText('The variables to give, with commas between.'),
      after: optionalText('The cursor, or the address, of the last actor of the page before.'),
      limit,
    }),
    output: v.array(foundActor),
    answer: ({ select, descending, ...input }, { node }, { signal }) =>
      node
        .find({
          ...queryOf(input, signal),
          descending: descending === 'true',
          select: select?.split(',').map((name) => name.trim()),
        })
        .catch(failure(signal)),
  }),
  route({
    operation: 'count',
    method: 'GET',
    path: '/v1/count',
    action: 'read',
    summary: 'How many actors find would list.',
    input: v.strictObject({ ...filter.entries, atMost: v.optional(about('Counting stops here.', whole(0))) }),
    output: v.object({ count: v.number() }),
    answer: async (input, { node }, { signal }) => ({
      count: await node.count(queryOf(input, signal)).catch(failure(signal)),
    }),
  }),
];

function queryOf(
  { where, enteredBefore, asOf, ...rest }: v.InferOutput<typeof filter>,
  signal: AbortSignal,
): FindQuery {
  return {
    ...rest,
    where: where === undefined ? undefined : whereFromJson(parseWhere(where)),
    enteredBefore: millisecondsOf(enteredBefore),
    asOf: millisecondsOf(asOf),
    signal,
  };
}

function parseWhere(text: string): unknown {
  let where: unknown;
  try {
    where = JSON.parse(text);
  } catch (cause) {
    throw new HttpError(400, 'invalid-json', `\`where\` is not JSON: ${messageOf(cause)}`, { cause });
  }
  checkNumbers(text);
  return where;
}

function failure(signal: AbortSignal): (error: unknown) => never {
  return (error) => {
    throw signal.aborted ? new VertepError('closed', 'The search was given up with its connection.') : error;
  };
}
