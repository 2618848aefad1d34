import { Address } from '@vertep/runtime';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Awaited, Card } from '../parts/card.js';
import { Button, Form } from '../parts/controls.js';
import { lastPart } from '../parts/format.js';
import { goTo } from '../parts/navigation.js';
import { useTypes } from '../server/catalogue.js';
import { Server } from '../server/connection.js';

/** What an empty store shows: how to start an actor. */
export function FirstActor(): JSX.Element {
  const types = useTypes();
  const { readOnly } = useContext(Server);
  const open = ({ type = '', key = '' }): void => goTo('actor', { address: Address.virtualActor(type, key) });
  return (
    <Card title="This store has no actors yet">
      <Awaited read={types} />
      {types.value?.length === 0 && (
        <div class="prose">
          <p>It has no charts either. Run a node with one on this store, and its type will appear here:</p>
          <pre>vertep node --chart order=order.scxml --http 127.0.0.1:8080</pre>
        </div>
      )}
      {!!types.value?.length && (
        <Form onSend={open}>
          <p>
            An actor starts with its first event. Choose a type and any key, such as an order's number.{' '}
            {readOnly
              ? 'This server only reads, so send the event from elsewhere.'
              : 'Then send it an event from its page.'}
          </p>
          <div class="row">
            <label>
              Type
              <select name="type">
                {types.value.map(({ type }) => (
                  <option value={type}>{lastPart(type)}</option>
                ))}
              </select>
            </label>
            <label>
              Key <input name="key" required />
            </label>
            <Button look="primary">Open the actor</Button>
          </div>
        </Form>
      )}
    </Card>
  );
}
