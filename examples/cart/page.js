import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { IndexedDbStore, connectWebSocket } from '@vertep/web';
import { CART_TYPE, addressesFor } from './addresses.js';
import cartXml from './cart.scxml';

const element = (id) => document.getElementById(id);
const show = (id, text) => (element(id).textContent = text);

const storage = await IndexedDbStore.open('cart');
const { cart, order } = await addressesFor(storage.id);
const node = createNode({ storage });
await node.registerType(CART_TYPE, readScxml(cartXml).chart);
connectWebSocket(node, {
  url: '/v1/link',
  credential: storage.id,
  maxBackoffMs: 2000,
  onStatus: (status) => show('link', status),
});
await node.start();
await node.spawn(cart);

node.watch(cart).subscribe(({ configuration: [state], data }) => {
  show('state', state);
  show('items', data.items.join(', '));
  show('total', data.totalCents === undefined ? '' : (data.totalCents / 100).toFixed(2));
  element('shop').disabled = state !== 'shopping';
  element('checkout').disabled = data.items.length === 0;
});

const send = (name, data) => node.send(cart, { name, data }).catch((error) => show('problem', error.message));
element('tea').onclick = () => send('add', 'tea');
element('mug').onclick = () => send('add', 'mug');
element('checkout').onclick = () => send('checkout', { order });

await navigator.serviceWorker.register('/offline.js');
