import { namedNode, matchesPattern, quadLine } from '@vertep/rdf';
import { expect, test, vi } from 'vitest';
import { ACTOR, addressOf, append, commit, creation, entry, letter, range, sourceAfter } from './orders.js';

async function quadsOf(store, pattern) {
  const quads = [];
  for await (const page of store.quads.match(pattern)) quads.push(...page);
  return quads;
}

test('every pattern gives just the quads of the whole store that match it', async () => {
  const store = await sourceAfter(1);
  const sends = [{ to: addressOf('1'), name: 'go' }];
  await commit(store, { ...creation('42'), deadLetters: [letter('a/b', { to: ACTOR })] });
  await commit(
    store,
    append(ACTOR, entry(2, { sends, timers: [{ id: 't', name: 'go', dueAtMs: 1 }], cancelled: ['u'] })),
  );
  const all = await quadsOf(store, {});
  for (const quad of all) {
    for (const mask of range(1, 15)) {
      const places = ['subject', 'predicate', 'object', 'graph'].filter((_, index) => mask & (1 << index));
      const pattern = Object.fromEntries(places.map((place) => [place, quad[place]]));
      const expected = all.filter((each) => matchesPattern(each, pattern));
      expect((await quadsOf(store, pattern)).map(quadLine)).toEqual(expected.map(quadLine));
    }
  }
});

test.each([
  'SELECT ?id { GRAPH ?actor { ?s vt:inState ?state } ?state vt:id ?id }',
  'SELECT * { GRAPH ?actor { ?s ?p ?o OPTIONAL { ?d a vt:DeadLetter } } }',
  'SELECT * { ?entry vt:eventName ?name; vt:actor ?actor; vt:position ?position }',
])('%s reads only that actor, however many there are', async (body) => {
  const costWith = async (actorCount) => {
    const store = await sourceAfter(1);
    await commit(store, ...range(3, actorCount).map((key) => creation(String(key))));
    const [read, deadLetters, ...scans] = ['read', 'deadLetters', 'actors', 'actorsWithDeadLetters'].map(
      (name) => vi.spyOn(store, name),
    );
    let given = 0;
    const match = store.quads.match.bind(store.quads);
    store.quads.match = async function* (pattern) {
      for await (const page of match(pattern)) yield ((given += page.length), page);
    };
    const parameters = { actor: namedNode(ACTOR) };
    const { rows } = await store.query(`PREFIX vt: <https://w3id.org/vertep/vt#> ${body}`, { parameters });
    expect(rows).not.toEqual([]);
    for (const scan of scans) expect(scan).not.toHaveBeenCalled();
    for (const [actor] of [...read.mock.calls, ...deadLetters.mock.calls])
      expect(actor.startsWith(ACTOR)).toBe(true);
    return given;
  };
  expect(await costWith(500)).toBe(await costWith(50));
});
