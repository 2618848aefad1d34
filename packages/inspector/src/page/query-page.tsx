import type { QueryResult } from '@vertep/sparql';
import type { JSX } from 'preact';
import { type Place, linkTo, replacePlace, useTitle } from './parts/navigation.js';
import { Card, Form, Problem, Table } from './parts/common.js';
import { counted, localTime } from './parts/format.js';
import { post } from './server/api.js';
import { useAction } from './server/loading.js';

type Term = QueryResult['rows'][number][string];

const MOST_ROWS = 1000;
const EXAMPLE = `PREFIX vt: <https://w3id.org/vertep/vt#>

SELECT ?actor ?state WHERE {
  ?actor vt:inState/vt:id ?state .
}
ORDER BY ?actor
LIMIT 100`;

/** A SPARQL box. A link fills it in, but runs nothing. */
export function QueryPage({ fields, hasPast }: Pick<Place, 'fields'> & { hasPast: boolean }): JSX.Element {
  useTitle('Query');
  const { value: result, error, busy, run } = useAction<QueryResult>();
  const ask = ({ query = '', time = '' }): void => {
    const asOf = time ? new Date(time).getTime() : undefined;
    replacePlace('query', { query, asOf });
    run(() => post('query', { query, asOf }));
  };
  const time = fields.asOf ? localTime(Number(fields.asOf)).replace(' ', 'T') : '';
  return (
    <div class="stack">
      <Card title="SPARQL" aside={<span class="muted">Ctrl+Enter runs it</span>}>
        <Form onSend={ask}>
          <textarea
            name="query"
            aria-label="Query"
            rows={9}
            required
            defaultValue={fields.query ?? EXAMPLE}
          />
          <div class="row">
            {hasPast && (
              <label>
                As of (your time zone; empty means now)
                <input name="time" type="datetime-local" step="0.001" defaultValue={time} />
              </label>
            )}
            <button class="primary" aria-busy={busy}>
              {busy ? 'Running…' : 'Run'}
            </button>
          </div>
          <Problem error={error} />
        </Form>
      </Card>
      {result && <Answer result={result} />}
    </div>
  );
}

function Answer({ result }: { result: QueryResult }): JSX.Element {
  if (result.form === 'ask') {
    return (
      <Card title="Answer">
        <p class="empty">{result.boolean ? 'Yes' : 'No'}</p>
      </Card>
    );
  }
  const columns = result.quads ? ['subject', 'predicate', 'object'] : result.variables;
  const rows =
    result.quads?.map(({ subject, predicate, object }) => ({ subject, predicate, object })) ?? result.rows;
  const count = `${rows.length > MOST_ROWS ? `The first ${MOST_ROWS} of ` : ''}${counted(rows.length, 'row')}`;
  return (
    <Card title="Answer" aside={<span class="muted">{count}</span>}>
      <Table columns={columns}>
        {rows.slice(0, MOST_ROWS).map((row) => {
          const terms = new Map<string, Term>(Object.entries(row));
          return (
            <tr>
              {columns.map((name) => (
                <Cell name={name} term={terms.get(name)} />
              ))}
            </tr>
          );
        })}
      </Table>
    </Card>
  );
}

/** An IRI in a column named `actor` links to that actor. */
function Cell({ name, term }: { name: string; term: Term | undefined }): JSX.Element {
  const text = term && <code>{textOf(term)}</code>;
  const isActor = name === 'actor' && term?.termType === 'NamedNode';
  return <td>{isActor ? <a href={linkTo('actor', { address: term.value })}>{text}</a> : text}</td>;
}

function textOf(term: Term): string {
  if (term.termType === 'Quad')
    return `<<( ${[term.subject, term.predicate, term.object].map(textOf).join(' ')} )>>`;
  return term.termType === 'BlankNode' ? `_:${term.value}` : term.value;
}
