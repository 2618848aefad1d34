import { inspect } from 'node:util';
import type { Request, Response } from './child.js';

const loaded = import(process.argv[2]!) as Promise<Record<string, (...args: unknown[]) => unknown>>;

async function answer({ name, args }: Request): Promise<Response> {
  try {
    return { result: await (await loaded)[name]!(...args) };
  } catch (error) {
    return { error: inspect(error) };
  }
}

process.on('message', (request: Request) => void answer(request).then((response) => process.send!(response)));
process.on('disconnect', () => process.exit());
