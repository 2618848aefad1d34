import type { QueryResult } from '@vertep/sparql';
import type { JSX } from 'preact';
import { Card } from '../parts/card.js';
import { counted, figure, localTime } from '../parts/format.js';
import { linkTo } from '../parts/navigation.js';
import { Table } from '../parts/table.js';
import { useTypes } from '../server/catalogue.js';

type Term = QueryResult['rows'][number][string];

const MOST_ROWS = 1000;

/** A query's answer. Any value that is an actor, an entry or a type is a link. */
export function Answer(props: {
  result: QueryResult;
  query: string;
  asOf: string | undefined;
  isBehind: boolean;
}): JSX.Element {
  const { result, asOf } = props;
  const types = useTypes().value?.map(({ type }) => type) ?? [];
  const names = result.quads ? ['subject', 'predicate', 'object'] : result.variables;
  const rows: Record<string, Term>[] =
    result.quads?.map(({ subject, predicate, object }) => ({ subject, predicate, object })) ?? result.rows;
  const cell = (term: Term | undefined): JSX.Element | undefined => {
    const href = term && linkOf(term.value, types, asOf);
    const text = term && <code>{textOf(term)}</code>;
    return href ? <a href={href}>{text}</a> : text;
  };
  const isAtLimit = rows.length > 0 && new RegExp(`\\bLIMIT\\s+${rows.length}\\b`, 'i').test(props.query);
  const notes = [
    props.isBehind && 'The query has been changed since this answer. Run it again.',
    rows.length > MOST_ROWS && `Only the first ${figure(MOST_ROWS)} rows are shown.`,
    isAtLimit && "The answer has reached the query's LIMIT, so there may be more.",
    ...(result.warnings ?? []),
  ];
  const extent = [
    result.form !== 'ask' && counted(rows.length, 'row'),
    asOf && `as of ${localTime(Number(asOf))}`,
  ];
  return (
    <Card
      title="Answer"
      isBehind={props.isBehind}
      aside={<span class="muted">{extent.filter(Boolean).join(' ')}</span>}
    >
      {notes.map((note) => note && <p class="notice">{note}</p>)}
      {result.form === 'ask' ? (
        <p class="empty">{result.boolean ? 'Yes' : 'No'}</p>
      ) : (
        <Table
          rows={rows.slice(0, MOST_ROWS)}
          columns={names.map((name) => ({
            name,
            cell: (row: Record<string, Term>) => cell(Object.hasOwn(row, name) ? row[name] : undefined),
          }))}
        />
      )}
    </Card>
  );
}

function linkOf(value: string, types: string[], asOf: string | undefined): string | undefined {
  if (types.includes(value)) return linkTo('actors', { type: value, asOf });
  for (const type of types) {
    const [, key, at] =
      (value.startsWith(`${type}/`) && /^([^/\s]+)(?:\/entry\/(\d+))?$/.exec(value.slice(type.length + 1))) ||
      [];
    if (key) return linkTo('actor', { address: `${type}/${key}`, ...(at ? { at } : { asOf }) });
  }
  return undefined;
}

function textOf(term: Term): string {
  if (term.termType === 'Quad')
    return `<<( ${[term.subject, term.predicate, term.object].map(textOf).join(' ')} )>>`;
  return term.termType === 'BlankNode' ? `_:${term.value}` : term.value;
}
