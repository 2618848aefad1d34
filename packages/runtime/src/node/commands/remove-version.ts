import { MissingVersionError } from '../../common/errors.js';
import { InUseError } from '../../common/version-errors.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'registry' | 'storage'>;

/** `Node.removeVersion`. */
export async function removeVersion({ storage, registry }: Ports, iri: string): Promise<void> {
  await registry.refresh();
  const rows = registry.rowsOf(iri);
  if (rows.length === 0) throw new MissingVersionError(iri);
  for (const status of ['running', 'paused'] as const) {
    const [user] = await storage.actors({ version: iri, status, limit: 1 });
    if (user) throw new InUseError(iri, user.address);
  }
  for (const row of rows) if (!row.retired) await storage.putVersion({ ...row, retired: true });
  await registry.refresh();
}
