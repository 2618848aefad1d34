// Wrote the store beside it, with release 0.1.0, which kept BigInts and long strings out of an actor's current state.
//   node write.js <the release's packages/vertep/dist/index.js> <directory, or a PostgreSQL URL to dump afterwards>
import { pathToFileURL } from 'node:url';

const [release, place] = process.argv.slice(2);
const { PostgresBackend, TiramemsuBackend, createNode, readScxml } = await import(pathToFileURL(release).href);

const CHART = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="v" expr="null"/></datamodel>
  <state id="s"><transition event="set"><assign location="v" expr="_event.data"/></transition></state>
</scxml>`;

const storage = await (place.startsWith('postgres') ? PostgresBackend : TiramemsuBackend).open(place);
const node = createNode({ storage });
await node.registerType('urn:example:value', readScxml(CHART).chart);
await node.start();
for (const [key, data] of Object.entries({ a: 5n, b: 7, c: 'x'.repeat(300), d: 2n ** 70n, e: null }))
  await node.send(`urn:example:value/${key}`, { name: 'set', data });
await node.close();
await storage.close();
