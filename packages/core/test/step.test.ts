import {
  activeStates,
  advance,
  compileWith,
  completeConfiguration,
  deferredDescriptors,
  matchesDescriptor,
  reachableConfigurations,
  reachableStates,
  restoreSession,
  saveSession,
  start,
} from '@vertep/core';
import { describe, expect, it } from 'vitest';

const world = { time: 0, seed: 'seed' };
const lists = { defer: [], data: [], onEntry: [], onExit: [], transitions: [], invokes: [], requests: [] };
const state = (id, transitions = [], states = [], more = {}) => ({
  kind: 'state',
  id,
  ...lists,
  transitions,
  states,
  ...more,
});
const parallel = (id, states) => state(id, [], states, { kind: 'parallel' });
const on = (event, target, more = {}) => ({
  events: event ? [event] : [],
  targets: [target],
  type: 'external',
  actions: [],
  ...more,
});
const history = (id, depth, target) => state(id, [on('', target)], [], { kind: 'history', depth });
const chartOf = (states) => ({
  datamodel: 'null',
  binding: 'early',
  initial: [],
  data: [],
  scripts: [],
  states,
});
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const toggle = (id, event) =>
  state(id, [], [state(`${id}.off`, [on(event, `${id}.on`)]), state(`${id}.on`, [on(event, `${id}.off`)])]);
const failing = (code, message) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

function begin(...states) {
  const machine = compileWith(chartOf(states));
  const { session } = start(machine, { ...world, sessionId: 'urn:s' });
  return { machine, session, send: (event) => advance(machine, session, { ...world, event }) };
}

describe('compileWith', () => {
  it('knows In(), and nothing else, under the null datamodel', () => {
    const { session, send } = begin(
      state('a', [
        on('e', 'a', { cond: '1 < 2' }),
        on('e', 'a', { cond: "In('b')" }),
        on('e', 'b', { cond: "In('a')" }),
      ]),
      state('b'),
    );
    expect(send('e')).toMatchObject([
      { kind: 'error', code: 'null-datamodel' },
      { kind: 'unhandled-error', name: 'error.execution' },
    ]);
    expect(session.configuration).toEqual(['b']);
  });

  it.each([
    [[state('a', [on('e', 'nowhere')])], '`nowhere`'],
    [[state('a'), state('a')], 'two states'],
    [[state('a', [], [history('h', 'deep', 'h'), state('b')])], 'leads back'],
    [[state('a', [], [history('h', 'deep', 'c'), state('b')]), state('c')], 'inside it'],
    [[], 'no states'],
  ])('refuses a chart that it cannot run (%#)', (states, message) => {
    expect(() => compileWith(chartOf(states))).toThrow(failing('invalid-chart', message));
  });

  it('asks for a datamodel that it lacks', () => {
    const chart = { ...chartOf([state('a')]), datamodel: 'ecmascript' };
    expect(() => compileWith(chart)).toThrow(failing('missing-datamodel', 'ecmascript'));
  });
});

describe('history', () => {
  it('never enters a state that was not exited', () => {
    const onEntry = [[{ kind: 'log', label: 'entered' }]];
    const inner = state(
      'inner',
      [],
      [history('h2', 'shallow', 'y'), state('x', [on('e', 'h')]), state('y')],
      { onEntry },
    );
    const { session, send } = begin(state('outer', [], [history('h', 'deep', 'h2'), inner]));
    expect([send('e'), session.configuration]).toEqual([[], ['y']]);
  });

  it('belongs to each session, though sessions share a machine', () => {
    const work = state('work', [on('pause', 'paused')], [history('h', 'deep', 't'), toggle('t', 'flip')]);
    const machine = compileWith(chartOf([work, state('paused', [on('resume', 'h')])]));
    const after = (...events) => {
      const { session } = start(machine, { ...world, sessionId: 'urn:s' });
      for (const event of events) advance(machine, session, { ...world, event });
      return session.configuration;
    };
    expect([after('flip', 'pause', 'resume'), after('pause', 'resume')]).toEqual([['t.on'], ['t.off']]);
  });
});

