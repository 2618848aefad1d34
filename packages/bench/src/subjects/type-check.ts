import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { checkCount } from '../measure/rounds.js';

const GROUP_SIZE = 10;
/** It is never written. Its place lets it import the built `vertep`. */
const FILE = fileURLToPath(new URL('large-chart.ts', import.meta.url));

const listOf = (length: number, item: (index: number) => string): string =>
  Array.from({ length }, (_, index) => item(index)).join(',\n');

/** A module with a chart of `groups` times ten states. Each leaf has targets, a timer, a job and four functions. */
function chartModule(groups: number): string {
  const leaves = GROUP_SIZE - 1;
  const leaf = (group: number, index: number): string => `s${index}: {
    entry: 'count',
    on: {
      e${index}: [
        { cond: ({ data, event }) => event.data.by > data.total, target: 's${(index + 1) % leaves}' },
        { cond: 'large', target: 'g${(group + 1) % groups}.s0' },
      ],
      e${leaves}: { actions: ({ data, event }) => { data.total += event.data.by; } },
    },
    after: { '30s': 's0' },
    invoke: {
      job: 'charge',
      input: ({ data }) => ({ amount: data.total }),
      onDone: { actions: ({ data, event }) => { data.receipt = event.data; } },
    },
  }`;
  return `import * as v from 'valibot';
    import { setup } from 'vertep';
    export const chart = setup({
      data: () => ({ total: 0, receipt: '' }),
      events: { ${listOf(GROUP_SIZE, (index) => `e${index}: v.object({ by: v.number() })`)} },
      guards: { large: ({ data }) => data.total > 100 },
      actions: { count: ({ data }) => { data.total++; } },
      jobs: { charge: async (input: { amount: number }) => String(input.amount) },
    }).chart({
      states: { ${listOf(groups, (group) => `g${group}: { states: { ${listOf(leaves, (index) => leaf(group, index))} } }`)} },
    });`;
}

/** The CPU time that TypeScript takes to read a module's imports and libraries, and then to check its chart. */
export function typeCheckCpuMs(states: number): { reading: number; checking: number } {
  const source = chartModule(Math.ceil(states / GROUP_SIZE));
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === FILE ? source : ts.sys.readFile(path));
  const startMs = cpuMs();
  const program = ts.createProgram([FILE], options, host);
  // Making the checker binds every file.
  program.getTypeChecker();
  const readMs = cpuMs();
  const [problem] = ts.getPreEmitDiagnostics(program, program.getSourceFile(FILE));
  const checkedMs = cpuMs();
  checkCount(
    'The first type error',
    problem && ts.flattenDiagnosticMessageText(problem.messageText, ' '),
    undefined,
  );
  return { reading: readMs - startMs, checking: checkedMs - readMs };
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
