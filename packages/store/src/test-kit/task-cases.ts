import type { DueQuery, DueTask, JournalStore } from '../journal/journal-store.js';
import type { Task } from '../journal/write.js';
import { ACTOR, addressOf, commit, creation, ODD_TEXTS, range, task } from './samples.js';
import { same, sameMembers, testCase } from './test-case.js';

async function allDue(store: JournalStore, query: DueQuery): Promise<DueTask[]> {
  const page = await store.due(query);
  same(page.length <= query.limit, true, 'whether a page is within its limit');
  return page.length < query.limit
    ? page
    : [...page, ...(await allDue(store, { ...query, after: page.at(-1) }))];
}

/** A task as the wake index lists it. */
function listed(actor: string, { body, ...rest }: Task): object {
  return rest.kind === 'timer' ? { ...rest, actor, body } : { ...rest, actor };
}

/** Tasks and the wake index. */
export const taskCases = [
  testCase('tasks are listed by kind, in the order in which they were first put', async (store) => {
    await commit(store, {
      ...creation('42'),
      putTasks: [task('send', 'z', 9), task('timer', 'z', 2), task('send', 'b', 1)],
    });
    await commit(store, { actor: ACTOR, putTasks: [task('send', 'm', null)] });
    same(
      await store.tasks(ACTOR, 'send'),
      [task('send', 'z', 9), task('send', 'b', 1), task('send', 'm', null)],
      'sends',
    );
    same(await store.tasks(ACTOR, 'timer'), [task('timer', 'z', 2)], 'timers');
  }),

  testCase('putting a task again changes only its due time', async (store) => {
    await commit(store, {
      actor: ACTOR,
      putTasks: [task('mail', 'a', 1), task('mail', 'b', null), task('mail', 'c', 3)],
    });
    await commit(store, {
      actor: ACTOR,
      putTasks: [task('mail', 'b', 7, 'new body'), task('mail', 'a', null, 'new body')],
    });
    same(
      await store.tasks(ACTOR, 'mail'),
      [task('mail', 'a', null), task('mail', 'b', 7), task('mail', 'c', 3)],
      'mail',
    );
    const due = [task('mail', 'c', 3), task('mail', 'b', 7)].map((each) => listed(ACTOR, each));
    same(await store.due({ untilMs: 100, limit: 10 }), due, 'due');
  }),

  testCase('a task put twice in one write keeps its first body and its last due time', async (store) => {
    await commit(store, {
      actor: ACTOR,
      putTasks: [task('send', 'a', 1), task('send', 'b', 2), task('send', 'a', 3, 'new body')],
    });
    same(await store.tasks(ACTOR, 'send'), [task('send', 'a', 3), task('send', 'b', 2)], 'sends');
  }),

  testCase('tasks are removed after they are put, and a missing one is passed over', async (store) => {
    const putTasks = [task('timer', 'a', 1), task('work', 'a', 1), task('timer', 'b', 1)];
    await commit(store, {
      actor: ACTOR,
      putTasks,
      removeTasks: [task('timer', 'a', 1), task('timer', 'missing', 1)],
    });
    await commit(store, { actor: ACTOR, removeTasks: [{ kind: 'timer', id: 'b' }] });
    same(await store.tasks(ACTOR, 'timer'), [], 'timers');
    same(await store.due({ untilMs: 1, limit: 10 }), [listed(ACTOR, task('work', 'a', 1))], 'due');
  }),

  testCase('a task that was removed is a new task when it is put again', async (store) => {
    await commit(store, { actor: ACTOR, putTasks: [task('send', 'a', 1), task('send', 'b', 1)] });
    await commit(store, { actor: ACTOR, removeTasks: [{ kind: 'send', id: 'a' }] });
    await commit(store, { actor: ACTOR, putTasks: [task('send', 'a', 2, 'new body')] });
    same(await store.tasks(ACTOR, 'send'), [task('send', 'b', 1), task('send', 'a', 2, 'new body')], 'sends');
  }),

  testCase('odd ids are distinct tasks', async (store) => {
    const putTasks = ODD_TEXTS.map((id) => task('timer', id, 1));
    await commit(store, { actor: ACTOR, putTasks });
    same(await store.tasks(ACTOR, 'timer'), putTasks, 'timers');
    sameMembers(
      (await allDue(store, { untilMs: 1, limit: 2 })).map(({ id }) => id),
      ODD_TEXTS,
      'due',
    );
    await commit(store, { actor: ACTOR, removeTasks: putTasks.filter((_, index) => index % 2 === 0) });
    same(
      await store.tasks(ACTOR, 'timer'),
      putTasks.filter((_, index) => index % 2 === 1),
      'the rest',
    );
  }),

  testCase(
    'due includes its bound, selects by kind, and leaves out tasks that are never due',
    async (store) => {
      const putTasks = [
        task('timer', 'far', 2 ** 45),
        task('timer', 'at', 10),
        task('send', 'early', 0),
        task('mail', 'never', null),
      ];
      await commit(store, { actor: ACTOR, putTasks });
      const ids = async (query: Partial<DueQuery>) =>
        (await store.due({ untilMs: 10, limit: 10, ...query })).map(({ id }) => id);
      same(await ids({}), ['early', 'at'], 'until 10');
      same(await ids({ untilMs: 9 }), ['early'], 'until 9');
      same(await ids({ kind: 'timer' }), ['at'], 'timers');
      same(await ids({ untilMs: Number.MAX_SAFE_INTEGER }), ['early', 'at', 'far'], 'all');
    },
  ),

  testCase('due pages through all actors in due order, ties included', async (store) => {
    const writes = range(1, 12).map((key) => ({
      actor: addressOf(String(key)),
      putTasks: range(1, 4).flatMap((id) => [
        task('timer', `t${id}`, (key * id) % 3),
        task('send', `t${id}`, 1),
      ]),
    }));
    await commit(store, ...writes);
    const all = await store.due({ untilMs: 5, limit: 1000 });
    sameMembers(
      all,
      writes.flatMap(({ actor, putTasks }) => putTasks.map((each) => listed(actor, each))),
      'tasks',
    );
    same(
      all,
      all.toSorted((a, b) => a.dueAtMs - b.dueAtMs),
      'order',
    );
    same(await allDue(store, { untilMs: 5, limit: 7 }), all, 'pages');
    same(
      await allDue(store, { untilMs: 5, limit: 7, kind: 'timer' }),
      all.filter(({ kind }) => kind === 'timer'),
      'timers',
    );
  }),

  testCase('due gives the body of a timer, and of no other task', async (store) => {
    const putTasks = [
      task('timer', 'a', 1),
      task('send', 'a', 2),
      task('work', 'a', 3),
      task('mail', 'a', 4),
    ];
    await commit(store, { actor: ACTOR, putTasks });
    same(
      (await store.due({ untilMs: 4, limit: 10 })).map(({ kind, body }) => [kind, body ?? 'none']),
      [
        ['timer', putTasks[0]!.body],
        ['send', 'none'],
        ['work', 'none'],
        ['mail', 'none'],
      ],
      'bodies',
    );
  }),

  testCase('due goes on after a task that has since been removed', async (store) => {
    await commit(store, { actor: ACTOR, putTasks: range(1, 6).map((id) => task('timer', `t${id}`, 1)) });
    const all = await store.due({ untilMs: 1, limit: 6 });
    const page = await store.due({ untilMs: 1, limit: 3 });
    await commit(store, { actor: ACTOR, removeTasks: page });
    same(await store.due({ untilMs: 1, limit: 6, after: page.at(-1) }), all.slice(3), 'the next page');
  }),
];
