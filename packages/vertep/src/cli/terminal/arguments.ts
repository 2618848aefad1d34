import { VertepError, describeInexactNumber, messageOf, parseDuration } from '@vertep/core';
import { Address } from '@vertep/runtime';
import { type Command, InvalidArgumentError } from 'commander';

/** The flag that every subcommand has. */
export interface OutputFlags {
  json?: boolean;
}

/** The arguments of a command do not go together. */
export class UsageError extends VertepError {
  constructor(message: string) {
    super('usage', message);
  }
}

/** Adds a subcommand that has `--json`, and examples in its help. */
export function subcommand(program: Command, usage: string, summary: string, examples: string[]): Command {
  return program
    .command(usage)
    .description(summary)
    .option('--json', 'print JSON, for programs')
    .addHelpText('after', `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`);
}

/** A type or an address. One with no scheme is short for one under `urn:chart:`. */
export function iri(text: string): string {
  return /^[a-z][a-z0-9+.-]*:/i.test(text) ? text : `urn:chart:${text}`;
}

/** An address, as `iri` takes it. A shell user has no `Address.virtualActor`, so a raw key gets its spelling back. */
export function actorAddress(text: string): string {
  const slash = text.lastIndexOf('/');
  const key = text.slice(slash + 1);
  if (slash < 1 || key === '')
    throw new UsageError(`${text} is not an address. Give TYPE/KEY, such as order/42.`);
  // The id of an invoked chart may end in the position of the entry that invoked it.
  if (/^(?:[\w.!~*'()-]|%[\dA-F]{2})+(?:#\d+)?$/.test(key)) return iri(text);
  throw new UsageError(`A key is percent-encoded. Write ${Address.virtualActor(text.slice(0, slash), key)}`);
}

/** Digits only, so that `1e3`, `-1` and `3x` are refused rather than guessed at. */
export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 0 or more.');
}

/** A duration as charts write them, in milliseconds. */
export function durationMs(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError('Give a duration such as 500ms, 10s, 5min, 2h or 1d.');
}

/** An ISO 8601 time, or a duration that counts back from now, in milliseconds since the epoch. */
export function timeMs(text: string): number {
  const agoMs = /[a-z]$/.test(text) ? parseDuration(text) : undefined;
  if (agoMs !== undefined) return Date.now() - agoMs;
  if (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text))) return Date.parse(text);
  throw new InvalidArgumentError('Give a time such as 2026-03-01T12:00:00Z, or how long ago, such as 2h.');
}

/** Any JSON value. It is boxed, since commander takes `null` and `false` for no value. */
export function json(text: string): { value: unknown } {
  const refuse = (message: string): Error => new InvalidArgumentError(message);
  return { value: exactJson(text, 'Give JSON, in quotes for the shell', refuse) };
}

/** Parses JSON, and refuses a number that parsing would change. `advice` is for text that is not JSON. */
export function exactJson(text: string, advice: string, refuse: (message: string) => Error): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw refuse(`${advice} (${messageOf(error)}).`);
  }
  const problem = describeInexactNumber(text, 'the JSON');
  if (problem !== undefined) throw refuse(problem);
  return value;
}

/** `HOST:PORT`, or a port on loopback. */
export function hostAndPort(text: string): { host: string; port: number } {
  const [, host = '127.0.0.1', port] = /^(?:(\[[^\]]+\]|[^:\s]+):)?(\d{1,5})$/.exec(text) ?? [];
  if (port !== undefined && Number(port) < 65_536) return { host, port: Number(port) };
  throw new InvalidArgumentError('Give HOST:PORT, such as 127.0.0.1:8080.');
}

/** `LEFT=RIGHT`, split at the last `=`, since an IRI on the left may hold one. */
export function pair(text: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at > 0 && at < text.length - 1) return [text.slice(0, at), text.slice(at + 1)];
  throw new InvalidArgumentError('Give two parts, joined by =.');
}

/** Makes a flag repeatable. */
export function each<Item>(parse: (text: string) => Item): (text: string, before?: Item[]) => Item[] {
  return (text, before = []) => [...before, parse(text)];
}
