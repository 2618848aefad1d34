import { toJson } from '@vertep/core';
import * as v from 'valibot';
import { storedMailOf } from './mailbox.js';
import { type Route, route } from '../route.js';
import {
  about,
  address,
  deadLetter,
  entry,
  explanation,
  invocation,
  limit,
  state,
  timer,
  unsent,
  waitingMessage,
  whole,
} from '../schemas.js';

const reading = { method: 'GET', action: 'read' } as const;
const position = v.optional(about('A position in the journal.', whole(0)));

/** The routes that read one actor. */
export const actorRoutes: Route[] = [
  route({
    ...reading,
    operation: 'state',
    path: '/v1/state',
    summary: 'The committed state of an actor, now or after an entry.',
    input: v.strictObject({ actor: address, at: position }),
    output: state,
    answer: ({ actor, at }, { node }) => (at === undefined ? node.state(actor) : node.stateAt(actor, at)),
  }),
  route({
    ...reading,
    operation: 'journal',
    path: '/v1/journal',
    summary: "A page of an actor's entries.",
    input: v.strictObject({ actor: address, from: v.optional(whole(0), 1), limit }),
    output: v.array(entry),
    answer: ({ actor, from, limit }, { node }) => node.journal(actor, { from, limit }),
  }),
  route({
    ...reading,
    operation: 'explain',
    path: '/v1/explain',
    summary: 'The state before and after an entry, and the transitions that it took.',
    input: v.strictObject({ actor: address, position: whole(1) }),
    output: explanation,
    answer: ({ actor, position }, { node }) => node.explain(actor, position),
  }),
  route({
    ...reading,
    operation: 'invocations',
    path: '/v1/invocations',
    summary: 'What an actor has invoked, at any depth, now or after an entry. Parents come first.',
    input: v.strictObject({
      actor: address,
      at: position,
      offset: v.optional(whole(0), 0),
      // The pages are short, since each item may hold a whole chart.
      limit: v.optional(whole(1, 100), 20),
    }),
    output: v.array(invocation),
    async answer({ actor, at, offset, limit }, { node }) {
      const page = (await node.invocations(actor, { at })).slice(offset, offset + limit);
      // A chart is JSON already, and may nest deeper than `toJson` shows.
      return Response.json(page.map((child) => ({ ...child, state: child.state && toJson(child.state) })));
    },
  }),
  route({
    ...reading,
    operation: 'timers',
    path: '/v1/timers',
    summary: 'The armed timers of one actor, or of all, in due order.',
    input: v.strictObject({ actor: v.optional(address), limit }),
    output: v.array(timer),
    answer: async ({ actor, limit }, { node }) =>
      actor === undefined ? node.pendingTimers({ limit }) : (await node.timers(actor)).slice(0, limit),
  }),
  route({
    ...reading,
    operation: 'unsent',
    path: '/v1/unsent',
    summary: 'What an actor has sent that is not yet marked as delivered.',
    input: v.strictObject({ actor: address, offset: v.optional(whole(0), 0), limit }),
    output: v.array(unsent),
    answer: async ({ actor, offset, limit }, { node }) =>
      (await node.unsent(actor)).slice(offset, offset + limit),
  }),
  route({
    ...reading,
    operation: 'mailbox',
    path: '/v1/mailbox',
    summary: 'The stored messages that wait for an actor, deferred ones included, oldest first.',
    input: v.strictObject({ actor: address, offset: v.optional(whole(0), 0), limit }),
    output: v.array(waitingMessage),
    answer: ({ actor, offset, limit }, { node }) => storedMailOf(node, actor, offset, limit),
  }),
  route({
    ...reading,
    operation: 'deadLetters',
    path: '/v1/dead-letters',
    summary: "An actor's dead letters, oldest first.",
    input: v.strictObject({ actor: address, offset: v.optional(whole(0), 0), limit }),
    output: v.array(deadLetter),
    answer: async ({ actor, offset, limit }, { node }) =>
      (await node.deadLetters(actor)).slice(offset, offset + limit),
  }),
];
