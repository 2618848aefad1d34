import { Address, type FoundActor } from '@vertep/runtime';
import type { JSX } from 'preact';
import { ITEMS_PER_READ, collect } from '../actions/batch.js';
import { AskButton } from '../actions/buttons.js';
import { type Rewinding, erase, pause, resume, rewind, terminate } from '../actions/operations.js';
import { Awaited, Card, Problem } from '../parts/card.js';
import { figure, lastPart, localTime } from '../parts/format.js';
import { type ViewProps, linkTo } from '../parts/navigation.js';
import { PAGE, Pager, Table } from '../parts/table.js';
import { States, Status, Value, When } from '../parts/values.js';
import { get } from '../server/api.js';
import { useLoad } from '../server/reads.js';
import { columnsOf, filterOf } from './search.js';

const MOST_COUNTED = 10_000;

/** The actors that a search selects, and what can be done to them all. `isTyping` is set while a newer search waits. */
export function Results({ fields, isTyping }: ViewProps & { isTyping: boolean }): JSX.Element {
  const { type, key = '', asOf, where, after, orderBy, descending, columns, ...others } = fields;
  // A search that may read many actors is not made again by itself.
  const everyMs = key || asOf || where ? undefined : 5000;
  const page = useLoad(
    ['find', fields],
    (signal) =>
      get<FoundActor[]>(
        'find',
        { ...filterOf(fields), orderBy, descending, select: columns, after, limit: PAGE + 1 },
        signal,
      ),
    { everyMs },
  );
  const { value: total, error: countError } = useLoad(
    ['count', { type, key, asOf, where, ...others }],
    (signal) => get<{ count: number }>('count', { ...filterOf(fields), atMost: MOST_COUNTED }, signal),
    { everyMs, enabled: after !== undefined || page.value?.[PAGE] !== undefined },
  );
  const actors = page.value?.slice(0, PAGE) ?? [];
  const isCut = after !== undefined || page.value?.[PAGE] !== undefined;
  const extent = isCut
    ? `${actors.length} of ${total ? figure(total.count, MOST_COUNTED) : 'more'} actors`
    : `${actors.length} ${actors.length === 1 ? 'actor' : 'actors'}`;
  const title = page.value ? `${extent}${asOf ? ` as of ${localTime(Number(asOf))}` : ''}` : 'Actors';
  return (
    <Card
      title={title}
      isBehind={isTyping}
      aside={actors.length > 0 && !isTyping && <ListActions fields={fields} />}
    >
      <Awaited read={page} />
      {isCut && !page.error && <Problem error={countError} />}
      {actors.length > 0 && <ActorTable actors={actors} fields={fields} />}
      {page.value?.length === 0 && <p class="empty">No actor matches.</p>}
      <Pager view="actors" fields={fields} next={page.value?.[PAGE] && actors.at(-1)!.cursor} />
      {type && page.value?.length === 0 && key.trim() && !/\p{Cs}/u.test(key) && !asOf && (
        <footer>
          <a
            href={linkTo('actor', {
              address: key.includes(`${type}/`) ? key.trim() : Address.virtualActor(type, key.trim()),
            })}
          >
            Open the {lastPart(type)} “{key.trim()}”, to send it its first event
          </a>
        </footer>
      )}
    </Card>
  );
}

/** A list of the past can only be rewound to that time. The other actions would hit actors that have moved on. */
function ListActions({ fields }: ViewProps): JSX.Element {
  const findRows = (signal: AbortSignal): Promise<FoundActor[]> => {
    const filter = filterOf(fields);
    return collect(async (after) => {
      const items = await get<FoundActor[]>('find', { ...filter, after, limit: ITEMS_PER_READ }, signal);
      return { items, next: items[ITEMS_PER_READ - 1]?.cursor };
    });
  };
  if (fields.asOf) {
    const findPast = async (signal: AbortSignal): Promise<Rewinding[]> =>
      (await findRows(signal)).map(({ address, position }) => ({ actor: address, position }));
    return (
      <AskButton operation={rewind} find={findPast}>
        Rewind all to that time
      </AskButton>
    );
  }
  const find = async (signal: AbortSignal): Promise<string[]> =>
    (await findRows(signal)).map(({ address }) => address);
  return (
    <div class="row" role="group" aria-label="For all that match">
      {[pause, resume, terminate, erase].map((operation) => (
        <AskButton operation={operation} find={find}>
          {operation.verb} all
        </AskButton>
      ))}
    </div>
  );
}

function ActorTable({ actors, fields }: ViewProps & { actors: FoundActor[] }): JSX.Element {
  const variable = (
    name: string,
  ): { name: string; head: JSX.Element; cell: (actor: FoundActor) => JSX.Element } => {
    const isSorted = fields.orderBy === name;
    const descending = isSorted && fields.descending ? undefined : 'true';
    const href = linkTo('actors', { ...fields, after: undefined, orderBy: name, descending });
    return {
      name,
      head: (
        <a href={href} title={`Sort by ${name}`}>
          {name}
          {isSorted && (fields.descending ? ' ↓' : ' ↑')}
        </a>
      ),
      cell: ({ data }) => <Value value={data && Object.hasOwn(data, name) ? data[name] : undefined} />,
    };
  };
  const link = ({ address, key, position }: FoundActor): JSX.Element => (
    <a class="key" href={linkTo('actor', { address, at: fields.asOf && position })}>
      {key}
    </a>
  );
  return (
    <Table
      rows={actors}
      keyOf={({ address }) => address}
      columns={[
        { name: 'Key', cell: link },
        !fields.type && { name: 'Type', cell: ({ type }) => <span title={type}>{lastPart(type)}</span> },
        {
          name: 'State',
          cell: ({ configuration, status }) => (
            <>
              <States ids={configuration} /> {status !== 'running' && <Status status={status} />}
            </>
          ),
        },
        ...columnsOf(fields).map(variable),
        { name: 'Entered', isMinor: true, cell: ({ enteredAtMs }) => <When timeMs={enteredAtMs} /> },
        { name: 'Last entry', cell: ({ lastEntryAtMs }) => <When timeMs={lastEntryAtMs} /> },
        { name: 'Entries', isMinor: true, isNumber: true, cell: ({ position }) => figure(position) },
      ]}
    />
  );
}
