import { cancelSession, Recording, rulesNumbered } from '@vertep/core';
import { describe, expect, it } from 'vitest';
import { execute, play, world } from './step/harness.js';

const BOOM = `<script>throw new Error('boom')</script>`;
const RULES_1 = { rules: rulesNumbered(1) };

describe('an error event', () => {
  it.each([
    ['an action', `<state id="s"><onentry>${BOOM}</onentry></state>`, 's'],
    ['the guard of an <if>', '<state id="s"><onentry><if cond="null.x"/></onentry></state>', 's'],
    ['an eventless guard', '<state id="s"><transition cond="null.x" target="s"/></state>', 's'],
    ['a <data>', '<datamodel><data id="d" expr="null.x"/></datamodel><state id="s"/>', undefined],
    ['a top-level script', `${BOOM}<state id="s"/>`, undefined],
    ['a <donedata>', '<final id="s"><donedata><content expr="null.x"/></donedata></final>', 's'],
    ['an <invoke>', '<state id="s"><invoke srcexpr="null.x"/></state>', 's'],
  ])('is reported once when it comes from %s', (_, body, state) => {
    expect(play(body).errors).toMatchObject([{ name: 'error.execution', state, handled: false }]);
  });

  it('is reported from the exit handlers of a cancelled session', () => {
    const { machine, session } = play(`<state id="s"><onexit>${BOOM}</onexit></state>`);
    expect(cancelSession(machine, session, world)[0]).toEqual({
      kind: 'error',
      name: 'error.execution',
      message: 'boom',
      code: 'error',
      state: 's',
      handled: false,
    });
  });

  it('says of each whether a transition took it', () => {
    const run = play(`<state id="s"><onentry>${BOOM}</onentry><onentry>${BOOM}</onentry>
      <transition event="error" target="t"/></state><state id="t"/>`);
    expect(run.errors.map(({ handled }) => handled)).toEqual([true, false]);
  });

  it.each([
    ['<script>null.x</script>', 'type-error'],
    ['<script>nothing</script>', 'reference-error'],
    ['<script>JSON.parse("{")</script>', 'syntax-error'],
    ['<script>Array(-1)</script>', 'range-error'],
    ['<script>throw { code: "declined" }</script>', 'declined'],
    ['<script>throw { code: 402 }</script>', 'error'],
    ['<script>throw null</script>', 'error'],
    ['<foreach array="1" item="i"/>', 'not-an-array'],
    ['<send event="e" delayexpr="`soon`"/>', 'invalid-duration'],
    ['<send event="e" target="#_parent"/>', 'unreachable-target'],
  ])('from %s has the code %s', (content, code) => {
    const run = execute(content);
    expect([run.logs[0].data.code, run.errors[0].code]).toEqual([code, code]);
  });

  it('has no code under rules 1, and records nothing', () => {
    const recording = new Recording();
    expect(execute(BOOM, { ...RULES_1, recording }).logs[0].data).toStrictEqual({
      message: 'boom',
      state: 's',
    });
    expect(recording.text).toBeUndefined();
  });

  it('replays with the text and the code that were recorded', () => {
    const recording = new Recording();
    const first = execute(BOOM, { recording });
    const reworded = `<script>throw new TypeError('bang')</script>`;
    expect(execute(reworded, { recording: new Recording(recording.text) }).logs).toEqual(first.logs);
  });
});

describe('a guard that always throws', () => {
  const eventless = '<transition cond="null.x" target="s"/>';

  it.each([
    ['with no event', eventless],
    ['on errors', '<onentry><raise event="e"/></onentry><transition event="*" cond="null.x"/>'],
    [
      'while many events pass',
      `<onentry><foreach array="Array(300)" item="i"><raise event="e"/></foreach></onentry>
      ${eventless}<transition event="e"/>`,
    ],
  ])('%s is reported once, and the macrostep goes on to its invocations', (_, body) => {
    const run = play(`<state id="s">${body}<invoke type="urn:job"/></state>`);
    expect(run.errors).toMatchObject([{ code: 'type-error', handled: false }]);
    expect(run.kinds).toEqual(['unhandled-error', 'invoke']);
  });

  it('fails the macrostep under rules 1', () => {
    expect(() => play(`<state id="s">${eventless}</state>`, '', RULES_1)).toThrow(
      'guard keeps failing in `s`',
    );
  });
});
