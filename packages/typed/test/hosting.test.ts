import { setup } from 'vertep';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { hosting } from './harness.js';

const echo = setup({
  data: () => ({ owner: '', heard: 0 }),
  events: { echo: z.unknown(), sleep: z.undefined() },
  replies: { echo: z.object({ text: z.string().trim() }) },
}).chart({
  states: {
    awake: {
      on: {
        echo: { actions: [({ data }) => data.heard++, ({ event, reply }) => reply(event.data)] },
        sleep: 'asleep',
      },
    },
    asleep: {},
  },
});

test('a hosted type spawns its actors, and finds only its own', async () => {
  const { node } = await hosting(undefined);
  const [mine, others] = [await node.host('urn:test:mine', echo), await node.host('urn:test:others', echo)];
  await mine.get('a').spawn({ data: { owner: 'Ada' } });
  await mine.get('b').send('sleep');
  await others.get('c').send('sleep');
  expect(await mine.get('a').state()).toMatchObject({
    data: { owner: 'Ada', heard: 0 },
    version: mine.version,
  });
  expect(await mine.find()).toMatchObject([{ key: 'a' }, { key: 'b' }]);
  expect(await mine.find({ inState: 'asleep' })).toMatchObject([{ key: 'b' }]);
});

test('a reply goes through its schema, and one that is refused fails the turn', async () => {
  const { thing } = await hosting(echo);
  expect(await thing.ask({ name: 'echo', data: { text: ' hi ' } })).toEqual({ text: 'hi' });
  const { outcome, errors } = await thing.send({ name: 'echo', data: { text: 5 } });
  expect(outcome).toBe('dead-letter');
  expect(errors[0].message).toContain('the reply to echo is refused: data.text:');
  expect((await thing.state()).data.heard).toBe(1);
});
