import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { VertepError, messageOf } from '@vertep/core';
import { openBank, transferOf } from './bank.js';

// The process that the fault runs abuse. It prints a line for each answer, and runs until it is killed.

const CALLERS = 32;

const [{ directory, first }] = (await once(process, 'message')) as [{ directory: string; first: number }];
process.on('disconnect', () => process.exit(1));
const node = await openBank(directory);
let next = first;

async function call(): Promise<never> {
  for (let serial = next++; ;) {
    const { to, event, id } = transferOf(serial);
    try {
      await node.send(to, event, { id });
      writeSync(1, `acknowledged ${serial}\n`);
      serial = next++;
    } catch (error) {
      writeSync(1, `refused ${error instanceof VertepError ? error.code : 'uncoded'}: ${messageOf(error)}\n`);
      await sleep(50);
    }
  }
}

await Promise.all(Array.from({ length: CALLERS }, call));
