import { DEFAULT_LIMITS } from '@vertep/core';
import { describe, expect, it } from 'vitest';
import { execute, play } from './step/harness.js';

const limits = { ...DEFAULT_LIMITS, microsteps: 1000, scriptSteps: 10_000 };
const spent = (limit, message = '') =>
  expect.objectContaining({ code: 'limit-exceeded', limit, message: expect.stringContaining(message) });

describe('a macrostep that does not settle', () => {
  it.each([
    ['an eventless cycle', '<transition target="s"/>'],
    ['a cycle of events', '<onentry><raise event="e"/></onentry><transition event="e" target="s"/>'],
    ['a cycle of failing invocations', '<invoke typeexpr="no.such"/><transition event="error" target="s"/>'],
    [
      'a flood of events',
      '<onentry><foreach array="Array(2000)" item="i"><raise event="e"/></foreach></onentry>',
    ],
  ])('fails on %s', (_, body) => {
    expect(() => play(`<state id="s">${body}</state>`, '', { limits })).toThrow(spent('microsteps'));
  });

  it('names a guard that throws something new each time, without using up the microsteps', () => {
    const guard = '<transition cond="(() => { throw Math.random(); })()" target="s"/>';
    expect(() => play(`<state id="s">${guard}</state>`)).toThrow(
      spent('microsteps', 'guard keeps failing in `s`'),
    );
  });

  it.each([
    '<script>try { while (true) {} } catch {}</script>',
    '<if cond="(() => { for (;;); })()"><raise event="e"/></if>',
    '<send event="e"><content expr="(() => { for (;;); })()"/></send>',
    '<foreach array="Array(200)" item="i"><foreach array="Array(200)" item="j"><log/></foreach></foreach>',
  ])('spends the script budget on %s', (content) => {
    expect(() => execute(content, { limits })).toThrow(spent('scriptSteps'));
  });
});

describe('a macrostep within the limits', () => {
  it('may take exactly as many microsteps as allowed, each time', () => {
    const run = play(
      `<datamodel><data id="n" expr="0"/></datamodel><state id="s">
         <transition cond="n > 0"><assign location="n" expr="n - 1"/></transition>
         <transition event="count"><assign location="n" expr="_event.data"/></transition></state>`,
      '',
      { limits },
    );
    const count = (data) => run.send({ name: 'count', data }).session.data.n;
    expect([count(999), count(999)]).toEqual([0, 0]);
    expect(() => count(1000)).toThrow(spent('microsteps'));
  });

  it('may have a guard that throws until a queued event satisfies it', () => {
    const run = play(`<state id="s">
      <onentry><foreach array="Array(300)" item="i"><raise event="e"/></foreach>
        <send event="last" target="#_internal"><param name="ok" expr="true"/></send></onentry>
      <transition cond="_event.data.ok" target="t"/></state><state id="t"/>`);
    expect(run.state).toBe('t');
  });
});
