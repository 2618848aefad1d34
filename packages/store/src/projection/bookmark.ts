import type { StoredSubscription } from '../feeds/feed-store.js';
import { UnsupportedError } from '../journal/errors.js';
import type { Route } from './copy.js';
import { projectedRevisions, revisionMark } from './marks.js';

/**
 * A projection's place in its source's feed. The source keeps it as a subscription, which makes retention and the
 * records of erasures wait. The target keeps that subscription's revision, so the two are known to belong together:
 * they do not if either is new or restored, or if the subscription was dropped or used for another target.
 */
export class Bookmark {
  readonly #route: Route;
  readonly #name: string;
  /** Undefined if the source is read-only, or another projector has moved the subscription in this run. */
  #stored: StoredSubscription | undefined;
  #revisions = new Set<string>();
  #isReadOnly: boolean | undefined;
  cursor = '';

  constructor(route: Route, name: string) {
    this.#route = route;
    this.#name = name;
  }

  /**
   * Finds the place for a run. If it gives false, the feed may lack erasures that the target has not heard of, so the
   * caller must compare the target's actors with the source and then call `moveTo(cursor)`.
   */
  async open(): Promise<boolean> {
    const { source, target } = this.#route;
    const [known] = this.#isReadOnly === false ? await source.feeds.list(this.#name) : [];
    this.#stored = known ?? (await this.#subscribe());
    if (!this.#stored) return false;
    this.#revisions = await projectedRevisions(target);
    const isTrusted = this.#revisions.has(this.#stored.revision);
    this.cursor = isTrusted ? this.#stored.cursor : '';
    if (isTrusted) await this.#forgetAllBut(this.#stored.revision);
    return isTrusted;
  }

  /** The target learns the next revision first, so it knows the stored one wherever this is interrupted. */
  async moveTo(cursor: string): Promise<void> {
    const { source, target } = this.#route;
    this.cursor = cursor;
    if (!this.#stored) return;
    const next = { cursor, revision: crypto.getRandomValues(new Uint32Array(3)).join('.'), note: '' };
    await target.insertQuads([revisionMark(next.revision)]);
    this.#revisions.add(next.revision);
    const isSaved = await source.feeds.save(this.#name, this.#stored.revision, next);
    this.#stored = isSaved ? { ...this.#stored, ...next } : undefined;
    await this.#forgetAllBut(next.revision);
  }

  async #subscribe(): Promise<StoredSubscription | undefined> {
    try {
      const stored = await this.#route.source.feeds.create(this.#name, undefined, 'start');
      this.#isReadOnly = false;
      return stored;
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      this.#isReadOnly = true;
      return undefined;
    }
  }

  async #forgetAllBut(revision: string): Promise<void> {
    const others = [...this.#revisions].filter((other) => other !== revision);
    if (others.length > 0) await this.#route.target.removeQuads(others.map(revisionMark));
    this.#revisions = new Set([revision]);
  }
}
