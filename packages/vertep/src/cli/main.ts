#!/usr/bin/env node
import { createProgram } from './program.js';
import { reportFailure } from './terminal/failure.js';

const program = createProgram();
const fail = (error: unknown): void => {
  process.exitCode = reportFailure(error, process.argv.includes('--json'));
};

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had enough.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

await program.parseAsync().catch(fail);

// A `--module` may have left sockets or timers open, which must not keep the process alive.
for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write('', done));
process.exit();
