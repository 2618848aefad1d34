import type { JSX } from 'preact';
import { ITEMS_PER_READ, collect } from '../actions/batch.js';
import { AskButton } from '../actions/buttons.js';
import { pause, repair, terminate } from '../actions/operations.js';
import { Awaited, Card, Heading } from '../parts/card.js';
import { Choice } from '../parts/controls.js';
import { type ViewProps, goTo, useTitle } from '../parts/navigation.js';
import { PAGE, Pager, Table } from '../parts/table.js';
import { ActorLink, When } from '../parts/values.js';
import { get } from '../server/api.js';
import { forOperator } from '../server/errors.js';
import { useRead } from '../server/reads.js';
import { TROUBLES, type Trouble } from './troubles.js';

const REMEDIES = {
  diverged: [repair],
  damaged: [],
  'missing-code': [terminate],
  runaway: [pause, terminate],
};

/** The actors that a node has found in one kind of trouble. */
export function TroublesPage({ fields }: ViewProps): JSX.Element {
  const kind = Object.hasOwn(TROUBLES, fields.kind ?? '') ? (fields.kind as Trouble['kind']) : 'diverged';
  const { title, advice } = TROUBLES[kind];
  useTitle(title);
  const page = useRead<Trouble[]>(
    'troubles',
    { kind, after: fields.after, limit: PAGE + 1 },
    { everyMs: 3000 },
  );
  const findAll = (signal: AbortSignal): Promise<string[]> =>
    collect(async (after) => {
      const items = (await get<Trouble[]>('troubles', { kind, after, limit: ITEMS_PER_READ }, signal)).map(
        ({ actor }) => actor,
      );
      return { items, next: items[ITEMS_PER_READ - 1] };
    });
  const remedies = REMEDIES[kind].map((operation) => (
    <AskButton operation={operation} find={findAll}>
      {operation.verb} all
    </AskButton>
  ));
  return (
    <div class="stack">
      <Heading title={title} note={advice}>
        <Choice
          label="Trouble"
          value={kind}
          options={Object.entries(TROUBLES).map(([each, words]) => [each, words.title])}
          onChoose={(chosen) => goTo('troubles', { kind: chosen })}
        />
      </Heading>
      <Card title="Actors" aside={!!page.value?.length && <div class="row">{remedies}</div>}>
        <Awaited read={page} />
        {page.value?.length === 0 && <p class="empty">No node has found such an actor.</p>}
        {!!page.value?.length && (
          <Table
            rows={page.value.slice(0, PAGE)}
            keyOf={({ actor }) => actor}
            columns={[
              { name: 'Actor', cell: ({ actor }) => <ActorLink actor={actor} /> },
              {
                name: 'What was found',
                cell: ({ message }) => <span class="wrap">{forOperator(message)}</span>,
              },
              { name: 'Last seen', cell: ({ foundAtMs }) => <When timeMs={foundAtMs} /> },
            ]}
          />
        )}
        <Pager view="troubles" fields={fields} next={page.value?.[PAGE] && page.value[PAGE - 1]!.actor} />
      </Card>
    </div>
  );
}
