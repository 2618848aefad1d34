import { hasEnded } from '@vertep/store';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { AskButton, Result, only } from '../actions/buttons.js';
import { type Operation, erase, pause, repair, resume, terminate } from '../actions/operations.js';
import { TROUBLES } from '../lists/troubles.js';
import { Heading } from '../parts/card.js';
import { Button } from '../parts/controls.js';
import { counted, identityOf, lastPart } from '../parts/format.js';
import { linkTo } from '../parts/navigation.js';
import { States, Status } from '../parts/values.js';
import { useCommand } from '../server/commands.js';
import { Server } from '../server/connection.js';
import { forOperator } from '../server/errors.js';
import type { Present } from './moments.js';

/** Who an actor is, how it stands now, and what can be done to it. */
export function Identity({ actor, present }: { actor: string; present: Present }): JSX.Element {
  const { readOnly } = useContext(Server);
  const { head, erased, moment } = present;
  const { type, key } = identityOf(actor);
  const status = moment.state?.status;
  const isAlive = status !== undefined && head > 0 && !hasEnded(status);
  const toggle = useCommand((operation: Operation<string>) => operation.run(actor));
  const next = status === 'paused' ? resume : pause;
  const title = (
    <>
      <a href={linkTo('actors', { type })}>{lastPart(type)}</a> <span class="muted">/</span> {key}
    </>
  );
  const note = (
    <>
      <States ids={moment.state?.configuration ?? []} /> {status && <Status status={status} />}{' '}
      <code>{actor}</code>
      {!erased && ` · ${counted(head, 'entry', 'entries')}`}
    </>
  );
  return (
    <>
      <Heading title={title} note={note}>
        <Result text={toggle.value} error={toggle.error} />
        {isAlive && !readOnly && (
          <Button isOff={toggle.isBusy} onPress={() => toggle.run(next)}>
            {next.verb}
          </Button>
        )}
        {isAlive && <AskButton operation={terminate} find={only(actor)} />}
        {head > 0 && !erased && <AskButton operation={erase} find={only(actor)} />}
      </Heading>
      {erased && (
        <p class="notice">This actor has been erased. Nothing of it is kept, and it takes no messages.</p>
      )}
      {troublesOf(present).map(({ kind, message }) => (
        <div class="problem row" role="alert">
          <p class="grow">
            <b>{TROUBLES[kind].title}.</b> {TROUBLES[kind].advice}
            {'\n'}
            {forOperator(message)}
          </p>
          {kind === 'diverged' && <AskButton operation={repair} find={only(actor)} />}
        </div>
      ))}
    </>
  );
}

/** The page's own replay may find what no node has yet. */
function troublesOf({
  troubles,
  moment: { problem },
}: Present): Pick<Present['troubles'][number], 'kind' | 'message'>[] {
  if (!problem) return troubles;
  const kind = problem.code === 'replay-divergence' ? 'diverged' : 'damaged';
  return troubles.some((trouble) => trouble.kind === kind)
    ? troubles
    : [...troubles, { kind, message: problem.message }];
}
