// Opens a directory when told to, and prints the log.
import { once } from 'node:events';
import { TiramemsuBackend } from '../dist/index.js';

console.log('ready');
await once(process.stdin, 'data');
const backend = await TiramemsuBackend.open(process.argv[2], { lockTimeoutMs: 5000 });
await backend.close();
process.exit();
