import { rulesNumbered, SCXML_PROCESSOR } from '@vertep/core';
import { describe, expect, it } from 'vitest';
import { execute, play } from './step/harness.js';

const processors = [{ types: ['urn:post', 'post'], location: 'http://localhost/{address}' }];

describe('executable content', () => {
  it('ends only the block that fails, and says what failed and where', () => {
    const run = play(`<state id="s">
      <onentry><log label="1"/><assign location="no.such" expr="1"/><log label="skipped"/></onentry>
      <onentry><log label="2"/></onentry>
      <transition event="error.execution"><log expr="_event"/></transition></state>`);
    expect(run.logs).toMatchObject([
      '1',
      '2',
      { type: 'platform', data: { message: expect.stringContaining('no'), state: 's' } },
    ]);
  });

  it('reports an error that nothing takes, even when the session ends first', () => {
    const failing = `<onentry><script>throw new Error('boom')</script></onentry>`;
    const error = { kind: 'unhandled-error', name: 'error.execution', message: 'in `s`: boom' };
    expect(play(`<state id="s">${failing}</state>`).effects).toEqual([error]);
    expect(play(`<final id="s">${failing}</final>`).effects).toEqual([error, { kind: 'done' }]);
  });

  it('survives a thrown value that has no text', () => {
    expect(execute('<script>throw Object.create(null)</script>').logs[0].name).toBe('error.execution');
  });

  it('takes a failing condition as false', () => {
    const { logs } = execute('<if cond="x.y"><log label="then"/><else/><log label="else"/></if>');
    expect(logs).toMatchObject(['else', { name: 'error.execution' }]);
  });

  it('loops over what an array held at the start', () => {
    const { logs } = execute(`<assign location="x" expr="['a', 'b']"/>
      <foreach array="x" item="item" index="at"><script>x.push(0)</script><log expr="at + item"/></foreach>`);
    expect(logs).toEqual(['0a', '1b']);
  });

  it('turns reminders, cancellations and migrations into effects', () => {
    const { effects } = execute(`<vt:reminder name="r" event="tick" period="10min"/>
      <vt:reminder name="c" event="bill" cron="0 0 1 * *"/><vt:reminder name="r" cancel="true"/>
      <cancel sendidexpr="'t' + 1"/><vt:migrate to="urn:v2" migration="urn:m"/>`);
    expect(effects).toEqual([
      { kind: 'reminder', name: 'r', event: 'tick', schedule: { periodMs: 600_000 } },
      { kind: 'reminder', name: 'c', event: 'bill', schedule: { cron: '0 0 1 * *', timezone: 'UTC' } },
      { kind: 'cancel-reminder', name: 'r' },
      { kind: 'cancel', sendId: 't1' },
      { kind: 'migrate', to: 'urn:v2', migration: 'urn:m' },
    ]);
  });
});

