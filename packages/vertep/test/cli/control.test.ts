import { expect, test } from 'vitest';
import { workspace } from './command.js';

test('control commands take one actor or a query, and a dry run changes nothing', async () => {
  const { run, json, seed } = workspace();
  await seed();
  expect((await run('pause', '--type', 'order', '--in', 'waiting', '--dry-run')).out).toBe(
    'urn:chart:order/42\nWould pause 1 actor.\n',
  );
  expect((await json('pause', '--type', 'order', '--reason', 'audit')).changed).toHaveLength(2);
  expect((await run('resume', 'order/43')).out).toBe('Resumed urn:chart:order/43, as entry 3.\n');
  expect(await run('rewind', '--type', 'order', '--to', '4')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/no position 4.*Rewound 0 actors/s),
  });
  expect(await json('terminate', 'order/42')).toMatchObject({ changed: true, status: 'terminated' });
  expect((await run('journal', 'order/42')).out).toMatch(/pause.*audit/);
  expect((await run('terminate')).code).toBe(2);
});

test('ask prints the reply of a running node, and the same one for the same id', async () => {
  const { run, serve } = workspace({
    'desk.scxml': `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
      <datamodel><data id="count" expr="0"/></datamodel>
      <state id="on"><transition event="next">
        <send event="vt:reply" targetexpr="_event.origin"><content expr="++count"/></send>
      </transition></state></scxml>`,
  });
  const server = await serve('node', '--chart', 'desk=desk.scxml');
  expect((await run('ask', 'desk/a', 'next', '--id', 'x')).out).toBe('1\n');
  await server.stop();
  expect((await run('ask', 'desk/a', 'next', '--id', 'x')).out).toBe('1\n');
});
