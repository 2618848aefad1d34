import * as v from 'valibot';
import { shaped } from '../common/shaped.js';
import { Refusal } from '../common/refusal.js';

/** An envelope is a few levels deep, and has two objects for each recipient. */
const MOST_BRACKETS = 200;
const MOST_COMMAS = 1000;
const LONGEST_HEADER = 16 * 1024;

const envelope = v.object({
  protected: v.pipe(v.string(), v.maxLength(LONGEST_HEADER)),
  recipients: v.array(v.object({ header: v.object({ kid: v.string() }) })),
  ciphertext: v.string(),
});
const header = v.object({
  apv: v.optional(v.unknown()),
  apu: v.nullish(v.string()),
  skid: v.nullish(v.string()),
});

/** What an envelope says on its outside. Nothing of it is proved. */
export interface Header {
  senderKey: string | undefined;
  recipientKeys: string[];
}

/** Reads the outside of an envelope, with no cryptography. @throws Refusal */
export function headerOf(text: string): Header {
  if (occursMoreThan(text, /[[{]/g, MOST_BRACKETS) || occursMoreThan(text, /,/g, MOST_COMMAS))
    throw new Refusal('malformed', 'The envelope nests too deeply, or has too many parts.');
  const json = parse(text);
  if (typeof json === 'object' && json !== null && !('ciphertext' in json))
    throw new Refusal('unauthenticated', 'The message is not encrypted. Send it with authcrypt.');
  const { protected: encoded, recipients } = shaped('The envelope', envelope, json);
  const { apv, apu, skid } = shaped("The envelope's header", header, parse(decode(encoded)));
  if (apv === undefined)
    throw new Refusal(
      'unreadable',
      'The envelope has no `apv`, so it follows a draft from before DIDComm v2.0.',
    );
  return {
    senderKey: apu ? decode(apu) : (skid ?? undefined),
    recipientKeys: recipients.map((each) => each.header.kid),
  };
}

function occursMoreThan(text: string, pattern: RegExp, most: number): boolean {
  let count = 0;
  while (count <= most && pattern.test(text)) count++;
  return count > most;
}

function decode(base64: string): string {
  return Buffer.from(base64, 'base64url').toString();
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Refusal('malformed', 'The envelope is not JSON.', { cause });
  }
}
