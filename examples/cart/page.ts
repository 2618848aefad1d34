import { IndexedDbStore, connectWebSocket, createNode } from 'vertep/web';
import { CART_TYPE, addressesFor } from './addresses.js';
import { cart as cartChart } from './cart.js';
import type { Item } from './catalogue.js';
import { listItems, onCheckout, showCart, showLink, showProblem } from './view.js';

async function openCart(): Promise<void> {
  const storage = await IndexedDbStore.open('cart');
  const { key, order } = await addressesFor(storage.id);
  const node = createNode({ storage });
  const cart = (await node.host(CART_TYPE, cartChart)).get(key);
  connectWebSocket(node, { url: '/v1/link', credential: storage.id, maxBackoffMs: 2000, onStatus: showLink });
  await node.start();

  const send = (event: Parameters<typeof cart.send>[0]): void =>
    void cart.send(event).then(
      () => showProblem(),
      (error: unknown) => showProblem('That change could not be saved.', error),
    );
  let shown: Item[] = [];
  listItems((name, item) => send({ name, data: item }));
  onCheckout(() => send({ name: 'checkout', data: { order, shown } }));

  await cart.spawn();
  await cart.watch().forEach(({ configuration, data }) => {
    shown = data.items;
    showCart(configuration[0]!, data);
  });
}

openCart().catch((error: unknown) =>
  showProblem('The cart cannot be opened. Let this site store data, and reload.', error),
);
// Some private windows have no service workers. The cart works there, but needs the server to load.
navigator.serviceWorker?.register('/offline.js').catch(console.warn);
