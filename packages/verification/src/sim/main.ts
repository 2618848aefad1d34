import { runCommand } from './command.js';
import { simulate } from './simulate.js';

await runCommand('sim', import.meta.url, simulate);
