// How SQL finds an address, which has a row in `actors`, or in `tombstones` under its hash, or in neither.
import { hash } from 'node:crypto';

/** The same as `addressHash`, and quicker. */
export function hashOf(address: string): string {
  return hash('sha256', address).slice(0, 32);
}

/** An SQL expression for the generation of an address, given its row `a` of `actors`, if any. Null if it is erased. */
export function generationSql(hashSql: string): string {
  return `iif(a.id IS NOT NULL, a.generation, nullif(coalesce(
    (SELECT coalesce(generation, -1) FROM tombstones WHERE address_hash = unhex(${hashSql})), 0), -1))`;
}

/** An SQL expression for the number of an actor, or of the one that was erased at its address, or else 0. */
export function actorNumberSql(addressSql: string, hashSql: string): string {
  return `coalesce((SELECT id FROM actors WHERE address = ${addressSql}),
    (SELECT actor FROM tombstones WHERE address_hash = unhex(${hashSql})), 0)`;
}
