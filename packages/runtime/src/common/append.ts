/**
 * Adds to a list that is made on demand. Most of a turn's lists get one item, and V8 answers a `push` on an empty
 * array with room for 17.
 */
export function append<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (!list?.length) return [item];
  list.push(item);
  return list;
}
