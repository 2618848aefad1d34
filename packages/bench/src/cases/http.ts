import { type Child, withChild } from '../measure/child.js';
import { type Connection, httpCallsPerSecond } from '../measure/http-load.js';
import { CALLERS, alternate, checkCount } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import type * as Servers from '../subjects/http-servers.js';
import { ADD, addressOf } from '../subjects/vertep.js';

const ROUND_MS = 1000;
/** The batches keep as many sends in flight as the callers of the library do. */
const BATCH_CONNECTIONS = 4;
const BATCH = CALLERS / BATCH_CONNECTIONS;

/** The counter over HTTP: one send to a request beside a bare echo server, and in batches beside the library. */
export function run(setting: Setting): Promise<Row[]> {
  const module = new URL('../subjects/http-servers.js', import.meta.url);
  return withChild(module, (ours: Child<typeof Servers>) =>
    withChild(module, (echo: Child<typeof Servers>) => measure(ours, echo, setting)),
  );
}

async function measure(
  ours: Child<typeof Servers>,
  echo: Child<typeof Servers>,
  setting: Setting,
): Promise<Row[]> {
  const keys = sized(1000, setting);
  const url = await ours.call('serveCounters', setting.directory, keys);
  const echoUrl = await echo.call('serveEcho');
  const bodies = Array.from({ length: keys }, (_, key) => JSON.stringify({ to: addressOf(key), event: ADD }));
  const anyBody = (): string => bodies[Math.floor(Math.random() * keys)]!;
  let sent = 0;
  const sendOne = (connection: Connection): Promise<string> => (
    sent++,
    connection.post('/v1/send', anyBody())
  );
  const sendBatch = (connection: Connection): Promise<string> => {
    sent += BATCH;
    return connection.post('/v1/send-batch', `{"sends":[${Array.from({ length: BATCH }, anyBody).join()}]}`);
  };
  const rates = await alternate({
    single: () => httpCallsPerSecond(url, CALLERS, ROUND_MS, sendOne),
    echo: () => httpCallsPerSecond(echoUrl, CALLERS, ROUND_MS, (each) => each.post('/v1/send', anyBody())),
    batches: async () => BATCH * (await httpCallsPerSecond(url, BATCH_CONNECTIONS, ROUND_MS, sendBatch)),
    library: () => ours.call('directRate', ROUND_MS),
  });
  checkCount('The sum of the counters', await ours.call('storedTotal', keys), sent);
  const row = { unit: '/s', target: { atLeast: 0.6 } } as const;
  return [
    {
      ...row,
      name: 'HTTP send',
      samples: rates.single,
      against: { label: 'echo server', samples: rates.echo },
    },
    {
      ...row,
      name: `HTTP batches of ${BATCH}`,
      samples: rates.batches,
      against: { label: 'the library', samples: rates.library },
    },
  ];
}
