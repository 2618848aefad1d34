import { CALLERS, callsPerSecond, checkCount, drive } from '../measure/rounds.js';

/** The timer between the charge and the shipment. */
export const PAUSE_MS = 10;
/** The jobs of an order, in the order in which they run. */
export const JOBS = ['reserve', 'charge', 'ship'] as const;
/** What the outside event carries. */
export const APPROVAL = 'approved';

/** A warm-up by time would leave a slow subject cold. */
const WARM_UP_ORDERS = 1000;

/** The body of each job. It gets the result of the step before. */
export type RunJob = (job: string, input: string) => Promise<string>;

/** A workflow that waits for an approval, reserves, charges, pauses and ships. */
export interface Orders {
  /** Starts an order, approves it, and gives the last job's result once the order's end is on disk. */
  place(key: number): Promise<unknown>;
  /** How many orders have ended well, read back from storage. */
  completed(): Promise<number>;
  close(): Promise<void>;
}

/** Places new orders, and checks that each ran its jobs once and in order. */
export class OrderLoad {
  #orders!: Orders;
  #placed = 0;
  #jobsRun = 0;

  /** Opens a subject, and warms it up. */
  static async start(open: (runJob: RunJob) => Promise<Orders>, scale: number): Promise<OrderLoad> {
    const load = new OrderLoad();
    load.#orders = await open(async (job, input) => {
      load.#jobsRun++;
      return `${input} ${job}`;
    });
    await drive(CALLERS, (started) => started < WARM_UP_ORDERS * Math.min(scale, 1), load.#next);
    return load;
  }

  readonly #next = async (): Promise<void> => {
    checkCount(
      "An order's result",
      await this.#orders.place(this.#placed++),
      `${APPROVAL} ${JOBS.join(' ')}`,
    );
  };

  /** Whole orders a second, for one round. */
  rate(roundMs: number): Promise<number> {
    return callsPerSecond(this.#next, roundMs);
  }

  /** Checks the totals, and closes the subject. */
  async finish(): Promise<void> {
    checkCount('The number of completed orders', await this.#orders.completed(), this.#placed);
    checkCount('The number of jobs run', this.#jobsRun, JOBS.length * this.#placed);
    await this.#orders.close();
  }
}
