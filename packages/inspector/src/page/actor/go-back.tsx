import { Address, type Explanation } from '@vertep/runtime';
import { hasEnded } from '@vertep/store';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { AskButton, only } from '../actions/buttons.js';
import { rewind } from '../actions/operations.js';
import { Problem } from '../parts/card.js';
import { Button, Form } from '../parts/controls.js';
import { identityOf } from '../parts/format.js';
import { goTo, replacePlace } from '../parts/navigation.js';
import { command } from '../server/api.js';
import { useCommand } from '../server/commands.js';
import { Server } from '../server/connection.js';

/** The two ways to go on from an entry: as a new actor, or as this one. */
export function GoBack({
  actor,
  explanation,
  head,
}: {
  actor: string;
  explanation: Explanation;
  head: number;
}): JSX.Element | null {
  const { position, status } = explanation.after;
  const [isForking, setForking] = useState(false);
  const { error, isBusy, run } = useCommand(async (key: string) => {
    const target = Address.virtualActor(identityOf(actor).type, key);
    await command('fork', { source: actor, position, target });
    goTo('actor', { address: target });
  });
  if (useContext(Server).readOnly) return null;
  if (explanation.cannotBeSaved !== undefined) {
    return (
      <footer class="muted">This entry cannot be forked, or rewound to: {explanation.cannotBeSaved}</footer>
    );
  }
  const beginFork = (): void => {
    // The page must not move on to a newer entry while the user types.
    replacePlace('actor', { address: actor, at: position });
    setForking(!isForking);
  };
  return (
    <>
      <footer>
        <Button onPress={beginFork}>Fork from here…</Button>
        {position < head && !hasEnded(status) && (
          <AskButton operation={rewind} find={only({ actor, position })}>
            Rewind to here
          </AskButton>
        )}
      </footer>
      {isForking && (
        <Form onSend={({ key = '' }) => run(key)}>
          <p class="muted">
            The fork is a real actor: what it sends is delivered. With a timer or an open request, it starts
            paused.
          </p>
          <div class="row">
            <label>
              Key of the new actor <input name="key" required />
            </label>
            <Button isOff={isBusy}>Fork at entry {position}</Button>
          </div>
          <Problem error={error} />
        </Form>
      )}
    </>
  );
}
