import { describe, expect, test } from 'vitest';
import { chartToQuads, chartFromQuads, defineChart, readYaml } from 'vertep';
import { at, chart, typeOf, world } from './world.js';

const order = (cond, more = {}) => ({
  ...more,
  data: { total: 5000 },
  states: { open: { on: { pay: [{ cond, target: 'review' }, 'approved'] } }, review: {}, approved: {} },
});
const BROKEN = '(total as number) > 100';
const broken = defineChart(order(BROKEN));

describe('code that does not parse', () => {
  const inScxml = `\n<state id="open"><transition event="pay" cond="${BROKEN}"/></state>`;

  test.each([
    ['defineChart', broken, 'in state `open`'],
    ['a plain object', structuredClone(broken), 'in state `open`'],
    ['RDF', chartFromQuads(chartToQuads(broken)), 'in state `open`'],
    ['SCXML', chart(inScxml), '2:42: error: in state `open`'],
    [
      'YAML',
      readYaml(`states:\n  open: { always: { cond: ${BROKEN} } }`, { file: 'a.yaml' }).chart,
      'a.yaml:2:27',
    ],
    [
      'an invoked chart',
      defineChart({ states: { top: { invoke: { chart: order(BROKEN) } } } }),
      'that `top` invokes',
    ],
  ])('is refused at registration, with its place, in %s', async (_, made, place) => {
    const w = await world({});
    await expect(w.node.registerType(typeOf('order'), made)).rejects.toMatchObject({
      code: 'invalid-chart',
      message: expect.stringContaining(place),
      diagnostics: [{ severity: 'error', code: 'syntax-error', message: expect.stringContaining(BROKEN) }],
    });
    expect(await w.storage.versions()).toEqual([]);
  });

  test('is only logged if the chart or the option says `continue`, and the option wins', async () => {
    const lenient = defineChart(order(BROKEN, { errors: 'continue' }));
    const w = await world({ order: lenient });
    await w.node.registerType(typeOf('other'), broken, { errors: 'continue' });
    expect(w.logs).toEqual(
      ['order', 'other'].map((name) => expect.stringMatching(`^warn: .*${name}.*does not parse`)),
    );
    await expect(w.node.registerType(typeOf('order'), lenient, { errors: 'rollback' })).rejects.toThrow(
      BROKEN,
    );
  });

  test('does not keep a stored chart from running', async () => {
    const w = await world({});
    await w.node.registerType(typeOf('order'), broken, { errors: 'continue' });
    await w.restart();
    await w.node.spawn(at('order'));
    expect(await w.in(at('order'))).toEqual(['open']);
  });
});

test('a name that nothing declares is logged at registration', async () => {
  const w = await world({ order: defineChart(order('totl > 1')) });
  expect(w.logs).toEqual([expect.stringMatching(/^warn: .*order.*`open`.*`totl`; did you mean `total`/)]);
});

describe('a deadline that has passed', () => {
  const trial = (more = {}) =>
    defineChart({
      data: { end: -5 },
      states: {
        trial: { after: [{ delayExpr: 'end - Date.now()', target: 'over' }], ...more },
        over: {},
        paid: {},
      },
    });

  test('fires at once', async () => {
    const w = await world({ trial: trial() });
    await w.node.spawn(at('trial'));
    await w.node.runUntilIdle();
    expect([await w.in(at('trial')), w.clock.now()]).toEqual([['over'], 0]);
  });

  test('is cancelled like any timer when its state is left first', async () => {
    const w = await world({ trial: trial({ always: 'paid' }) });
    await w.node.spawn(at('trial'));
    await w.node.runUntilIdle();
    expect([await w.in(at('trial')), await w.reasons(at('trial'))]).toEqual([['paid'], []]);
  });
});
