import { statesOf } from '@vertep/core';
import type { ActorView, FoundActor } from '@vertep/runtime';
import type { JSX } from 'preact';
import { Card, Heading, Problem } from '../parts/card.js';
import { Diagram } from '../parts/diagram.js';
import { figure, lastPart } from '../parts/format.js';
import { type ViewProps, linkTo, useSettled, useTitle } from '../parts/navigation.js';
import { get } from '../server/api.js';
import { type TypeCounts, useChart, useTypes } from '../server/catalogue.js';
import { useLoad } from '../server/reads.js';
import { Filters } from './filters.js';
import { FirstActor } from './first-actor.js';
import { Results } from './results.js';

const MOST_SUGGESTED = 24;

/** Actors by type, state, variable and time. */
export function ActorsPage({ fields }: ViewProps): JSX.Element {
  const { type, state } = fields;
  const types = useTypes();
  const chosen = types.value?.find((each) => each.type === type);
  const key = useSettled(fields.key);
  const variables = useVariables(type);
  const title = [type ? lastPart(type) : 'All actors', state].filter(Boolean).join(' in ');
  useTitle(title);
  if (!type && types.value?.every(({ actors }) => actors === 0)) {
    return (
      <div class="stack reading">
        <Heading title="Actors" />
        <FirstActor />
      </div>
    );
  }
  return (
    <div class="browse">
      <Types types={types.value ?? []} fields={fields} />
      <div class="stack">
        <Heading title={title} note={type && <code>{type}</code>} />
        <Problem error={types.error} />
        {chosen && !fields.asOf && <TypeChart counts={chosen} fields={fields} />}
        <Filters fields={fields} variables={variables} />
        <Results fields={{ ...fields, key }} isTyping={key !== fields.key} />
      </div>
    </div>
  );
}

/** The variables that can be searched, as one actor has them. A typed chart declares none. */
function useVariables(type: string | undefined): string[] {
  const load = async (signal: AbortSignal): Promise<string[]> => {
    const [first] = await get<FoundActor[]>('find', { type, limit: 1 }, signal);
    const { data = {} } = first ? await get<ActorView>('state', { actor: first.address }, signal) : {};
    return Object.keys(data).filter((name) => typeof data[name] !== 'object' || data[name] === null);
  };
  return useLoad(['variables', type], load, { enabled: !!type }).value?.slice(0, MOST_SUGGESTED) ?? [];
}

/** A search of another state keeps its filters. One of another type drops those that name a variable. */
function linkOf(fields: ViewProps['fields'], type?: string, state?: string): string {
  const { key, status, idleFor, asOf } = fields;
  const kept = type === fields.type ? { ...fields, after: undefined } : { key, status, idleFor, asOf };
  return linkTo('actors', { ...kept, type, state });
}

/** On a narrow screen the types and states are one row, which scrolls. */
function reveal(link: HTMLElement | null): void {
  link?.parentElement?.scrollBy(link.getBoundingClientRect().x - innerWidth / 3, 0);
}

function Types({ types, fields }: ViewProps & { types: TypeCounts[] }): JSX.Element {
  const item = (name: string, count: number, type?: string, state?: string): JSX.Element => (
    <a
      key={`${type} ${state}`}
      class={state === undefined ? 'type' : 'state'}
      href={linkOf(fields, type, state)}
      title={state ?? type}
      ref={type === fields.type && state === fields.state ? reveal : undefined}
      aria-current={type === fields.type && state === fields.state ? 'true' : undefined}
    >
      <span>{name}</span> {!fields.asOf && <span class="count">{figure(count)}</span>}
    </a>
  );
  return (
    <nav class="types" aria-label="Types and states">
      {item(
        'All actors',
        types.reduce((sum, { actors }) => sum + actors, 0),
      )}
      {types.map((counts) => (
        <>
          {item(lastPart(counts.type), counts.actors, counts.type)}
          {counts.type === fields.type && (
            <StatesOfType counts={counts} item={(id, count) => item(id, count, counts.type, id)} />
          )}
        </>
      ))}
    </nav>
  );
}

/** Every state of the chart is offered, since one that is empty now may not have been at a past time. */
function StatesOfType({
  counts,
  item,
}: {
  counts: TypeCounts;
  item: (id: string, count: number) => JSX.Element;
}): JSX.Element | null {
  const { value: chart, error } = useChart(counts.version);
  if (!chart && !error) return null;
  const all = new Map(
    Array.from(chart ? statesOf(chart) : []).flatMap(({ id, kind }) => (kind === 'history' ? [] : [[id, 0]])),
  );
  for (const { id, actors } of counts.states) all.set(id, actors);
  return <>{Array.from(all, ([id, count]) => item(id, count))}</>;
}

function TypeChart({ counts, fields }: ViewProps & { counts: TypeCounts }): JSX.Element {
  const chart = useChart(counts.version);
  const badges = new Map(
    counts.states.map(({ id, actors }) => [
      id,
      { text: figure(actors), href: linkOf(fields, counts.type, id) },
    ]),
  );
  const statuses = Object.entries(counts.statuses).flatMap(([status, count]) =>
    count > 0 ? `${figure(count)} ${status}` : [],
  );
  return (
    <Card title="Where its actors are" aside={<span class="muted">{statuses.join(' · ')}</span>}>
      <Problem error={chart.error} />
      {chart.value && (
        <Diagram
          chart={chart.value}
          label="Actors in each state"
          active={fields.state ? [fields.state] : []}
          taken={[]}
          badges={badges}
        />
      )}
    </Card>
  );
}
