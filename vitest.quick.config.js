// npm run test:quick: the step, the formats, typed charts and the runtime. It needs no build and no server.
import all from './vitest.config.js';

/** These fuzz, start processes, run the compiler or fill queues, and take most of the time. */
const SLOW = ['*-fuzz', 'backlogs', 'large-writes', 'neighbours', 'processes', 'retention', 'types'];

export default {
  ...all,
  test: {
    ...all.test,
    maxWorkers: '100%',
    include: ['packages/{core,ecmascript,scxml,yaml,typed,runtime}/test/**/*.test.ts'],
    exclude: SLOW.map((name) => `**/${name}.test.ts`),
  },
};
