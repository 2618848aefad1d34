import type { DeadLetter } from '@vertep/runtime';
import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Result } from '../actions/buttons.js';
import { Fate } from '../actions/fate.js';
import { redriveOne } from '../actions/operations.js';
import { useSteadyRows } from '../actions/steady-rows.js';
import { Button } from '../parts/controls.js';
import { Table } from '../parts/table.js';
import { ActorLink, Chip, EventText, When } from '../parts/values.js';
import { useCommand } from '../server/commands.js';
import { Server } from '../server/connection.js';

type Letter = DeadLetter & { actor: string };

/** The answer of `/v1/newest-dead-letters`. */
export interface LetterPage {
  letters: Letter[];
  next?: string;
}

const CAUSES: Record<string, string> = {
  unhandled: 'No transition took the event.',
  error: "The chart's code threw, so the turn was undone.",
  poison: 'The turn failed every time that it was tried.',
  undeliverable: 'The message could not reach its receiver.',
  terminated: 'The actor had ended.',
  'late-reply': 'The reply came after its request had closed.',
};

/** The reasons that a dead letter can have. */
export const REASONS: string[] = Object.keys(CAUSES);

/** What a dead letter's reason means. */
export function causeOf(reason: string): string {
  return Object.hasOwn(CAUSES, reason) ? CAUSES[reason]! : '';
}

const keyOf = ({ actor, messageId }: Letter): string => `${actor} ${messageId}`;

/** Dead letters, each with its Redrive. `frame` is given the table, or nothing if there are no rows. */
export function LetterTable(props: {
  letters: readonly Letter[];
  showsActor: boolean;
  frame: (table: JSX.Element | undefined) => ComponentChildren;
}): JSX.Element {
  const { readOnly } = useContext(Server);
  const [rows, keep] = useSteadyRows(props.letters, keyOf);
  const table = (
    <Table
      rows={rows}
      keyOf={keyOf}
      columns={[
        props.showsActor && { name: 'Actor', cell: ({ actor }) => <ActorLink actor={actor} /> },
        { name: 'Event', cell: ({ event }) => <EventText event={event} /> },
        { name: 'Cause', cell: (letter) => <Cause {...letter} /> },
        { name: 'When', cell: ({ time }) => <When timeMs={time} /> },
        !readOnly && { name: '', cell: (letter) => <Redrive letter={letter} onPress={() => keep(letter)} /> },
      ]}
    />
  );
  return <>{props.frame(rows.length > 0 ? table : undefined)}</>;
}

function Cause({ reason, to, detail }: Letter): JSX.Element {
  return (
    <>
      <Chip tone="danger">{reason}</Chip> {to && <code>{to}</code>}{' '}
      <span class="muted wrap">{detail ?? causeOf(reason)}</span>
    </>
  );
}

function Redrive({ letter, onPress }: { letter: Letter; onPress: () => void }): JSX.Element {
  const { value: receipt, error, isBusy, run } = useCommand(() => redriveOne(letter));
  const fate =
    receipt &&
    (letter.to === undefined ? <Fate actor={letter.actor} receipt={receipt} /> : 'Back in the outbox');
  return (
    <>
      <Button isOff={isBusy || !!receipt} onPress={() => (onPress(), run())}>
        {receipt ? 'Redriven' : 'Redrive'}
      </Button>
      <Result text={fate} error={error} />
    </>
  );
}