describe('large charts', { timeout: 60_000 }, () => {
  it('run a chain of 20,000 states', () => {
    const { machine, session } = begin(
      ...times(20_000, (at) => state(`s${at}`, at < 19_999 ? [on('', `s${at + 1}`)] : [])),
    );
    expect([session.configuration, reachableStates(machine).size]).toEqual([['s19999'], 20_000]);
  });

  it('finish 6,000 regions in one microstep', () => {
    const region = (at) =>
      state(`r${at}`, [], [state(`a${at}`, [on('e', `f${at}`)]), state(`f${at}`, [], [], { kind: 'final' })]);
    const { session, send } = begin(
      { ...parallel('p', times(6000, region)), transitions: [on('done.state.p', 'end')] },
      state('end'),
    );
    send('e');
    expect(session.configuration).toEqual(['end']);
  });

  it('stay right through more configurations than a machine remembers', () => {
    const { session, send } = begin(
      parallel(
        'p',
        times(12, (bit) => toggle(`b${bit}`, `flip${bit}`)),
      ),
    );
    // A Gray code flips one bit at a time and visits every combination.
    for (let n = 1; n < 2 ** 12; n++) {
      send(`flip${Math.log2(n & -n)}`);
      const bits = session.configuration.map((id) => Number(id.endsWith('.on'))).reverse();
      expect(parseInt(bits.join(''), 2)).toBe(n ^ (n >> 1));
    }
  });
});

describe('questions about a chart', () => {
  const states = [parallel('p', [toggle('a', 'x'), toggle('b', 'y')]), state('island')];
  const machine = compileWith(chartOf(states));

  it.each([
    ['order', 'order.paid', true],
    ['order.*', 'order', true],
    ['order.', 'order.paid', true],
    ['*', 'anything', true],
    ['order', 'orders', false],
    ['order.paid', 'order', false],
  ])('match the descriptor %s against %s', (descriptor, name, matches) => {
    expect(matchesDescriptor(descriptor, name)).toBe(matches);
  });

  it('give the descriptors that active states defer', () => {
    const run = begin(
      state('busy', [on('e', 'idle')], [state('in', [], [], { defer: ['b', 'a'] })], { defer: ['a'] }),
      state('idle'),
    );
    const deferred = deferredDescriptors(run.machine, run.session);
    expect([deferred, activeStates(run.machine, run.session)]).toEqual([
      ['a', 'b'],
      ['busy', 'in'],
    ]);
    run.send('other');
    expect(deferredDescriptors(run.machine, run.session)).toBe(deferred);
    run.send('e');
    expect(deferredDescriptors(run.machine, run.session)).toEqual([]);
  });

  it('list what can be reached, up to a limit', () => {
    const configurations = reachableConfigurations(machine, 4).map(String).sort();
    expect(configurations).toEqual(['a.off,b.off', 'a.off,b.on', 'a.on,b.off', 'a.on,b.on']);
    expect(() => reachableConfigurations(machine, 3)).toThrow(failing('limit-exceeded', 'more than 3'));
    expect([...reachableStates(machine)].sort()).toEqual(['a', 'a.off', 'a.on', 'b', 'b.off', 'b.on', 'p']);
  });

  it('complete a configuration', () => {
    expect(completeConfiguration(machine, ['b.on', 'a.off'])).toEqual(['p', 'a', 'a.off', 'b', 'b.on']);
  });

  it.each([
    [{ states: ['gone', 'lost'] }, 'unknown-state', '`gone`, `lost`'],
    [{ states: ['a.on'] }, 'illegal-configuration', 'region `b`'],
    [{ states: ['a.on', 'a.off', 'b.on'] }, 'illegal-configuration', 'together'],
    [{ states: ['a', 'b.on'] }, 'illegal-configuration', 'active child'],
    [{ states: [] }, 'illegal-configuration', 'no state'],
    [{ history: [['a', ['a.on']]] }, 'illegal-configuration', 'not a history'],
    [{ invocations: [{ invokeId: 'i', stateId: 'a', index: 0 }] }, 'illegal-configuration', 'invocation'],
  ])('refuse to restore %j', (change, code, message) => {
    const saved = saveSession(machine, begin(...states).session);
    expect(() => restoreSession(machine, { ...saved, ...change })).toThrow(failing(code, message));
  });
});
