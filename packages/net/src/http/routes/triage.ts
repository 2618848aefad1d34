import { decodeValue } from '@vertep/core';
import { coveringNames } from '@vertep/link';
import { type ListedTrouble, triageOf } from '@vertep/store';
import * as v from 'valibot';
import { readAttention } from '../../triage/attention.js';
import { TROUBLE_KINDS, presentTroubles } from '../../triage/troubles.js';
import { type Route, route } from '../route.js';
import { about, address, deadLetter, limit, whole } from '../schemas.js';
import { rosterMember } from './cluster.js';

const reading = { method: 'GET', action: 'read' } as const;
const number = v.number();
const kind = v.picklist(TROUBLE_KINDS);
const trouble = v.object({ actor: v.string(), kind, message: v.string(), foundAtMs: number });
const backlogs = v.array(
  v.object({
    worker: v.string(),
    waiting: number,
    running: number,
    retrying: number,
    failed: number,
    oldestAtMs: v.optional(number),
  }),
);

const shown = ({ actor, kind, message, foundAtMs }: ListedTrouble): object => ({
  actor,
  kind,
  message,
  foundAtMs,
});

/** The routes that tell an operator what to look at. */
export const triageRoutes: Route[] = [
  route({
    ...reading,
    operation: 'attention',
    path: '/v1/attention',
    summary: 'Counts of all that an operator may have to look at. Each stops at `most`.',
    input: v.strictObject({
      longMs: v.optional(about('How long counts as long in one state.', whole(0)), 86_400_000),
    }),
    output: v.object({
      hasActors: v.boolean(),
      most: number,
      deadLetters: v.array(v.object({ reason: v.string(), letters: number })),
      backlogs,
      troubles: v.array(v.object({ kind, actors: number })),
      paused: number,
      longInState: v.array(v.object({ type: v.string(), state: v.string(), actors: number })),
      gone: v.array(
        v.object({ ...rosterMember.entries, isBack: about('Whether one of its name is up.', v.boolean()) }),
      ),
    }),
    answer: ({ longMs }, { node }) => readAttention(node, longMs),
  }),
  route({
    ...reading,
    operation: 'outcome',
    path: '/v1/outcome',
    summary: 'What has become of a message that was sent to an actor.',
    input: v.strictObject({ actor: address, messageId: v.string() }),
    output: v.object({
      outcome: v.picklist(['journaled', 'dead-letter', 'queued', 'unknown']),
      position: v.optional(number),
      reason: v.optional(v.string()),
    }),
    async answer({ actor: given, messageId }, { node: { storage } }) {
      const [actor] = coveringNames(given);
      // In this order, since a letter commits with its entry.
      const [known] = await storage.known([{ actor, messageId }]);
      const [letter] = await storage.deadLetters(actor, messageId);
      const outcome = { entry: 'journaled', 'dead-letter': 'dead-letter', mail: 'queued', none: 'unknown' }[
        letter ? 'dead-letter' : (known?.as ?? 'none')
      ];
      return {
        outcome,
        position: known?.as === 'entry' ? known.position : undefined,
        reason: letter?.reason,
      };
    },
  }),
  route({
    ...reading,
    operation: 'newestDeadLetters',
    path: '/v1/newest-dead-letters',
    summary: 'The dead letters of all actors, or of one, newest first.',
    input: v.strictObject({
      actor: v.optional(address),
      reason: v.optional(v.string()),
      after: v.optional(about('The `next` of the page before.', v.string())),
      limit,
    }),
    output: v.object({
      letters: v.array(v.object({ actor: v.string(), ...deadLetter.entries })),
      next: v.optional(about('Set if there are more.', v.string())),
    }),
    async answer({ actor, ...query }, { node }) {
      const triage = await triageOf(node.storage);
      const { letters, next } = await triage.deadLetters({ ...query, actor });
      return {
        letters: letters.map(({ actor, letter: { message, ...rest } }) => {
          const data = message.payload === undefined ? undefined : decodeValue(message.payload);
          return {
            actor,
            messageId: message.messageId,
            sender: message.origin,
            event: { name: message.name, data },
            ...rest,
          };
        }),
        next,
      };
    },
  }),
  route({
    ...reading,
    operation: 'backlogs',
    path: '/v1/backlogs',
    summary: 'For each worker, how many jobs wait, run, are tried again and have failed.',
    input: v.strictObject({ atMost: v.optional(about('Where each count stops.', whole(1))) }),
    output: backlogs,
    answer: (options, { node }) => node.backlogs(options),
  }),
  route({
    ...reading,
    operation: 'troubles',
    path: '/v1/troubles',
    summary: 'The actors that a node has found diverged, damaged, without their code, or running away.',
    input: v.strictObject({
      kind,
      after: v.optional(about('The last actor of the page before.', v.string())),
      limit,
    }),
    output: v.array(trouble),
    answer: async (query, { node }) =>
      (await presentTroubles(await triageOf(node.storage), query)).map(shown),
  }),
  route({
    ...reading,
    operation: 'standing',
    path: '/v1/standing',
    summary:
      "The extent of an actor's journal, and its troubles. It needs no replay, so it answers for any actor.",
    input: v.strictObject({ actor: address }),
    output: v.object({
      first: number,
      head: number,
      generation: about('How often it was erased for reuse.', number),
      erased: v.boolean(),
      troubles: v.array(trouble),
    }),
    async answer({ actor: given }, { node }) {
      // This refuses whatever is not an actor, which would otherwise look like one with no entries.
      await node.journal(given, { limit: 0 });
      const [actor] = coveringNames(given);
      const triage = await node.storage.triage?.();
      const found = TROUBLE_KINDS.map(async (kind) =>
        triage ? presentTroubles(triage, { kind, actor, limit: 1 }) : [],
      );
      const [extent, troubles] = await Promise.all([node.storage.deletion.extent(actor), Promise.all(found)]);
      return { ...extent, troubles: troubles.flat().map(shown) };
    },
  }),
];
