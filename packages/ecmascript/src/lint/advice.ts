const WORKER = 'ask a worker with <vt:request>, or invoke a function';

const ADVICE: [names: string, advice: string][] = [
  ['console print alert', 'use <log>'],
  ['setTimeout setImmediate queueMicrotask', 'use <send delay>, or `after` in YAML'],
  ['setInterval', 'use <vt:reminder>'],
  ['clearTimeout clearInterval', 'use <cancel>'],
  [
    'fetch XMLHttpRequest WebSocket Promise process Buffer crypto localStorage',
    `a chart cannot wait or reach its host, so ${WORKER}`,
  ],
  ['require module exports', `use <script src> for a library, or ${WORKER}`],
  ['window globalThis global document', 'a chart has no global object, so name the variable itself'],
  ['performance', 'use Date.now()'],
  ['eval Function', 'write the code in a <script>'],
  ['event', 'did you mean `_event`?'],
];

const BY_NAME = new Map(
  ADVICE.flatMap(([names, advice]) => names.split(' ').map((name) => [name, advice] as const)),
);

/** What a chart does in place of a name that Node or a browser has. */
export function adviceFor(name: string): string | undefined {
  return BY_NAME.get(name);
}
