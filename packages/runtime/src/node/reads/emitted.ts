import type { Subscriber } from 'rxjs';
import { Observable } from '../../common/observable.js';
import type { Emission } from '../../drivers/emissions.js';
import { follow } from '../../shell/abort.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'emissions' | 'life'>;

/** `Node.emitted`. */
export function emitted(drivers: Ports, address: string): Observable<Emission> {
  return new Observable((subscriber) => {
    listen(drivers, address, subscriber).catch((error: unknown) => subscriber.error(error));
  });
}

async function listen(
  { directory, emissions, life }: Ports,
  address: string,
  subscriber: Subscriber<Emission>,
): Promise<void> {
  // Without an await when the type is known, so that a job started just after subscribing is heard.
  const { actor } = directory.parse(address) ?? (await directory.require(address));
  if (life.isStopped) return subscriber.complete();
  subscriber.add(emissions.listen(actor, subscriber));
  subscriber.add(follow(life.signal, () => subscriber.complete()));
}
