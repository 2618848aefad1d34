/** An SQL expression for the type in an erasure's record: its address, up to the last slash. */
const ERASED_TYPE = `(SELECT rtrim(address, replace(address, '/', '')) FROM (SELECT erasures.detail ->> 'address' AS address))`;

/** A condition on a row of `erasures`: whether it is of the type that an SQL expression gives. Null means any type. */
export function isErasureOf(type: string): string {
  return `(${type} IS NULL OR ${type} || '/' = ${ERASED_TYPE})`;
}

/** Deletes the records of finished erasures that no subscription has yet to read. Their addresses go with them. */
export const PURGE_ERASURES: string = `
  DELETE FROM erasures WHERE actor IS NULL AND NOT EXISTS (
    SELECT 1 FROM subscriptions AS s WHERE s.last_erasure < erasures.id AND ${isErasureOf('s.type')})`;
