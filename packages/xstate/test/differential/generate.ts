import {
  and,
  assign,
  cancel,
  emit,
  enqueueActions,
  fromPromise,
  fromTransition,
  log,
  not,
  or,
  raise,
  sendTo,
  setup,
  spawnChild,
  stateIn,
  stopChild,
} from 'xstate';

export const EVENTS = ['a', 'b', 'c', 'item', 'item.add', 'item.add.more', 'two words'];
const DESCRIPTORS = [...EVENTS, 'a', 'b', 'c', 'item.*', 'item.add.*', '*'];
const KEYS = ['p', 'q', 'r', 'with space'];

/** Mulberry32. */
export function randomOf(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    chance: (odds: number) => next() < odds,
    pick: (items) => items[below(items.length)],
    upTo: (most: number, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index)),
  };
}

/** Every assignment folds a number into `n`, so `n` tells the order of all of them. */
const fold = (n: number, salt: number) => (n * 31 + salt) % 9973;

/**
 * A machine made at random. It tells `world` of its custom actions, and has it settle its promises. Whatever can start
 * a cycle spends `fuel`.
 */
export function generate(random, world, depth = 0) {
  const { below, chance, pick, upTo } = random;
  const nodes = [];
  const root = skeleton(undefined, depth === 0 ? 0 : 1);
  const hasChildren = depth < 2 && chance(depth === 0 ? 0.5 : 0.25);
  const childIds = ['kid', 'other'];
  let made = 0;

  function skeleton(parent, level, key?, type?) {
    const isLeaf = level >= 3 || nodes.length > 9 || (parent && chance(0.6));
    type ??= isLeaf ? 'atomic' : chance(0.35) ? 'parallel' : 'compound';
    const node = { id: `s${nodes.length}`, key, type, parent, children: [] };
    nodes.push(node);
    if (type !== 'parallel' && type !== 'compound') return node;
    for (const childKey of KEYS.slice(0, 2 + below(parent ? 2 : 3))) {
      const isFinal = childKey !== 'p' && chance(type === 'parallel' ? 0.05 : parent ? 0.3 : 0.15);
      node.children.push(skeleton(node, level + 1, childKey, isFinal ? 'final' : undefined));
    }
    if (chance(0.3)) node.children.push(skeleton(node, level + 1, 'history', 'history'));
    return node;
  }

  const event = () => ({ type: pick(EVENTS), by: below(5) });
  const delay = () => pick([10, 20, 30, 'fixed', 'computed', ({ context }) => 10 * (context.n % 4) + 10]);
  const fuelled = (enqueueOne) =>
    enqueueActions((args) => {
      if (args.context.fuel <= 0) return;
      args.enqueue.assign({ fuel: args.context.fuel - 1 });
      enqueueOne(args);
    });

  function guard(nesting = 0) {
    const inner = () => guard(nesting + 1);
    const other = pick(nodes.slice(1)) ?? root;
    return pick([
      () => 'even',
      () => ({ type: 'above', params: below(9973) }),
      () => ({ type: 'above', params: ({ event }) => (event.by ?? 2) * 2000 }),
      () =>
        ({ context }) =>
          context.n % 3 !== 0,
      () => stateIn(`#${other.id}`),
      ...(nesting < 2
        ? [() => not(inner()), () => and([inner(), inner()]), () => or([inner(), inner()])]
        : []),
    ])();
  }

  function action() {
    const [salt, sent, timer, child, condition] = [
      ++made,
      event(),
      pick(['t1', 't2']),
      pick(childIds),
      guard(),
    ];
    const own = [
      () => ({ type: 'note', params: salt }),
      () => ({ type: 'note', params: ({ context }) => [salt, context.items.length] }),
      () => (args) => world.note(args, `inline ${salt}`),
      () => ({ type: 'fold', params: salt }),
      () =>
        assign({
          n: ({ context, event }) => fold(context.n, salt + (event.by ?? 0)),
          was: ({ context }) => context.n,
        }),
      () =>
        assign(({ context }) => ({
          items: [...context.items.slice(-2), { n: context.n, at: new Date(salt) }],
        })),
      () => assign(({ context }) => (context.items.push({ n: salt }), {})),
      () =>
        assign({
          seen: ({ self }) => JSON.stringify([self.getSnapshot().value, [...self.getSnapshot().tags].sort()]),
        }),
      () => fuelled(({ enqueue }) => enqueue.raise(sent)),
      () => fuelled(({ enqueue, self }) => enqueue.sendTo(self, sent)),
      () => raise(sent, { delay: delay(), ...(depth === 0 && chance(0.7) && { id: timer }) }),
      () => cancel(timer),
      () => log(({ context }) => context.n, `log ${salt}`),
      () => emit(({ context }) => ({ type: 'emitted', n: context.n })),
      () =>
        enqueueActions(({ enqueue, check, context }) => {
          enqueue({ type: 'fold', params: salt });
          if (check(condition)) enqueue((args) => world.note(args, `enqueued ${salt} ${context.n}`));
          enqueue(
            enqueueActions(({ enqueue: inner }) => inner((args) => world.note(args, `nested ${salt}`))),
          );
        }),
    ];
    // `self.getSnapshot()` throws until the actor has started.
    if (chance(0.9)) own.splice(7, 1);
    const later = chance(0.3) ? { delay: 20 } : undefined;
    const childOf = ({ self, context }) =>
      context.refs[child] ?? (context.started && self.getSnapshot().children[child]);
    const withChildren = [
      () => fuelled((args) => childOf(args) && args.enqueue.sendTo(childOf(args), sent, later)),
      () => fuelled((args) => childOf(args) && args.enqueue.sendTo(childOf(args), sent, later)),
      () =>
        fuelled(({ system, enqueue }) => system.get('tally') && enqueue.sendTo(system.get('tally'), sent)),
      () =>
        fuelled(({ enqueue, self }) =>
          enqueue.assign(({ spawn, context }) => ({
            refs: {
              ...context.refs,
              [`spawned${context.fuel}`]: spawn('machine', {
                id: `spawned${context.fuel}`,
                input: { n: salt, owner: self },
              }),
            },
          })),
        ),
      () =>
        fuelled(({ context, enqueue }) =>
          Object.values(context.refs).forEach((ref) => enqueue.sendTo(ref, sent)),
        ),
      () =>
        enqueueActions(({ context, enqueue }) => {
          const [first, ...rest] = Object.entries(context.refs);
          if (!first) return;
          enqueue.assign({
            seen: JSON.stringify([first[1].getSnapshot().value, first[1].getSnapshot().output]),
            refs: Object.fromEntries(rest),
          });
          enqueue.stopChild(first[1]);
        }),
      () =>
        assign({
          n: ({ context, system }) => fold(context.n, system.get('tally')?.getSnapshot().context.sum ?? 0),
        }),
      () => [stopChild('loose'), spawnChild('machine', { id: 'loose', input: { n: salt } })],
    ];
    const withParent = [
      () => fuelled(({ enqueue }) => enqueue.sendParent(sent, later)),
      () => fuelled(({ enqueue, context }) => context.owner && enqueue(sendTo(context.owner, sent))),
    ];
    return pick(depth > 0 && chance(0.3) ? withParent : hasChildren && chance(0.35) ? withChildren : own)();
  }

  const actions = (most) => upTo(most, action).flat();

  function targetOf(source) {
    const near = source.parent?.children ?? source.children;
    const target = chance(0.6) && near.length > 0 ? pick(near) : pick(nodes);
    const regions =
      target.type === 'parallel' ? target.children.filter(({ type }) => type === 'compound') : [];
    if (regions.length > 1 && chance(0.5)) return regions.map((region) => `#${pick(region.children).id}`);
    if (target.parent === source) return `.${target.key}`;
    return source.parent && target.parent === source.parent ? target.key : `#${target.id}`;
  }

  const transition = (source) => ({
    ...(chance(0.75) && { target: targetOf(source) }),
    ...(chance(0.3) && { guard: guard() }),
    ...(chance(0.2) && { reenter: true }),
    actions: actions(2),
  });

  function fuelledTransition(source) {
    const { guard: given, actions: rest, ...fields } = transition(source);
    return { ...fields, guard: given ? and(['fuelled', given]) : 'fuelled', actions: ['spend', ...rest] };
  }

  function invokeOf(node) {
    const common = {
      onDone: fuelledTransition(node),
      onError: { target: targetOf(node), actions: 'keepError' },
    };
    common.onDone.actions.push('keepOutput');
    if (chance(0.4))
      return { ...common, id: `wait-${node.id}`, src: 'wait', input: ({ context }) => context.n };
    const id = childIds.find((each) => !nodes.some((other) => other.childId === each)) ?? `of-${node.id}`;
    node.childId = id;
    const onSnapshot = {
      actions: assign({ n: ({ context, event }) => fold(context.n, event.snapshot.context.n) }),
    };
    return {
      ...common,
      id,
      src: 'machine',
      input: ({ context }) => ({ n: context.n }),
      ...(chance(0.3) && { onSnapshot }),
    };
  }

  function configOf(node) {
    const { id, type, children, parent } = node;
    if (type === 'history') {
      const target = chance(0.4) && parent.type === 'compound' ? parent.children[1].key : undefined;
      return { id, type, history: pick(['shallow', 'deep']), target };
    }
    const config = {
      id,
      entry: actions(chance(0.6) ? 2 : 0),
      exit: actions(chance(0.4) ? 2 : 0),
      tags: upTo(1, () => id),
    };
    if (type === 'final') return { ...config, type, output: ({ context }) => ({ from: id, n: context.n }) };
    const forbiddenOr = () =>
      chance(0.08) ? undefined : [transition(node), ...upTo(1, () => transition(node))];
    config.on = Object.fromEntries(upTo(4, () => [pick(DESCRIPTORS), forbiddenOr()]));
    if (config.on['*']) config.on['*'] = fuelledTransition(node);
    if (chance(0.15)) config.always = fuelledTransition(node);
    if (chance(0.25))
      config.after = Object.fromEntries(
        upTo(2, () => [pick([10, 30, 'fixed', 'computed']), transition(node)]),
      );
    if (hasChildren && chance(0.3)) config.invoke = invokeOf(node);
    if (children.length === 0) return config;
    if (parent && chance(0.6)) config.onDone = fuelledTransition(node);
    config.onDone?.actions.push('keepOutput');
    config.states = Object.fromEntries(children.map((child) => [child.key, configOf(child)]));
    return type === 'parallel'
      ? { ...config, type }
      : { ...config, initial: chance(0.2) ? { target: 'p', actions: actions(1) } : 'p' };
  }

  const config = configOf(root);
  if (hasChildren && depth === 0)
    config.invoke = [config.invoke ?? [], { src: 'tally', systemId: 'tally' }].flat();
  return setup({
    actors: hasChildren
      ? {
          machine: generate(random, world, depth + 1),
          wait: fromPromise((args) => world.wait(args)),
          tally: fromTransition(({ sum }, { by }) => ({ sum: sum + (by ?? 0) }), { sum: 0 }),
        }
      : {},
    actions: {
      note: () => world.note({}, 'the action that `provide` replaces'),
      fold: assign({ n: ({ context }, salt) => fold(context.n, salt) }),
      spend: assign({ fuel: ({ context }) => context.fuel - 1 }),
      keepOutput: assign({ output: ({ event }) => event.output }),
      keepError: assign({ error: ({ event }) => event.error }),
    },
    guards: {
      even: ({ context }) => context.n % 2 === 0,
      above: ({ context }, least) => context.n > least,
      fuelled: ({ context }) => context.fuel > 0,
    },
    delays: { fixed: 20, computed: ({ context }) => 10 + (context.n % 25) },
  })
    .createMachine({
      ...config,
      context: ({ input }) => ({
        n: input.n,
        owner: input.owner,
        fuel: depth === 0 ? 12 : 4,
        items: [],
        refs: {},
        started: false,
      }),
      after: { ...config.after, 5: { actions: assign({ started: true }) } },
      output: ({ context, event }) => ({ n: context.n, inner: event.output }),
    })
    .provide({ actions: { note: (args, params) => world.note(args, `named ${String(params)}`) } });
}
