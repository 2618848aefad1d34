import type { Storage } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import type { Shell } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Journals } from '../journal/journals.js';
import type { Life } from '../life.js';
import type { Residents } from '../residents/residents.js';
import type { Scheduler } from '../scheduler.js';
import type { Watchers } from '../watchers.js';

/** What erasing needs of a node. */
export interface ErasurePorts {
  storage: Pick<Storage, 'deletion' | 'feeds' | 'read' | 'actors'>;
  life: Life;
  residents: Pick<Residents, 'find' | 'drop' | 'moveOn'>;
  watchers: Watchers;
}

/** What deleting in the background needs of a node. */
export interface DeletionPorts extends ErasurePorts {
  shell: Shell;
  work: Work;
  logger: Logger;
  journals: Journals;
  scheduler: Scheduler;
  pollIntervalMs: number;
  countHeldBack(type: string, subscription: string): void;
}
