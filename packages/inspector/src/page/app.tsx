import { messageOf } from '@vertep/core';
import type { JSX } from 'preact';
import { useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Ask, type Question, QuestionDialog } from './actions/question.js';
import { ActorPage } from './actor/actor-page.js';
import { AttentionPage } from './attention/attention-page.js';
import { ClusterPage } from './cluster/cluster-page.js';
import { TokenForm } from './frame/token-form.js';
import { TopBar } from './frame/top-bar.js';
import { JobsPage } from './lists/jobs-page.js';
import { LettersPage } from './lists/letters-page.js';
import { SubscriptionsPage } from './lists/subscriptions-page.js';
import { TroublesPage } from './lists/troubles-page.js';
import { Problem } from './parts/card.js';
import { type Place, type ViewProps, usePlace } from './parts/navigation.js';
import { When } from './parts/values.js';
import { QueryPage } from './query/query-page.js';
import { ActorsPage } from './search/actors-page.js';
import { type Outage, Server, useHeartbeat, useOutage } from './server/connection.js';
import { ServerError } from './server/errors.js';

const VIEWS = new Map<string, (props: ViewProps) => JSX.Element>([
  ['attention', AttentionPage],
  ['actors', ActorsPage],
  ['actor', ActorPage],
  ['jobs', JobsPage],
  ['letters', LettersPage],
  ['troubles', TroublesPage],
  ['subscriptions', SubscriptionsPage],
  ['query', QueryPage],
  ['cluster', ClusterPage],
]);

/** The whole page. */
export function App(): JSX.Element {
  const place = usePlace();
  const { value: info, error } = useHeartbeat();
  const outage = useOutage();
  const [question, setQuestion] = useState<Question<unknown>>();
  const needsToken = error instanceof ServerError && error.code === 'unauthenticated';
  const server = useMemo(() => info && { ...info, isOld: !!outage }, [info, !!outage]);
  const main = useRef<HTMLElement>(null);
  const { view, fields } = place;
  useLayoutEffect(() => {
    setQuestion(undefined);
    scrollTo(0, 0);
    // The link that had the focus may be gone, and the keyboard would then start again from the top.
    if (document.activeElement === document.body) main.current!.focus({ preventScroll: true });
  }, [view, fields.address, fields.after]);
  return (
    <>
      <TopBar view={view} info={info} />
      <div class="outage" role="status">
        {outage && !needsToken && <OutageNote {...outage} />}
      </div>
      <main ref={main} tabIndex={-1} class={outage ? 'old' : undefined}>
        {needsToken ? <TokenForm hasChanged={!!info} /> : <Problem error={error} />}
        {server && !needsToken && (
          <Server.Provider value={server}>
            <Ask.Provider value={setQuestion as <Item>(asked: Question<Item>) => void}>
              <View key={view} place={place} />
              {question && <QuestionDialog {...question} onClose={() => setQuestion(undefined)} />}
            </Ask.Provider>
          </Server.Provider>
        )}
      </main>
    </>
  );
}

function View({ place }: { place: Place }): JSX.Element {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => (error === undefined ? undefined : reset()), [place]);
  const Page = VIEWS.get(place.view);
  if (error !== undefined) return <Problem error={`This view cannot be shown. ${messageOf(error)}`} />;
  return Page ? <Page fields={place.fields} /> : <Problem error="There is no such view. Choose one above." />;
}

function OutageNote({ message, readAtMs }: Outage): JSX.Element {
  return (
    <p>
      <b>{message}</b>{' '}
      {readAtMs !== undefined && (
        <>
          What you see is old: it was read <When timeMs={readAtMs} />.{' '}
        </>
      )}
      The page keeps trying.
    </p>
  );
}
