import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { failure, order, startServer } from './support.js';

const actor = order('42');
const noteOf = (json) => `{"to":"${actor}","event":{"name":"note","data":${json}}}`;

async function start() {
  const started = await startServer();
  const postBytes = (path, body, headers = {}) =>
    started.call(path, { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, body });
  return { ...started, postBytes, last: async () => (await started.node.state(actor)).data.last };
}

test('a number that parsing would change is refused, with the mend', async () => {
  const { node, postBytes } = await start();
  const { body } = await postBytes('/v1/send', noteOf('{"id":1234567890123456789}'));
  expect(body.error.message).toMatch(/1234567890123456800.*as a string: "1234567890123456789"/);
  for (const number of [
    '9007199254740993',
    '-1234567890123456768',
    '12345678901234567.89',
    '1e400',
    '1e-400',
  ]) {
    for (const path of ['/v1/send', '/v1/ask'])
      expect(failure(await postBytes(path, noteOf(`["\\\\",${number}]`))), number).toEqual([
        400,
        'inexact-number',
      ]);
  }
  expect(await node.journal(actor)).toEqual([]);
});

test('a number that parsing keeps is taken, however it is written', async () => {
  const { postBytes, last } = await start();
  const json = `[9007199254740991, 0.30000000000000004, 0.10000000000000001, 1.50000000000000000000, 1E+21, 0e5,
    100000000000000000000, 4.9E-324, "\\"1234567890123456789"]`;
  await postBytes('/v1/send', noteOf(json));
  expect(await last()).toEqual(JSON.parse(json));
});

test('an Idempotency-Key is the id of a send', async () => {
  const { node, post } = await start();
  const send = (key, id) => post('/v1/send', { to: actor, event: 'note', id }, { 'idempotency-key': key });
  expect((await send('k-1')).body).toMatchObject({ messageId: 'k-1', outcome: 'journaled' });
  expect((await send('"k-1"', 'k-1')).body.outcome).toBe('duplicate');
  const refused = [
    await send('k-2', 'k-3'),
    await send(''),
    await send('é'),
    await post('/v1/ask', { to: actor, event: 'count', id: 'k-5' }, { 'idempotency-key': 'k-4' }),
  ];
  expect(refused.map(failure)).toEqual(Array(4).fill([400, 'invalid-request']));
  expect(await node.journal(actor)).toHaveLength(1);
});

test('text is read in its charset or refused, and never damaged', async () => {
  const { postBytes, call, last } = await start();
  const latin1 = Buffer.from(noteOf('"José"'), 'latin1');
  expect(failure(await postBytes('/v1/send', latin1))).toEqual([400, 'invalid-text']);
  expect(failure(await call(`/v1/find?keyContains=Jos%E9`))).toEqual([400, 'invalid-text']);
  const packed = await postBytes('/v1/send', gzipSync(noteOf('1')), { 'content-encoding': 'gzip' });
  expect(failure(packed)).toEqual([415, 'unsupported-encoding']);
  await postBytes('/v1/send', latin1, { 'content-type': 'application/json; charset=ISO-8859-1' });
  expect(await last()).toBe('José');
  await postBytes('/v1/send', `\ufeff${noteOf('"Zoë"')}`);
  expect(await last()).toBe('Zoë');
});
