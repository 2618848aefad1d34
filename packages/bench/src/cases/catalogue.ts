/** A case. Its module, of the same name in this folder, exports `run(setting)`. */
export interface Case {
  name: string;
  about: string;
  needs: ('peers' | 'postgres' | 'release')[];
}

/** Every case, in the order of the table. */
export const CASES: readonly Case[] = [
  { name: 'counter', about: 'Durable counter, beside XState with better-sqlite3', needs: ['peers'] },
  {
    name: 'dbos',
    about: 'Durable counter on both stores, and one caller, beside DBOS',
    needs: ['peers', 'postgres'],
  },
  {
    name: 'order',
    about: 'An order of five steps on both stores, beside DBOS',
    needs: ['peers', 'postgres'],
  },
  { name: 'release', about: 'Durable counter, beside another checkout of Vertep', needs: ['release'] },
  { name: 'upgrade', about: 'Upgrade of a store that an earlier release wrote', needs: ['release'] },
  { name: 'feed', about: 'Durable counter with a subscription, beside none', needs: ['postgres'] },
  { name: 'random-ids', about: 'Caller-chosen ids on a large store', needs: [] },
  { name: 'tail', about: 'Latency at half the peak rate, for a minute', needs: [] },
  { name: 'primary', about: 'What a turn costs the PostgreSQL server', needs: ['postgres'] },
  { name: 'http', about: 'Sends over HTTP, one at a time and in batches', needs: [] },
  { name: 'cluster', about: 'Three nodes, beside one', needs: ['postgres'] },
  { name: 'steps', about: 'The interpreter alone, beside XState', needs: ['peers'] },
  { name: 'messages', about: 'Messages between actors', needs: [] },
  { name: 'relay', about: 'One receiver through a relay, beside directly', needs: [] },
  { name: 'didcomm', about: 'Events over DIDComm, beside the envelope library alone', needs: [] },
  { name: 'neighbours', about: 'Latency of healthy actors beside heavy loads', needs: [] },
  { name: 'disk', about: 'Bytes on disk for an entry', needs: [] },
  {
    name: 'retain-done',
    about: 'Bytes that a finished order leaves, with `retain.done`',
    needs: ['postgres'],
  },
  {
    name: 'retain-entries',
    about: "An actor's disk after a million ticks, with `retain.entries`",
    needs: [],
  },
  { name: 'heap', about: 'Heap for an active actor, beside XState', needs: ['peers'] },
  { name: 'activation', about: 'Activation with a long journal', needs: [] },
  { name: 'query', about: 'SPARQL on one actor, among ten times as many', needs: [] },
  {
    name: 'find',
    about: 'The top 50 by a variable among a million actors, and with --release beside SPARQL',
    needs: [],
  },
  { name: 'sparql', about: "The manual's SPARQL samples on 100,000 actors", needs: ['postgres'] },
  { name: 'inspector', about: "The inspector's views with a million actors and a long journal", needs: [] },
  { name: 'inspector-postgres', about: 'The same on PostgreSQL', needs: ['postgres'] },
  { name: 'timers', about: 'Start-up and memory with a million timers', needs: [] },
  { name: 'waiting-jobs', about: 'Heap, idle CPU and timers with a million jobs waiting', needs: [] },
  { name: 'terminate', about: 'How soon a runaway stops', needs: [] },
  { name: 'first-send', about: 'From process start to the first acknowledged send', needs: [] },
  { name: 'conversation', about: 'A turn of an actor with large data', needs: [] },
  {
    name: 'xstate',
    about: 'An XState machine on Vertep, beside XState with better-sqlite3',
    needs: ['peers'],
  },
  { name: 'typed', about: 'Typed charts: a counter, a large conversation and the type check', needs: [] },
  { name: 'reminders', about: 'Activation and memory after a million ticks', needs: [] },
];
