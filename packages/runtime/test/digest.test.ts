import { expect, test } from 'vitest';
import { Murmur3 } from '../src/actor/state/murmur3.js';
import { at, world } from './world.js';

function murmur(bytes, seed) {
  const hash = new Murmur3();
  const whole = bytes.length - (bytes.length % 4);
  hash.begin(seed);
  for (let i = 0; i < whole; i += 4) hash.word(bytes.readInt32LE(i));
  hash.end(whole < bytes.length ? bytes.readUIntLE(whole, bytes.length - whole) : 0, bytes.length - whole);
  const result = Buffer.alloc(16);
  [hash.h1, hash.h2, hash.h3, hash.h4].forEach((word, index) => result.writeInt32LE(word, 4 * index));
  return result;
}

test("the hash gives SMHasher's verification value for MurmurHash3 x86_128", () => {
  const key = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const hashes = Array.from(key, (length) => murmur(key.subarray(0, length), 256 - length));
  expect(murmur(Buffer.concat(hashes), 0).readUInt32LE(0)).toBe(0xb3ece62a);
});

async function digestsOf(script, values) {
  const w = await world({
    sum: `<datamodel><data id="total" expr="0"/><data id="loan" expr="({ parts: [{ owed: 0 }], byName: new Map() })"/></datamodel>
      <state id="on"><transition event="set"><script>${script}</script></transition></state>`,
  });
  await w.node.spawn(at('sum'));
  await Promise.all(values.map((data) => w.node.send(at('sum'), { name: 'set', data })));
  expect((await w.node.verify()).divergences).toEqual([]);
  return (await w.node.journal(at('sum'), { from: 2 })).map(({ digest }) => digest);
}

test('every bit of a digest varies', async () => {
  const values = [39_280, 130_387, ...Array.from({ length: 1000 }, (_, n) => n + 1)];
  const digests = await digestsOf('total = _event.data', values);
  expect(new Set(digests).size).toBe(values.length);
  const words = digests.map((digest) => Buffer.from(digest, 'base64url').readBigUInt64BE());
  for (let bit = 0n; bit < 64n; bit++) {
    const ones = words.filter((word) => (word >> bit) & 1n).length;
    expect(Math.abs(ones - words.length / 2)).toBeLessThan(80);
  }
});

test.each([
  'loan.parts[0].owed = _event.data',
  'loan.parts.push(_event.data)',
  "loan.byName.set('a', _event.data)",
])('the digest covers %s', async (script) => {
  const [[first], [second]] = [await digestsOf(script, [1]), await digestsOf(script, [2])];
  expect(first).not.toBe(second);
  expect(await digestsOf(script, [1])).toEqual([first]);
});
