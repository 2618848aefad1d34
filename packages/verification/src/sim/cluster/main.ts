import { runCommand } from '../command.js';
import { simulateCluster } from './simulate.js';

await runCommand('sim:cluster', import.meta.url, simulateCluster);
