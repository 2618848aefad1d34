import { Address, type FoundActor } from '@vertep/runtime';
import type { ActorCounts } from '@vertep/store';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Place, linkTo, replacePlace, useKeys, useTitle } from './parts/navigation.js';
import { Card, Problem, States, Table, When } from './parts/common.js';
import { lastPart } from './parts/format.js';
import { get } from './server/api.js';
import { useLoaded, useTicks } from './server/loading.js';

const PAGE = 50;

/** Actors by type and state, with a search of their keys. */
export function ActorsPage({ fields }: Pick<Place, 'fields'>): JSX.Element {
  const { type, state, key = '', after } = fields;
  const types = useLoaded(() => get<ActorCounts[]>('types'), [useTicks(10_000)]);
  const found = useLoaded(
    () => get<FoundActor[]>('find', { type, inState: state, keyContains: key, after, limit: PAGE + 1 }),
    [type, state, key, after, useTicks(3000)],
  );
  const search = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => search.current?.focus() });
  const title = [type ? lastPart(type) : 'All actors', state].filter(Boolean).join(' in ');
  useTitle(title);

  const actors = found.value?.slice(0, PAGE) ?? [];
  const hasMore = found.value !== undefined && found.value.length > PAGE;
  const box = (
    <input
      ref={search}
      type="search"
      aria-label="Search keys"
      placeholder="Search keys  ( / )"
      value={key}
      onInput={(event) => replacePlace('actors', { type, state, key: event.currentTarget.value })}
    />
  );
  return (
    <div class="browse">
      <Filters types={types.value ?? []} fields={fields} />
      <Card title={title} aside={box}>
        <Problem error={found.error ?? types.error} />
        {actors.length > 0 && <ActorTable actors={actors} />}
        {found.value?.length === 0 && (
          <p class="empty">
            {key || state ? 'No actor matches.' : 'No actors yet. An actor appears with its first event.'}
          </p>
        )}
        {(after || hasMore) && (
          <footer>
            {after && <a href={linkTo('actors', { type, state, key })}>First page</a>}
            {hasMore && (
              <a href={linkTo('actors', { type, state, key, after: actors.at(-1)?.address })}>Next page</a>
            )}
          </footer>
        )}
        {type && <OpenByKey type={type} text={key} isListed={actors.some((actor) => actor.key === key)} />}
      </Card>
    </div>
  );
}

function Filters({ types, fields }: { types: ActorCounts[] } & Pick<Place, 'fields'>): JSX.Element {
  const filter = (name: string, count: number, type?: string, state?: string): JSX.Element => (
    <a
      class={state === undefined ? 'type' : 'state'}
      href={linkTo('actors', { type, state, key: fields.key })}
      title={state ?? type}
      aria-current={type === fields.type && state === fields.state ? 'true' : undefined}
    >
      <span>{name}</span> <span class="count">{count.toLocaleString('en')}</span>
    </a>
  );
  const total = types.reduce((sum, { actors }) => sum + actors, 0);
  return (
    <nav class="filters" aria-label="Types and states">
      {filter('All actors', total)}
      {types.map(({ type, actors, states }) => (
        <div key={type}>
          {filter(lastPart(type), actors, type)}
          {states
            .toSorted((a, b) => b.actors - a.actors || a.id.localeCompare(b.id))
            .map(({ id, actors: count }) => filter(id, count, type, id))}
        </div>
      ))}
    </nav>
  );
}

function ActorTable({ actors }: { actors: FoundActor[] }): JSX.Element {
  return (
    <Table columns={['Key', 'Type', 'State', 'Entered', 'Entries', 'Status']}>
      {actors.map((actor) => (
        <tr key={actor.address}>
          <td>
            <a class="key" href={linkTo('actor', { address: actor.address })}>
              {actor.key}
            </a>
          </td>
          <td title={actor.type}>{lastPart(actor.type)}</td>
          <td>
            <States ids={actor.configuration} />
          </td>
          <td>
            <When timeMs={actor.enteredAtMs} />
          </td>
          <td>{actor.position.toLocaleString('en')}</td>
          <td class="muted">{actor.status}</td>
        </tr>
      ))}
    </Table>
  );
}

/** Every key names an actor, also one that has had no event yet. */
function OpenByKey({
  type,
  text,
  isListed,
}: {
  type: string;
  text: string;
  isListed: boolean;
}): JSX.Element | null {
  if (!text || isListed || /\p{Cs}/u.test(text)) return null;
  return (
    <footer>
      <a href={linkTo('actor', { address: Address.virtualActor(type, text) })}>
        Open the {lastPart(type)} with the key “{text}”
      </a>
    </footer>
  );
}
