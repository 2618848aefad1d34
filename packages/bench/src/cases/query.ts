import { join } from 'node:path';
import { type Node, namedNode } from 'vertep';
import { alternate, checkCount, fill, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { COUNTER } from '../subjects/charts.js';
import { ADD, addressOf, startNode, stopNode } from '../subjects/vertep.js';

const STATES_OF_ACTOR = `PREFIX vt: <https://w3id.org/vertep/vt#>
  SELECT ?id { GRAPH ?actor { ?actor vt:inState ?state } ?state vt:id ?id }`;

async function nodeWith(actors: number, setting: Setting): Promise<Node> {
  const node = await startNode(join(setting.directory, String(actors)), COUNTER);
  await fill(actors, (key) => node.send(addressOf(key), ADD));
  return node;
}

/** Each query names another actor. */
function queryMs(node: Node, actors: number): Promise<number> {
  let key = 0;
  return medianLatencyMs(async () => {
    const parameters = { actor: namedNode(addressOf(key++ % actors)) };
    const { rows } = await node.storage.query(STATES_OF_ACTOR, { parameters });
    checkCount('The number of active states', rows.length, 1);
  });
}

/** A query that names one actor must not depend on how many others there are. */
export async function run(setting: Setting): Promise<Row[]> {
  const actors = sized(10_000, setting);
  const few = await nodeWith(actors, setting);
  const many = await nodeWith(10 * actors, setting);
  const times = await alternate({ many: () => queryMs(many, 10 * actors), few: () => queryMs(few, actors) });
  for (const node of [few, many]) await stopNode(node);
  return [
    {
      name: `SPARQL on one of ${counted(10 * actors)} actors`,
      unit: 'ms',
      samples: times.many,
      against: { label: `one of ${counted(actors)}`, samples: times.few },
      target: { atMost: 2 },
    },
  ];
}
