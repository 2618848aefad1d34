import type { Fields } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { revive } from '../values/revive.js';
import { storedFields } from '../values/stored-form.js';
import type { Member } from './member.js';
import type { Tree } from './tree.js';

/**
 * The first values of the top-level fields that a context lacks, if it lacks any. A deploy can add a field, which the
 * machine's types then promise.
 */
export function lackedFields(tree: Tree, member: Member, context: Fields): Fields | undefined {
  const machine = member.source as Prepared;
  if (machine.fields?.every((name) => Object.hasOwn(context, name))) return undefined;
  const fresh = freshContext(tree, member);
  if (!fresh) return undefined;
  machine.fields ??= Object.keys(fresh);
  const lacked = Object.entries(fresh).filter(([name]) => !Object.hasOwn(context, name));
  if (lacked.length === 0) return undefined;
  return tree.storing(
    () => `the new fields of the context of \`${member.actor.id}\`, which a \`transform\` can give instead`,
    () => revive(storedFields(Object.fromEntries(lacked), undefined), tree) as Fields,
  );
}

/** The context that the member would start with now, unless that needs an input which was not kept, or a real spawn. */
export function freshContext(tree: Tree, { actor, source, input }: Member): Fields | undefined {
  const { context = {} } = (source as Prepared).logic.config;
  if (typeof context !== 'function') return context;
  try {
    return context({ input: revive(input, tree), self: actor, spawn: () => Symbol('a spawned actor') });
  } catch {
    return undefined;
  }
}
