import type { HandleAnswer } from './handle-protocol.js';
import type { Node } from './node.js';
import type { Drivers } from './wiring/wire.js';

type Ports = Pick<Drivers, 'life' | 'work'>;

/** `Node.handle`. The port stays open until its handle or the node closes. It keeps calls in order while their server loads. */
export function openHandlePort(node: Node, { life, work }: Ports): MessagePort {
  life.signal.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  work.run(
    import('./handle-server.js').then(
      ({ HandleServer }) => new HandleServer(node, port1).listen(life.signal),
      (error: unknown) => {
        port1.postMessage({ type: 'close' } satisfies HandleAnswer);
        port1.close();
        throw error;
      },
    ),
  );
  return port2;
}
