import { Address, TiramemsuBackend, createNode, readScxml } from '../../vertep/dist/index.js';

const TYPE = 'https://example.org/charts/counter';
const [directory, name] = process.argv.slice(2);

const node = createNode({ storage: await TiramemsuBackend.open(directory) });
const { chart } = readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="on"><transition event="add"><assign location="count" expr="count + 1"/></transition></state>
</scxml>`);
await node.registerType(TYPE, chart);
await node.start();

let next = 0;
await Promise.all(
  Array.from({ length: 32 }, async () => {
    for (;;) {
      const number = next++;
      const id = `${name}${number}`;
      await node.send(Address.virtualActor(TYPE, `${number % 10}`), 'add', { id });
      console.log(id);
    }
  }),
);
