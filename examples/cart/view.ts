import type { LinkStatus } from 'vertep/web';
import { ITEMS, type Item, PRICES, totalOf } from './catalogue.js';

const STATES = {
  shopping: 'Add what you like, and check out.',
  ordering: 'Your order is saved, and waits for the shop’s answer.',
  ordered: 'Thank you. The shop has your order.',
};

const LINKS: Record<LinkStatus, string> = {
  connecting: 'Connecting…',
  open: 'Online',
  offline: 'Offline',
  refused: 'The shop refused the connection',
  closed: 'Offline',
};

const money = (cents: number): string =>
  (cents / 100).toLocaleString('en', { style: 'currency', currency: 'EUR' });
const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const button = (id: string): HTMLButtonElement => element(id);

/** Adds a row for each item that the shop sells. */
export function listItems(change: (how: 'add' | 'remove', item: Item) => void): void {
  for (const item of ITEMS) {
    const row = document.importNode(element<HTMLTemplateElement>('row').content, true);
    row.querySelector('.name')!.textContent = item;
    row.querySelector('.price')!.textContent = money(PRICES[item]);
    row.querySelector('output')!.id = `count-${item}`;
    for (const how of ['add', 'remove'] as const) {
      const control = row.querySelector<HTMLButtonElement>(`.${how}`)!;
      Object.assign(control, {
        id: `${how}-${item}`,
        ariaLabel: `${how} ${item}`,
        onclick: () => change(how, item),
      });
    }
    element('items').append(row);
  }
}

export function onCheckout(checkOut: () => void): void {
  button('checkout').onclick = checkOut;
}

export function showCart(
  state: keyof typeof STATES,
  { items, notice }: { items: Item[]; notice: string },
): void {
  for (const item of ITEMS) {
    const count = items.filter((each) => each === item).length;
    element(`count-${item}`).textContent = String(count);
    button(`remove-${item}`).disabled = count === 0;
  }
  element('total').textContent = money(totalOf(items));
  element('state').textContent = STATES[state];
  element('notice').textContent = notice;
  element<HTMLFieldSetElement>('shop').disabled = state !== 'shopping';
  button('checkout').disabled = items.length === 0;
}

export function showLink(status: LinkStatus): void {
  element('link').textContent = LINKS[status];
}

/** With no arguments, it takes the last problem away. */
export function showProblem(what = '', cause?: unknown): void {
  element('problem').textContent = cause instanceof Error ? `${what} ${cause.message}` : what;
}
