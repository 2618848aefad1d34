import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Card, Problem } from '../parts/card.js';
import { Button, Form } from '../parts/controls.js';
import { get, setToken } from '../server/api.js';
import { useCommand } from '../server/commands.js';

/** Asks for the server's token. */
export function TokenForm({ hasChanged }: { hasChanged: boolean }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current!.focus(), []);
  const { error, isBusy, run } = useCommand((token: string) => {
    setToken(token.trim());
    return get('info');
  });
  return (
    <div class="narrow">
      <Card title={hasChanged ? "The server's token has changed" : 'This server needs its token'}>
        <Form onSend={({ token = '' }) => run(token)}>
          <label>
            Token <input ref={field} name="token" type="password" pattern="\s*[!-~]+\s*" required />
          </label>
          <Button look="primary" isOff={isBusy}>
            Open
          </Button>
          <Problem error={error} />
        </Form>
      </Card>
    </div>
  );
}
