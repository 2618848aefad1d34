// npm run pack [-- DIR]: writes one tarball per public package.
import { join, resolve } from 'node:path';
import { packAll } from './tarballs.js';
import { ROOT } from './workspace.js';

const [given] = process.argv.slice(2);
// npm runs scripts in the root, and says in INIT_CWD where the user was.
const destination = given ? resolve(process.env.INIT_CWD ?? '.', given) : join(ROOT, 'tarballs');
for (const path of packAll(destination).values()) console.log(path);
