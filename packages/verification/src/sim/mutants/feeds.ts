import { type Mutant, wrap } from './mutant.js';

const common = { check: 'subscription', workloads: ['subscriptions'] };

/** Bugs in subscriptions. */
export const FEED_BUGS: readonly Mutant[] = [
  {
    ...common,
    name: 'a full page of a feed leaves out its last record',
    connection: ({ feeds }) =>
      wrap(feeds, 'read', (read) => async (query) => {
        const page = await read(query);
        return page.hasMore ? { ...page, records: page.records.slice(0, -1) } : page;
      }),
  },
  {
    ...common,
    name: 'a cursor is stored before its batch is handled',
    connection({ feeds }) {
      let readUpTo: string | undefined;
      wrap(feeds, 'read', (read) => async (query) => {
        const page = await read(query);
        readUpTo = page.cursor;
        return page;
      });
      wrap(
        feeds,
        'save',
        (save) => (name, revision, next) =>
          save(name, revision, { ...next, cursor: readUpTo ?? next.cursor }),
      );
    },
  },
  {
    ...common,
    name: "a reader that takes over starts from an actor's present states",
    store: (store) =>
      wrap(
        store.feeds,
        'statesAfter',
        (statesAfter) => async (places) =>
          statesAfter(
            await Promise.all(
              places.map(async ({ actor }) => ({ actor, position: await store.head(actor) })),
            ),
          ),
      ),
  },
  {
    ...common,
    name: 'a feed passes over erasures',
    workloads: ['subscriptions', 'deletions'],
    connection: ({ feeds }) =>
      wrap(feeds, 'read', (read) => async (query) => {
        const page = await read(query);
        return { ...page, records: page.records.filter(({ kind }) => kind === 'entry') };
      }),
  },
];
