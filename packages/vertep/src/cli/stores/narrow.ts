import type { ActorQuery, ActorSummary, Storage, StoredVersion } from '@vertep/store';

const PAGE = 500;

function overriding(storage: Storage, overrides: Partial<Storage>): Storage {
  return new Proxy(storage, {
    get(target, name): unknown {
      const member: unknown = Reflect.get(Object.hasOwn(overrides, name) ? overrides : target, name);
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}

/** A store whose new chart versions stay in memory, so that a dry run can register charts. */
export function withUnsavedVersions(storage: Storage): Storage {
  const unsaved: StoredVersion[] = [];
  return overriding(storage, {
    putVersion: async (version) => void unsaved.push(version),
    versions: async () => [...(await storage.versions()), ...unsaved],
  });
}

/** A store that lists only the actors of one type, or only one actor. */
export function listingOnly(storage: Storage, { type, actor }: { type?: string; actor?: string }): Storage {
  return overriding(storage, {
    async actors(query) {
      if (actor === undefined) return storage.actors({ ...query, type: type ?? query.type });
      const slash = actor.lastIndexOf('/');
      const narrowed = {
        ...query,
        type: actor.slice(0, slash),
        keyContains: decodeURIComponent(actor.slice(slash + 1)),
      };
      for await (const page of actorPages(storage, narrowed)) {
        const found = page.find(({ address }) => address === actor);
        if (found) return [found];
      }
      return [];
    },
  });
}

/** The actors that match, a page at a time. */
async function* actorPages(
  storage: Storage,
  query: Omit<ActorQuery, 'limit'> = {},
): AsyncGenerator<ActorSummary[]> {
  for (let { after } = query; ;) {
    const page = await storage.actors({ ...query, after, limit: PAGE });
    yield page;
    if (page.length < PAGE) return;
    after = page.at(-1)!.address;
  }
}

/** The addresses of the actors that have dead letters. */
export async function* letterHolders(storage: {
  actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]>;
}): AsyncGenerator<string> {
  for (let after: string | undefined; ;) {
    const page = await storage.actorsWithDeadLetters(after, PAGE);
    yield* page;
    if (page.length < PAGE) return;
    after = page.at(-1);
  }
}