describe('<send>', () => {
  it('carries a copy of its data', () => {
    const { effects } = execute(`<assign location="x" expr="[1]"/>
      <send event="e" target="urn:to" delay="1.5s" namelist="x"><param name="__proto__" expr="2"/></send>
      <script>x.push(2)</script>`);
    expect(effects).toMatchObject([{ event: 'e', target: 'urn:to', type: SCXML_PROCESSOR, delayMs: 1500 }]);
    expect(JSON.stringify(effects[0].data)).toBe('{"x":[1],"__proto__":2}');
  });

  it.each([
    [`targetexpr="'baz'"`, 'error.execution'],
    [`targetexpr="27"`, 'error.execution'],
    [`typeexpr="'pigeon'"`, 'error.execution'],
    [`delayexpr="'soon'"`, 'error.execution'],
    [`delayexpr="1e300"`, 'error.execution'],
    [`type="post" targetexpr="'#_parent'"`, 'error.execution'],
    [`type="post"`, 'error.communication'],
    [`target="#_parent"`, 'error.communication'],
    [`target="#_child"`, 'error.communication'],
    [`target="#_scxml_foo"`, 'error.communication'],
    [`targetexpr="undefined"`, 'error.communication'],
  ])('with %s raises %s, which has the send id', (attributes, name) => {
    const run = execute(`<send id="mine" event="e" ${attributes}/>`, { processors });
    expect(run.effects).toMatchObject([{ kind: 'log', value: { name, sendid: 'mine' } }]);
  });

  it.each([
    [`target="#_scxml_urn:other"`, {}, { target: 'urn:other' }],
    [`target="#_parent"`, { invoked: true }, { target: '#_parent' }],
    [`targetexpr="'#_scxml_' + _sessionid"`, { sessionId: 'local' }, { target: undefined }],
    [`type="post" target="http://localhost/"`, { processors }, { type: 'urn:post' }],
    [`targetexpr="'#_internal'" delayexpr="5"`, {}, { target: '#_internal', delayMs: 5 }],
  ])('with %s leaves the step', (attributes, input, effect) => {
    expect(execute(`<send event="e" ${attributes}/>`, input).effects).toMatchObject([effect]);
  });

  it('to #_internal is processed in the same macrostep', () => {
    const { logs } = execute('<send event="e" target="#_internal"><content>[1]</content></send>');
    expect(logs).toMatchObject([{ name: 'e', type: 'internal', data: [1] }]);
  });

  it('makes up a different id each time', () => {
    const run = execute('<send event="e" idlocation="x"/><send event="e" idlocation="x"/>');
    expect(run.effects.map((send) => send.sendId)).toEqual(['seed/send-id/0', run.session.data.x]);
    expect(run.session.data.x).toBe('seed/send-id/1');
  });

  it('refuses data that is not a payload, or is too large', () => {
    const limits = { microsteps: 10, scriptSteps: 100, payloadBytes: 50, payloadNesting: 10 };
    for (const expr of ['() => 1', `'x'.repeat(100)`]) {
      const run = execute(`<send event="e"><content expr="${expr}"/></send>`, { limits });
      expect(run.effects).toMatchObject([{ kind: 'log', value: { name: 'error.execution' } }]);
    }
  });
});

describe('data', () => {
  const chart = `<datamodel><data id="top" expr="1"/></datamodel>
    <state id="a"><transition event="go" target="b"/></state>
    <state id="b"><datamodel><data id="inner" expr="top"/></datamodel>
      <onentry><assign location="inner" expr="inner + 1"/></onentry><transition event="go" target="b"/></state>`;

  it('is bound at the start, or under late binding on the first entry only', () => {
    expect({ ...play(chart).session.data }).toStrictEqual({ top: 1, inner: 1 });
    const late = play(chart, 'binding="late"');
    expect({ ...late.session.data }).toStrictEqual({ top: 1, inner: undefined });
    expect(late.send('go').send('go').session.data.inner).toBe(3);
  });

  it('takes given values for top-level variables only', () => {
    const { session } = play(chart, '', { data: { top: 5, inner: 9, other: 1 } });
    expect({ ...session.data }).toStrictEqual({ top: 5, inner: 5 });
  });

  it('shows where the session can be reached', () => {
    expect(execute('<log expr="_ioprocessors"/>', { processors }).logs).toEqual([
      {
        scxml: { location: 'urn:s' },
        [SCXML_PROCESSOR]: { location: 'urn:s' },
        post: { location: 'http://localhost/urn%3As' },
        'urn:post': { location: 'http://localhost/urn%3As' },
      },
    ]);
  });

  it('ends with done data, after the exit handlers, and then takes no event', () => {
    const run = play(`<final id="f"><onexit><log label="exit"/></onexit>
      <donedata><param name="good" expr="1"/><param name="bad" expr="no.such"/></donedata></final>`);
    expect(run.kinds).toEqual(['log', 'unhandled-error', 'done']);
    expect(run.effects[2].data).toStrictEqual({ good: 1 });
    expect([run.session.status, run.state, run.send('e').kinds]).toEqual(['done', 'f', ['unhandled']]);
  });
});

