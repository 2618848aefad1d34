import { VertepError } from '@vertep/core';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ActorPage } from './actor/actor-page.js';
import { ActorsPage } from './actors-page.js';
import { ClusterPage } from './cluster-page.js';
import icon from './icon.svg?url';
import { type Place, linkTo, usePlace } from './parts/navigation.js';
import { Card, Form, Problem } from './parts/common.js';
import { QueryPage } from './query-page.js';
import { type Info, get, setToken } from './server/api.js';
import { useLoaded } from './server/loading.js';

const THEME_KEY = 'vertep.theme';

/** The whole page. */
export function App(): JSX.Element {
  const place = usePlace();
  const [attempts, setAttempts] = useState(0);
  const { value: info, error } = useLoaded(() => get<Info>('info'), [attempts]);
  const needsToken = error instanceof VertepError && error.code === 'unauthenticated';
  const tab = (view: string, name: string): JSX.Element => (
    <a href={linkTo(view)} aria-current={view.startsWith(place.view) ? 'page' : undefined}>
      {name}
    </a>
  );
  const tryToken = ({ token = '' }): void => {
    setToken(token.trim());
    setAttempts(attempts + 1);
  };
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src={icon} alt="" /> Vertep
        </span>
        <nav aria-label="Views">
          {tab('actors', 'Actors')}
          {info?.query && tab('query', 'Query')}
          {info?.cluster && tab('cluster', 'Cluster')}
        </nav>
        {info?.readOnly && <span class="chip">read-only</span>}
        <ThemeSwitch />
      </header>
      <main>
        {needsToken ? <TokenForm wasRefused={attempts > 0} onSend={tryToken} /> : <Problem error={error} />}
        {info && <View place={place} info={info} />}
      </main>
    </>
  );
}

function View({ place: { view, fields }, info }: { place: Place; info: Info }): JSX.Element {
  if (view === 'actor' && fields.address) {
    return <ActorPage key={fields.address} actor={fields.address} at={fields.at} readOnly={info.readOnly} />;
  }
  if (view === 'query') return <QueryPage fields={fields} hasPast={info.asOf} />;
  return view === 'cluster' ? <ClusterPage /> : <ActorsPage fields={fields} />;
}

function TokenForm(props: {
  wasRefused: boolean;
  onSend: (fields: { token?: string }) => void;
}): JSX.Element {
  return (
    <div class="narrow">
      <Card title="This server needs its token">
        <Form onSend={props.onSend}>
          <label>
            Token <input name="token" type="password" pattern="\s*[!-~]+\s*" required autofocus />
          </label>
          <button class="primary">Open</button>
          <Problem error={props.wasRefused ? 'That is not the token.' : undefined} />
        </Form>
      </Card>
    </div>
  );
}

/** The system's theme holds until the user picks one. */
function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(localStorage.getItem(THEME_KEY) ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(THEME_KEY, theme);
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
      <option value="system">Auto</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
