import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Child } from '../measure/child.js';
import { alternate } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import type * as Checkout from '../subjects/checkout.js';

const THIS_CHECKOUT = fileURLToPath(new URL('../../../..', import.meta.url));
const SUBJECT = new URL('../subjects/checkout.js', import.meta.url);
/** The target leaves a twentieth, and rounds differ by a third, so the medians need far more rounds than in other cases. */
const ROUNDS = 61;

/** The durable counter, beside the same on another checkout of Vertep. */
export async function run(setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const ours = new Child<typeof Checkout>(SUBJECT);
  const theirs = new Child<typeof Checkout>(SUBJECT);
  try {
    await ours.call('open', THIS_CHECKOUT, join(setting.directory, 'ours'), keys);
    await theirs.call('open', setting.release, join(setting.directory, 'theirs'), keys);
    const rates = await alternate(
      { ours: () => ours.call('round'), theirs: () => theirs.call('round') },
      ROUNDS,
    );
    for (const child of [ours, theirs]) await child.call('finish');
    return [
      {
        name: `Durable counter, ${counted(keys)} keys`,
        unit: '/s',
        samples: rates.ours,
        against: { label: 'the earlier release', samples: rates.theirs },
        target: { atLeast: 0.95 },
      },
    ];
  } finally {
    for (const child of [ours, theirs]) await child.stop();
  }
}
