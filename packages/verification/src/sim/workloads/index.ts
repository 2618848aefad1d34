import { cancellations } from './cancellations.js';
import { control } from './control.js';
import { deferral } from './deferral.js';
import { deletions } from './deletions.js';
import { jobs } from './jobs.js';
import { randomCharts } from './random-charts.js';
import { requests } from './requests.js';
import { subscriptions } from './subscriptions.js';
import { supervision } from './supervision.js';
import { timers } from './timers.js';
import { transfers } from './transfers.js';
import { typed } from './typed.js';
import { versions } from './versions.js';
import { workers } from './workers.js';
import type { WorkloadMaker } from './workload.js';

/** Every workload, by name. */
export const WORKLOADS: Record<string, WorkloadMaker> = {
  transfers,
  requests,
  timers,
  deferral,
  supervision,
  workers,
  jobs,
  cancellations,
  control,
  versions,
  typed,
  subscriptions,
  deletions,
  'random-charts': randomCharts,
};
