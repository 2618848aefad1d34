import { cancelSession, isRequestOpen, restoreSession, saveSession } from '@vertep/core';
import { describe, expect, it } from 'vitest';
import { play, world } from './step/harness.js';

describe('<invoke>', () => {
  const invoking = (invoke) =>
    play(`<datamodel><data id="x" expr="1"/></datamodel>
      <state id="s">${invoke}
        <transition event="again" target="s"/>
        <transition event="poke"><send event="hello" target="#_kid"/></transition>
      </state>`);

  it('starts only for a state that is still active when the macrostep ends', () => {
    const run = play(`<state id="a"><invoke type="job"/><transition target="b"/></state>
      <state id="b"><invoke type="job"><param name="p" expr="1"/></invoke></state>`);
    expect(run.effects).toMatchObject([{ invokeId: 'b.1', stateId: 'b', type: 'job', data: { p: 1 } }]);
  });

  it('is cancelled on exit, and gets a new id on the next entry', () => {
    expect(invoking('<invoke type="job"/>').send('again').effects).toMatchObject([
      { kind: 'cancel-invoke', invokeId: 's.1' },
      { kind: 'invoke', invokeId: 's.2' },
    ]);
  });

  it('ends on its own done event, or when the host reports its failure', () => {
    const run = invoking('<invoke id="kid" type="job"/>');
    expect(run.send('done.invoke.kid').send('poke').effects).toMatchObject([{ target: '#_kid' }]);
    run.send({ name: 'done.invoke.kid', invokeId: 'kid' });
    expect(run.send('poke').effects).toMatchObject([{ name: 'error.communication' }]);
    run.send('again').send({ name: 'error.execution', type: 'platform', invokeId: 'kid' });
    expect(run.send('again').kinds).toEqual(['invoke']);
  });

  it('refuses an id that is already running', () => {
    const run = invoking('<invoke id="s.1" type="job"/><invoke type="job"/>');
    expect(run.effects).toMatchObject([{ invokeId: 's.1' }, { name: 'error.execution' }]);
  });

  it('forwards events and finalizes those of the child, which are then not unhandled', () => {
    const forwarding = invoking('<invoke id="kid" type="job" autoforward="true"/>');
    const event = { name: 'e', data: [1], invokeId: 'kid' };
    expect(forwarding.send(event).effects).toEqual([{ kind: 'forward', invokeId: 'kid', event }]);
    const finalizing = invoking(
      '<invoke id="kid" type="job"><finalize><log expr="_event.data"/></finalize></invoke>',
    );
    expect(finalizing.send(event).effects).toEqual([{ kind: 'log', value: [1] }]);
    expect(finalizing.send({ ...event, invokeId: 'other' }).kinds).toEqual(['unhandled']);
  });

  it('with an empty <finalize> takes back the values it passed', () => {
    const run = invoking('<invoke id="kid" type="job" namelist="x"><finalize/></invoke>');
    expect(run.send({ name: 'e', invokeId: 'kid', data: { x: 7 } }).session.data.x).toBe(7);
  });

  it('runs exit handlers, innermost first, in a session that is cancelled', () => {
    const { machine, session } = play(`<state id="a"><onexit><log label="a"/></onexit>
      <state id="b"><onexit><log label="b"/></onexit><invoke type="job"/></state></state>`);
    const effects = cancelSession(machine, session, world);
    expect(effects).toMatchObject([{ label: 'b' }, { kind: 'cancel-invoke' }, { label: 'a' }]);
    expect(session.status).toBe('done');
  });
});

describe('<vt:request>', () => {
  const asking = (attributes = 'target="urn:to" reply="ok" ontimeout="late" onerror="bad"') =>
    play(`<state id="s"><vt:request event="ask" timeout="5s" ${attributes}/>
        <transition event="again" target="s"/><transition event="vt:reply error" target="own"/></state>
      <state id="ok"><onentry><log expr="_event.correlationid"/></onentry></state>
      <state id="late"/><state id="bad"/><state id="own"/>`);
  const answers = 'seed/request.0';

  it('is sent on entry, with no substate', () => {
    const run = asking();
    expect(run.effects).toMatchObject([
      { event: 'ask', request: { correlationId: answers, timeoutMs: 5000 } },
    ]);
    expect([run.state, isRequestOpen(run.session, answers)]).toEqual(['s', true]);
  });

  it.each([
    ['vt:reply', 'ok'],
    ['error.timeout', 'late'],
    ['error.communication', 'bad'],
  ])('takes %s to %s, and closes once', (name, state) => {
    const run = asking().send({ name, answers });
    expect([run.state, isRequestOpen(run.session, answers)]).toEqual([state, false]);
    expect(run.effects.filter((e) => e.kind !== 'log')).toEqual([
      { kind: 'close-request', correlationId: answers },
    ]);
  });

  it('shows the answer with its correlation id, after a restore too', () => {
    const run = asking();
    run.session = restoreSession(run.machine, saveSession(run.machine, run.session));
    expect(run.send({ name: 'vt:reply', answers }).logs).toEqual([answers]);
  });

  it('is not answered by the reply to an earlier entry', () => {
    const run = asking().send('again', { requestPrefix: 'second' });
    expect(run.effects).toMatchObject([
      { correlationId: answers },
      { request: { correlationId: 'second.0' } },
    ]);
    expect(run.send({ name: 'vt:reply', answers }).state).toBe('own');
  });

  it('leaves to the chart an answer for which it names no state', () => {
    expect(asking('target="urn:to" onerror="bad"').send({ name: 'error.timeout', answers }).state).toBe(
      'own',
    );
  });

  it('goes to onerror if it cannot be sent', () => {
    const run = asking('targetexpr="no.such" onerror="bad"');
    expect([run.state, run.effects]).toEqual(['bad', []]);
  });

  it('tells two requests of one state apart, and is not repeated by a move to a child', () => {
    const run = play(`<state id="s">
      <vt:request event="one" target="urn:to" reply="first"/><vt:request event="two" target="urn:to" reply="second"/>
      <state id="waiting"/><state id="first"/><state id="second"/></state>`);
    run.send({ name: 'vt:reply', answers: 'seed/request.1' });
    expect([run.state, run.kinds]).toEqual(['second', ['close-request']]);
    expect(run.send({ name: 'vt:reply', answers }).state).toBe('first');
  });
});
