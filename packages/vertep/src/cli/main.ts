#!/usr/bin/env node
import { closeModules } from './hosting/program-files.js';
import { createProgram } from './program.js';
import { EXIT, reportFailure } from './terminal/failure.js';

const program = createProgram();
const fail = (error: unknown): void => {
  process.exitCode = reportFailure(error, process.argv.includes('--json'));
};

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has had enough.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

process.stderr.on('error', (error: NodeJS.ErrnoException) => {
  // There is nowhere left to say so, and a node must not die of its log reader.
  if (error.code !== 'EPIPE') process.exitCode = EXIT.unavailable;
});

await program.parseAsync().catch(fail);
await closeModules(fail);

// A `--module` may have left sockets or timers open, which must not keep the process alive.
for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write('', done));
process.exit();
