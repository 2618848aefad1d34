import { writeSync } from 'node:fs';
import { Address, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { COUNTER } from './charts.js';

const TYPE = 'https://example.org/charts/counter';

const storage = await TiramemsuBackend.open(process.argv[2]!);
const node = createNode({ storage });
await node.registerType(TYPE, readScxml(COUNTER).chart);
await node.start();
const receipt = await node.send(Address.virtualActor(TYPE, '1'), { name: 'add', data: { by: 1 } });
writeSync(1, receipt.outcome);
await node.close();
await storage.close();
