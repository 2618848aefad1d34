import { link, open, realpath, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { VertepError } from '@vertep/core';
import * as v from 'valibot';

const bytes = v.pipe(v.string(), v.regex(/^[\w-]{43}$/));
const key = v.object({
  id: v.string(),
  jwk: v.object({ kty: v.literal('OKP'), crv: v.picklist(['X25519', 'Ed25519']), x: bytes, d: bytes }),
});
const identity = v.object({
  format: v.literal(1),
  did: v.string(),
  endpoint: v.string(),
  /** Seals what we hand to peers and get back. It outlasts rotations, as a request may. */
  secret: bytes,
  /** The keys that messages are encrypted to, newest first. */
  keys: v.pipe(v.array(key), v.minLength(1)),
  /** Signs the next rotation. A `did:web` needs none, since its DID stays. */
  signingKey: v.optional(key),
  /** For each change of DID, oldest first, the JWT in which the old DID names the new one. */
  rotations: v.array(v.string()),
});

export type PrivateKey = v.InferOutput<typeof key>;

/** What an identity file holds. No error may quote it. */
export type StoredIdentity = v.InferOutput<typeof identity>;

export async function readIdentityFile(file: string): Promise<StoredIdentity> {
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    throw new VertepError(
      'no-identity',
      `There is no identity at ${file}. \`vertep identity create\` makes one.`,
    );
  });
  try {
    const stats = await handle.stat();
    if (stats.isFile() && process.platform !== 'win32' && stats.mode & 0o077)
      throw new VertepError(
        'exposed-identity',
        `Others can use the keys in ${file}. Run \`chmod 600\` on it.`,
      );
    const parsed = v.safeParse(identity, stats.isFile() && parseQuietly(await handle.readFile()));
    if (parsed.success) return parsed.output;
    throw new VertepError('invalid-identity', `${file} is not an identity from \`vertep identity create\`.`);
  } finally {
    await handle.close();
  }
}

/** The message of a syntax error quotes the text around it. */
function parseQuietly(content: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(content));
  } catch {
    return undefined;
  }
}

/** Writes a new file, and never over one that exists. */
export async function createIdentityFile(file: string, content: StoredIdentity): Promise<void> {
  await writeThroughDraft(file, () => Promise.resolve(content), link).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
      throw new VertepError(
        'identity-exists',
        `${file} exists. \`vertep identity rotate\` gives it a new key.`,
      );
    },
  );
}

/** Replaces the content of a file, whole or not at all. */
export async function changeIdentityFile(
  file: string,
  change: (before: StoredIdentity) => Promise<StoredIdentity>,
): Promise<StoredIdentity> {
  await readIdentityFile(file);
  return writeThroughDraft(await realpath(file), async () => change(await readIdentityFile(file)), rename);
}

/** The draft is also a lock: of two changes at once, one would lose the other's key. */
async function writeThroughDraft(
  file: string,
  make: () => Promise<StoredIdentity>,
  publish: (draft: string, file: string) => Promise<void>,
): Promise<StoredIdentity> {
  const draft = `${file}.new`;
  const handle = await open(draft, 'wx', 0o600).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
    throw new VertepError(
      'identity-busy',
      `${file} is being written. If no command is running, remove ${draft}.`,
    );
  });
  let isDraftOurs = true;
  try {
    const content = await make();
    await handle.writeFile(`${JSON.stringify(content, undefined, 2)}\n`);
    await handle.sync();
    await publish(draft, file);
    // After a rename, a draft of that name belongs to the next change.
    isDraftOurs = publish !== rename;
    await syncFolder(dirname(file));
    return content;
  } finally {
    await handle.close();
    if (isDraftOurs) await rm(draft, { force: true });
  }
}

async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
