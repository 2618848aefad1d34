import type { QueryResult } from '@vertep/sparql';
import type { JSX } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { Card, Heading, Problem } from '../parts/card.js';
import { Button, Choice, Form, TimeField } from '../parts/controls.js';
import { type ViewProps, goTo, useTitle } from '../parts/navigation.js';
import { ask } from '../server/api.js';
import { Server } from '../server/connection.js';
import { ServerError } from '../server/errors.js';
import { useLoad } from '../server/reads.js';
import { Answer } from './answer.js';
import { EXAMPLES } from './examples.js';
import { QueryBox } from './query-box.js';

const NO_PAST = 'This store keeps no past states to query. Clear the time to ask about the present.';

/** A SPARQL box. The answer is always that of the query in the link, and to run another is to go to its link. */
export function QueryPage({ fields: { query, asOf = '' } }: ViewProps): JSX.Element {
  useTitle('Query');
  const { asOf: hasPast } = useContext(Server);
  const linked = { query: query?.replaceAll('\r', '') ?? Object.values(EXAMPLES)[0]!, asOf };
  const [draft, setDraft] = useState(linked);
  useLayoutEffect(() => setDraft(linked), [query, asOf]);
  const isEdited = draft.query !== linked.query || draft.asOf !== asOf;
  const isRefused = !!asOf && !hasPast;
  const answer = useLoad(
    ['query', query, asOf],
    (signal) =>
      ask<QueryResult>('query', { query: linked.query, asOf: asOf ? Number(asOf) : undefined }, signal),
    { enabled: !!query && !isRefused, once: true },
  );
  const { error } = answer;
  const mistake =
    error instanceof ServerError && error.line && !isEdited
      ? { line: error.line, column: error.column ?? 1 }
      : undefined;
  const run = (): void => (query && !isEdited && !isRefused ? answer.reload() : goTo('query', draft));
  const example = Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === draft.query);
  return (
    <div class="stack">
      <Heading title="Query" note="SPARQL over states, entries and dead letters. Ctrl+Enter runs it.">
        <Choice
          label="Examples"
          value={example}
          options={[['', 'Choose one'], ...Object.keys(EXAMPLES).map((name) => [name, name] as const)]}
          onChoose={(name) => name && setDraft({ ...draft, query: EXAMPLES[name]! })}
        />
      </Heading>
      <Card title="SPARQL">
        <Form onSend={run}>
          <QueryBox
            text={draft.query}
            mistake={mistake}
            onInput={(text) => setDraft({ ...draft, query: text })}
          />
          <div class="row">
            {(hasPast || asOf) && (
              <TimeField timeMs={draft.asOf} onChoose={(time) => setDraft({ ...draft, asOf: time })} />
            )}
            <Button look="primary">Run</Button>
            <output>{answer.isLoading && 'Running…'}</output>
          </div>
          <Problem error={isRefused ? NO_PAST : error} />
        </Form>
      </Card>
      {answer.value && !error && (
        <Answer result={answer.value} query={linked.query} asOf={asOf || undefined} isBehind={isEdited} />
      )}
    </div>
  );
}