describe('an event that enables nothing', () => {
  const chart =
    '<state id="s"><transition event="error.unhandled"><log expr="_event.data"/></transition></state>';

  it('is reported to the host', () => {
    expect(play(chart).send('stray').kinds).toEqual(['unhandled']);
  });

  it('is raised as error.unhandled if the chart asks', () => {
    const run = play(chart, 'vt:unhandled="error"').send({ name: 'stray', data: 1 });
    expect(run.effects).toMatchObject([{ kind: 'log', value: { name: 'stray', data: 1 } }]);
  });
});

describe('the pure step', () => {
  it('changes neither the session nor the event, and keeps shared references', () => {
    const run =
      play(`<datamodel><data id="a" expr="({ list: [], map: new Map([[1, []]]), at: new Date(0) })"/>
      <data id="b" expr="a.list"/></datamodel>
      <state id="s"><transition event="e"><script>
        b.push(1); a.map.get(1).push(2); a.at.setTime(3); _event.data.items.push(4);
      </script></transition></state>`);
    const [before, event] = [run.session, { name: 'e', data: { items: [] } }];
    const { data } = run.send(event).session;
    expect(run.effects).toEqual([]);
    expect([data.a.list, data.a.map.get(1), +data.a.at]).toEqual([[1], [2], 3]);
    expect([before.data.b, before.data.a.map.get(1), +before.data.a.at]).toEqual([[], [], 0]);
    expect(event.data.items).toEqual([]);
  });

  it('copies XML, and data of any depth', () => {
    const run = play(`<datamodel><data id="list"/><data id="doc"><a xmlns=""><b/></a></data></datamodel>
      <state id="s"><onentry><script>for (let i = 0; i &lt; 30000; i++) list = { list };</script></onentry>
      <transition event="e"><script>doc.getElementsByTagName('b')[0].setAttribute('c', 'd')</script></transition></state>`);
    const before = run.session.data.doc;
    const after = run.send('e').session.data.doc;
    expect([before, after].map(String)).toEqual([
      expect.stringContaining('<b/>'),
      expect.stringContaining('c="d"'),
    ]);
  });

  it('reports the transitions it takes', () => {
    const taken = [];
    const run = play('<state id="a"><transition event="go" target="b"/></state><state id="b"/>');
    run.send('go', { trace: (transition) => taken.push(transition) });
    expect(taken).toEqual([{ source: 'a', targets: ['b'], events: ['go'], index: 0 }]);
  });
});

describe('a deadline that has passed', () => {
  it.each(['-5', '-0.5', `-5 + 'ms'`, `'-2min'`])('such as %s is due at once', (expr) => {
    const send = `<send event="e" delayexpr="${expr}"/>`;
    expect(execute(send).effects).toMatchObject([{ kind: 'send', delayMs: 0 }]);
    expect(execute(send, { rules: rulesNumbered(1) }).errors).toMatchObject([{ code: 'invalid-duration' }]);
  });

  it.each(['NaN', `'--5s'`, 'null'])('is not what %s gives', (expr) => {
    expect(execute(`<send event="e" delayexpr="${expr}"/>`).errors).toMatchObject([
      { code: 'invalid-duration' },
    ]);
  });
});

describe('nested parallel states', () => {
  const region = (id) =>
    `<state id="${id}"><state><transition event="${id}" target="${id}-end"/></state><final id="${id}-end"/></state>`;
  const chart = `<parallel id="outer">
    <transition event="done.state"><log expr="_event.name.slice(11)"/></transition>
    ${region('a')}<parallel id="middle">${region('b')}<parallel id="inner">${region('c')}</parallel></parallel>
  </parallel>`;
  const finish = (events, input = {}) => {
    const run = play(chart, '', input);
    return events.flatMap((event) => run.send(event).logs).join(' ');
  };

  it('each raise done.state once, from the innermost outwards', () => {
    expect(finish(['a', 'b', 'c'])).toBe('a b c inner middle outer');
    expect(finish(['c', 'a', 'b'])).toBe('c inner a b middle outer');
    expect(finish(['b', 'c', 'a'])).toBe('b c inner middle a outer');
  });

  it('raise it for the innermost alone under rules 1', () => {
    expect(finish(['a', 'b', 'c'], { rules: rulesNumbered(1) })).toBe('a b c inner');
  });
});
