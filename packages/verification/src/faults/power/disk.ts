import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Random } from '../../sim/world/random.js';
import type { Deed } from './trace.js';

/** A disk writes this much whole or not at all. */
const SECTOR_BYTES = 512;

/** A change that no flush covers yet, with its place in the trace. */
type Pending<Change> = Change & { index: number };
type Edit = Extract<Deed, { kind: 'write' | 'truncate' }>;

class Content {
  #bytes = Buffer.alloc(0);
  #length = 0;

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.#length);
  }

  copy(): Content {
    const copy = new Content();
    copy.write(0, this.bytes);
    return copy;
  }

  write(offset: number, bytes: Buffer): void {
    this.resize(Math.max(this.#length, offset + bytes.length));
    bytes.copy(this.#bytes, offset);
  }

  resize(length: number): void {
    if (length > this.#bytes.length)
      this.#bytes = Buffer.concat([this.bytes], Math.max(length, 2 * this.#length));
    this.#bytes.fill(0, Math.min(length, this.#length), this.#length);
    this.#length = length;
  }
}

class File {
  readonly flushed = new Content();
  pending: Pending<Edit>[] = [];
}

class Directory {
  /** What the running process sees. */
  readonly names = new Map<string, File | Directory>();
  readonly flushed = new Map<string, File | Directory | undefined>();
  pending: Pending<{ name: string; target: File | Directory | undefined }>[] = [];
}

/**
 * A disk that promises no more than POSIX does. Content is safe once its file is flushed, and a name once its directory
 * is. When the power goes, any other change may be kept or dropped, and writes may be reordered or torn.
 */
export class Disk {
  readonly #root = new Directory();

  /** @param index The deed's place in its trace. */
  apply(deed: Deed, index: number): void {
    if (deed.kind === 'print') return;
    const target = this.#find(deed.path);
    if (deed.kind === 'flush') return flush(target!, deed.covers);
    if (deed.kind === 'write' || deed.kind === 'truncate')
      return void (target as File).pending.push({ ...deed, index });
    if (deed.kind === 'mkdir') this.#name(deed.path, new Directory(), index);
    else if (deed.kind === 'link') this.#name(deed.path, this.#find(deed.existing), index);
    else if (deed.kind === 'unlink') this.#name(deed.path, undefined, index);
    else if (!target) this.#name(deed.path, new File(), index);
  }

  /** Writes into an empty directory one of the things that a power cut could leave now. */
  cutPower(into: string, random: Random): void {
    writeDirectory(this.#root, into, random, random.pick([0, 0.5, 0.9, 0.99]));
  }

  #find(path: string): File | Directory | undefined {
    if (path === '' || path === '.') return this.#root;
    return (this.#find(dirname(path)) as Directory).names.get(basename(path));
  }

  #name(path: string, target: File | Directory | undefined, index: number): void {
    const [parent, name] = [this.#find(dirname(path)) as Directory, basename(path)];
    if (target) parent.names.set(name, target);
    else parent.names.delete(name);
    parent.pending.push({ name, target, index });
  }
}

function flush(target: File | Directory, covers: number): void {
  const firstLater = target.pending.findIndex(({ index }) => index >= covers);
  const count = firstLater < 0 ? target.pending.length : firstLater;
  if (target instanceof File)
    for (const edit of target.pending.splice(0, count)) edited(target.flushed, edit);
  else for (const change of target.pending.splice(0, count)) target.flushed.set(change.name, change.target);
}

function edited(content: Content, edit: Edit): void {
  if (edit.kind === 'write') content.write(edit.offset, edit.bytes);
  else content.resize(edit.length);
}

/** @param keeps The chance that a pending change reaches the disk. */
function writeDirectory(directory: Directory, path: string, random: Random, keeps: number): void {
  const names = new Map(directory.flushed);
  for (const { name, target } of directory.pending) if (random.chance(keeps)) names.set(name, target);
  mkdirSync(path, { recursive: true });
  for (const [name, target] of names) {
    if (target instanceof Directory) writeDirectory(target, join(path, name), random, keeps);
    else if (target) writeFileSync(join(path, name), survivingBytes(target, random, keeps));
  }
}

function survivingBytes({ flushed, pending }: File, random: Random, keeps: number): Buffer {
  const content = flushed.copy();
  const isReordered = random.chance(0.5);
  const kept = pending
    .filter(() => random.chance(keeps))
    .map((edit) => ({ edit, rank: isReordered ? random.next() : edit.index }))
    .sort((a, b) => a.rank - b.rank);
  for (const { edit } of kept) {
    if (edit.kind === 'truncate' || random.chance(keeps)) edited(content, edit);
    else tear(content, edit.offset, edit.bytes, random);
  }
  return content.bytes;
}

function tear(content: Content, offset: number, bytes: Buffer, random: Random): void {
  for (let from = 0; from < bytes.length;) {
    const to = from + SECTOR_BYTES - ((offset + from) % SECTOR_BYTES);
    if (random.chance(0.5)) content.write(offset + from, bytes.subarray(from, to));
    from = to;
  }
}
