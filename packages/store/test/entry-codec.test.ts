import { fnv1a } from '@vertep/primitives';
import { checkWrite, decodeEntry, encodeEntry, type Entry } from '@vertep/store';
import { expect, test } from 'vitest';

const entry: Entry = {
  position: 7,
  kind: 'migration',
  time: 1.5,
  version: 'urn:x:v',
  input: { messageId: '', name: '\0\ud800', payload: '', origin: 'urn:x:o', answers: 'q', platform: true },
  sends: [{ to: 'urn:x:b', name: 'n', sendId: '' }],
  timers: [{ id: 't', name: 'late', dueAtMs: 9 }],
  cancelled: ['c'],
  digest: 'AAAAAAAAAAA',
  detail: '{}',
};

test('an entry comes back whole, from text that any database can hold', () => {
  const body = encodeEntry(entry);
  expect(body).toMatch(/^[\n -~]*$/);
  expect(decodeEntry('urn:x:a', entry, body)).toStrictEqual(entry);
});

test('a change to any character or column is reported', () => {
  const body = encodeEntry(entry);
  for (let i = 0; i < body.length; i++) {
    const damaged = body.slice(0, i) + String.fromCharCode(body.charCodeAt(i) ^ 32) + body.slice(i + 1);
    expect(() => decodeEntry('urn:x:a', entry, damaged)).toThrow('Entry 7 of urn:x:a');
  }
  for (const column of [{ position: 8 }, { time: 1 }, { version: 'urn:x:w' }]) {
    expect(() => decodeEntry('urn:x:a', { ...entry, ...column }, body)).toThrow('checksum');
  }
});

test('the hash is FNV-1a', () => {
  expect(['', 'a', 'foobar'].map((text) => fnv1a(text))).toEqual([0x811c9dc5, 0xe40c292c, 0xbf9cf968]);
});

test('a write with a time that is not a number is invalid', () => {
  const write = { actor: 'urn:x:a', expected: 6, entries: [{ ...entry, time: NaN }] };
  expect(checkWrite(write, { fencing: true, stateInAppend: true })?.code).toBe('invalid-write');
});

test.each(['', 'a\nb', '\0', '\ud800', '"é😀\\'])('the detail %j comes back as it was', (detail) => {
  const body = encodeEntry({ ...entry, detail });
  expect(body.isWellFormed() && !body.includes('\0')).toBe(true);
  expect(decodeEntry('urn:x:a', entry, body).detail).toBe(detail);
});
