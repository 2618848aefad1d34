import type { Backlog, RosterMember } from '@vertep/store';
import { causeOf } from '../lists/letter-table.js';
import { MOST_UNREAD, type Subscription, healthOf } from '../lists/subscriptions-page.js';
import { TROUBLES, type Trouble } from '../lists/troubles.js';
import { figure, fromNow, lastPart, span } from '../parts/format.js';
import { linkTo } from '../parts/navigation.js';
import type { Tone } from '../parts/values.js';

/** A job that has waited less than this is simply next. */
const BACKLOG_MS = 10_000;

/** After this long, a node that failed is no longer news. */
const FRESH_FAILURE_MS = 3_600_000;

/** The answer of `/v1/attention`. */
export interface Attention {
  hasActors: boolean;
  most: number;
  deadLetters: { reason: string; letters: number }[];
  backlogs: Backlog[];
  troubles: { kind: Trouble['kind']; actors: number }[];
  paused: number;
  longInState: { type: string; state: string; actors: number }[];
  gone: (RosterMember & { isBack: boolean })[];
}

/** One line of the first page. `danger` needs somebody; the rest may. */
export interface Concern {
  tone: Tone;
  figure: string;
  title: string;
  detail: string;
  link: string;
}

/** All that an operator should know of, gravest first. */
export function concernsOf(attention: Attention, subscriptions: Subscription[], longMs: number): Concern[] {
  const line = (
    tone: Tone,
    count: number,
    [one, many]: [string, string],
    detail: string,
    link: string,
  ): Concern[] =>
    count > 0
      ? [{ tone, figure: figure(count, attention.most), title: count === 1 ? one : many, detail, link }]
      : [];
  const nouns = (before: string, noun: string, after = ''): [string, string] => [
    `${before}${noun}${after}`,
    `${before}${noun}s${after}`,
  ];

  const troubles = attention.troubles.flatMap(({ kind, actors }) =>
    line(
      'danger',
      actors,
      nouns('', 'actor', `: ${TROUBLES[kind].title.toLowerCase()}`),
      TROUBLES[kind].advice,
      linkTo('troubles', { kind }),
    ),
  );
  const jobs = attention.backlogs.flatMap(({ worker, failed, retrying, waiting, oldestAtMs = Infinity }) => {
    const link = (status: string): string => linkTo('jobs', { worker, status });
    const isBacklog =
      Date.now() - oldestAtMs > BACKLOG_MS && (waiting > retrying || waiting >= attention.most);
    return [
      ...line('danger', failed, nouns('failed ', 'job'), worker, link('failed')),
      ...line('warning', retrying, nouns('', 'job', ' being retried'), worker, link('retrying')),
      ...line(
        'warning',
        isBacklog ? waiting : 0,
        nouns('waiting ', 'job'),
        `${worker}. The oldest was asked for ${fromNow(oldestAtMs)}.`,
        link('waiting'),
      ),
    ];
  });
  const letters = attention.deadLetters.flatMap(({ reason, letters: count }) =>
    line(
      'danger',
      count,
      nouns('dead ', 'letter', `: ${reason}`),
      causeOf(reason),
      linkTo('letters', { reason }),
    ),
  );
  const members = (['failed', 'left'] as const).flatMap((status) => {
    const gone = attention.gone.filter((member) => member.status === status);
    const detail = gone
      .map(({ name, silentMs, isBack }) => `${name}, ${span(silentMs)} ago${isBack ? ', and is back' : ''}`)
      .join('; ');
    const isUrgent =
      status === 'failed' && gone.some(({ silentMs, isBack }) => !isBack && silentMs < FRESH_FAILURE_MS);
    return line(
      isUrgent ? 'danger' : 'plain',
      gone.length,
      nouns('', 'node', ` ${status}`),
      detail,
      linkTo('cluster'),
    );
  });
  const paused = line(
    'warning',
    attention.paused,
    nouns('paused ', 'actor'),
    'Mail, timers and jobs wait until an actor is resumed.',
    linkTo('actors', { status: 'paused' }),
  );
  const long = attention.longInState.flatMap(({ type, state, actors }) =>
    line(
      'plain',
      actors,
      nouns('', 'actor', ` in ${state} for over ${span(longMs)}`),
      lastPart(type),
      linkTo('actors', { type, state, status: 'running', inStateFor: longMs }),
    ),
  );
  const all = [
    ...members,
    ...troubles,
    ...jobs,
    ...letters,
    ...subscriptions.flatMap(lagOf),
    ...paused,
    ...long,
  ];
  return (['danger', 'warning', 'plain'] as const).flatMap((tone) =>
    all.filter((concern) => concern.tone === tone),
  );
}

function lagOf(subscription: Subscription): Concern[] {
  const { name, unread, lagMs, lastError } = subscription;
  const [health, tone] = healthOf(subscription);
  if (tone === 'good' || tone === 'plain') return [];
  const detail = `It is ${health}, and ${span(lagMs)} behind. ${tone === 'danger' ? lastError!.message : ''}`;
  return [
    {
      tone,
      figure: figure(unread, MOST_UNREAD),
      title: `unread by the subscription ${name}`,
      detail,
      link: linkTo('subscriptions'),
    },
  ];
}
