import type { JSX } from 'preact';
import { ITEMS_PER_READ, collect } from '../actions/batch.js';
import { AskButton } from '../actions/buttons.js';
import { type LetterName, redrive } from '../actions/operations.js';
import { Awaited, Card, Heading } from '../parts/card.js';
import { Choice } from '../parts/controls.js';
import { nameOf } from '../parts/format.js';
import { type ViewProps, goTo, linkTo, useTitle } from '../parts/navigation.js';
import { PAGE, Pager } from '../parts/table.js';
import { get } from '../server/api.js';
import { useRead } from '../server/reads.js';
import { type LetterPage, LetterTable, REASONS } from './letter-table.js';

/** The dead letters of all actors, or of one. */
export function LettersPage({ fields }: ViewProps): JSX.Element {
  useTitle('Dead letters');
  const { actor, reason, after } = fields;
  const page = useRead<LetterPage>(
    'newest-dead-letters',
    { actor, reason, after, limit: PAGE },
    { everyMs: 3000 },
  );
  const findAll = async (signal: AbortSignal): Promise<LetterName[]> => {
    // The oldest must go first, and they are at the end of the list.
    const all = await collect(async (from) => {
      const query = { actor, reason, after: from, limit: ITEMS_PER_READ };
      const { letters, next } = await get<LetterPage>('newest-dead-letters', query, signal);
      return { items: letters.map((letter) => ({ actor: letter.actor, messageId: letter.messageId })), next };
    }, Infinity);
    return all.reverse();
  };
  return (
    <div class="stack">
      <Heading
        title="Dead letters"
        note="Messages that were not handled or not delivered. Redrive offers one again."
      >
        <Choice
          label="Cause"
          value={reason}
          options={[['', 'Any'], ...REASONS.map((each) => [each, each] as const)]}
          onChoose={(chosen) => goTo('letters', { actor, reason: chosen })}
        />
      </Heading>
      <Card
        title={actor ? `Of ${nameOf(actor)}, newest first` : 'Newest first'}
        aside={
          <div class="row">
            {actor && <a href={linkTo('letters', { reason })}>Show those of all actors</a>}
            {!!page.value?.letters.length && (
              <AskButton operation={redrive} find={findAll}>
                Redrive all that match
              </AskButton>
            )}
          </div>
        }
      >
        <Awaited read={page} />
        {page.value && (
          <LetterTable
            key={linkTo('letters', fields)}
            letters={page.value.letters}
            showsActor
            frame={(table) =>
              table ?? <p class="empty">There are no dead letters{reason && ' with this cause'}.</p>
            }
          />
        )}
        <Pager view="letters" fields={fields} next={page.value?.next} />
      </Card>
    </div>
  );
}
