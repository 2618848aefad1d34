import { isDeepStrictEqual } from 'node:util';
import { start, step } from '@vertep/core';
import { compile } from '@vertep/ecmascript';
import { randomChart } from '../../random-chart.js';
import { type WorkloadMaker, addresses, firstUnsound } from './workload.js';

const TYPE = 'sim:random';

/** Actors of a random chart must end where the pure step takes the events of their journals. */
export const randomCharts: WorkloadMaker = ({ random, ledger }) => {
  const { chart, events } = randomChart(() => random.next());
  const actors = addresses(TYPE, 2);
  return {
    install: (node) => node.registerType(TYPE, chart, { errors: 'continue' }),
    act: (client) =>
      client.sendAtOnce(
        random.pick(actors),
        Array.from({ length: random.between(1, 4) }, () => random.pick(events)),
      ),
    check(finals) {
      const machine = compile(chart);
      return firstUnsound(finals, TYPE, ({ data, configuration }, sessionId) => {
        let { session } = start(machine, { sessionId, time: 0, seed: '' });
        for (const { input } of ledger.of(sessionId).entries) {
          if (input && session.status === 'running')
            ({ session } = step(machine, session, { event: input.name, time: 0, seed: '' }));
        }
        const alike = isDeepStrictEqual([...session.configuration], configuration);
        return alike && session.data['trail'] === data['trail'];
      });
    },
  };
};
