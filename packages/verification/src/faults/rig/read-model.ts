import { Address, type Node, readScxml } from 'vertep';

const METER = 'https://example.org/charts/meter';

/** The name of the subscription that keeps the table. */
const READ_MODEL = 'meters';

/** `applied` is not idempotent, so it is right only if each change is applied exactly once. */
export const READ_MODEL_TABLE = `CREATE TABLE meters (
  address text PRIMARY KEY, position integer NOT NULL, total integer NOT NULL, state text NOT NULL, applied integer NOT NULL
)`;

const APPLY = `
  INSERT INTO meters AS m
  SELECT address, max(position), (array_agg(total ORDER BY position DESC))[1], (array_agg(state ORDER BY position DESC))[1], count(*)
  FROM jsonb_to_recordset($1) AS c (address text, position integer, total integer, state text) GROUP BY address
  ON CONFLICT (address) DO UPDATE
  SET position = excluded.position, total = excluded.total, state = excluded.state, applied = m.applied + excluded.applied`;

const CHART = `
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="total" expr="0"/></datamodel>
  <state id="meter">
    <transition event="add"><assign location="total" expr="total + _event.data"/></transition>
    <state id="low"><transition cond="total % 10 >= 5" target="high"/></state>
    <state id="high"><transition cond="5 > total % 10" target="low"/></state>
  </state>
</scxml>`;

/** The actor of a key. */
export const meterAt = (key: number): string => Address.virtualActor(METER, `${key}`);

/** What is added to a key's meter in a round. It is never 0, so every change has `total`. */
export const amountOf = (key: number, round: number): number => 1 + ((key + round) % 7);

/** Has a node run meters, and stand ready to keep their table. */
export async function keepReadModel(node: Node): Promise<void> {
  await node.registerType(METER, readScxml(CHART).chart);
  await node.subscribe(READ_MODEL, { type: METER, batchSize: 500 }, async (changes, { client }) => {
    const rows = changes.map(({ address, position, variables, configuration }) => ({
      address,
      position,
      total: variables.total,
      state: configuration.join(),
    }));
    await client.query(APPLY, [JSON.stringify(rows)]);
    // This widens the moment between the write and its commit, for a kill to hit.
    await client.query('SELECT pg_sleep(0.05)');
  });
}

/** Sends one round to some keys. It may be repeated, since each message has its id. */
export async function addToMeters(node: Node, keys: readonly number[], round: number): Promise<void> {
  await Promise.all(
    keys.map((key) =>
      node.send(meterAt(key), { name: 'add', data: amountOf(key, round) }, { id: `${round}` }),
    ),
  );
}
