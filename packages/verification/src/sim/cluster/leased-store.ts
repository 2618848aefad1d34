import { type LeaseStore, StorageError } from '@vertep/store';
import { FaultyStore, type StoreWeather } from '../world/faulty-store.js';
import type { SimProcess } from '../world/process.js';
import type { ClusterWorld } from './cluster-world.js';

const FAILURE = new StorageError('The simulated store failed.');

/** A faulty connection that also reaches the leases. A change to them may land and still report failure. */
export class LeasedStore extends FaultyStore {
  readonly leases: LeaseStore;
  /** Resolves when a node that is joining first calls, by which time the cluster's modules have loaded. */
  readonly called: Promise<void>;

  constructor(world: ClusterWorld, process: SimProcess, weather: StoreWeather) {
    super(process, weather);
    const { leases } = world.store;
    const change = <Result>(land: () => Promise<Result>): Promise<Result> =>
      world.strikes('lease call lands but reports failure', weather.failureRate, process.name)
        ? this.call('commit', () => land().then(() => Promise.reject(FAILURE)))
        : this.call('commit', land);
    let announceCall: () => void;
    this.called = new Promise((resolve) => (announceCall = resolve));
    this.leases = {
      identity(proposal) {
        announceCall();
        return change(() => leases.identity(proposal));
      },
      view: (afterRevision) => this.call('read', () => leases.view(afterRevision)),
      renew: (member, termMs) => change(() => leases.renew(member, termMs)),
      evict: (memberId, unlessRenewedAfterMs) => change(() => leases.evict(memberId, unlessRenewedAfterMs)),
      release: (holder, scopes) => change(() => leases.release(holder, scopes)),
      acquire: (holder, claims) =>
        change(async () => {
          const granted = await leases.acquire(holder, claims);
          world.ledger.granted(process.name, granted);
          return granted;
        }),
    };
  }
}
