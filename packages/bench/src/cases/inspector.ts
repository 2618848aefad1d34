import { join } from 'node:path';
import type { Row, Setting } from '../measure/row.js';
import { inspectorRows } from '../subjects/inspector.js';

/** The inspector's first page must cost the same on a store of any size, and each of its views must stay usable. */
export function run(setting: Setting): Promise<Row[]> {
  return inspectorRows(
    'tiramemsu',
    [join(setting.directory, 'few'), join(setting.directory, 'many')],
    setting,
  );
}
