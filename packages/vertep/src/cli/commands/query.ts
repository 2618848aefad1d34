import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type QueryResult, quadLine, termText } from '@vertep/sparql';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import type { Command } from 'commander';
import { UsageError, timeMs, wholeNumber } from '../terminal/arguments.js';
import { type Backend, type StoreFlags, storeCommand, withStore } from '../stores/open.js';
import { note, say, sayJson, sayTable } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';

type Term = QueryResult['rows'][number][string];

interface QueryFlags extends StoreFlags {
  file?: string;
  asOf?: string;
  maxQuads?: number;
}

/** `query`. */
export function addQueryCommand(program: Command): void {
  storeCommand(program, 'query [sparql]', 'Answer a SPARQL query over states, entries and charts', [
    "vertep query 'PREFIX vt: <https://w3id.org/vertep/vt#> SELECT * { ?actor vt:inState/vt:id ?state }'",
    'vertep query --file stuck.rq --as-of 2026-03-01T12:00:00Z',
  ])
    .option('--file <file>', 'read the query from a file; - is standard input')
    .option(
      '--as-of <moment>',
      'a time, how long ago, or tx:N for a transaction (tiramemsu only)',
      momentText,
    )
    .option('--max-quads <count>', 'refuse a query that would load more (default: 1000000)', wholeNumber)
    .action(async (given: string | undefined, flags: QueryFlags) => {
      const sparql = await queryText(given, flags.file);
      const result = await withStore(flags, 'read', (storage) =>
        withProgress('Querying', () =>
          viewOf(storage, flags.asOf).query(sparql, { maxQuads: flags.maxQuads }),
        ),
      );
      (flags.json ? printJson : print)(result);
      for (const warning of result.warnings ?? []) note(`warning: ${warning}`);
    });
}

function momentText(moment: string): string {
  if (moment.startsWith('tx:')) wholeNumber(moment.slice(3));
  else timeMs(moment);
  return moment;
}

async function queryText(given: string | undefined, file: string | undefined): Promise<string> {
  if ((given === undefined) === (file === undefined)) throw new UsageError('Give either a query or --file.');
  if (given !== undefined) return given;
  const { decodeBuffer } = await import('encoding-sniffer');
  return decodeBuffer(await (file === '-' ? buffer(process.stdin) : readFile(file!)), {
    defaultEncoding: 'utf-8',
  });
}

function viewOf(storage: Backend, asOf: string | undefined): Pick<Backend, 'query'> {
  if (asOf === undefined) return storage;
  if (!(storage instanceof TiramemsuBackend)) {
    throw new UsageError('--as-of needs a tiramemsu store. On PostgreSQL, use `vertep state --at`.');
  }
  if (!asOf.startsWith('tx:')) return storage.viewAsOfTime(timeMs(asOf));
  if (storage.shards.length > 1)
    throw new UsageError('Each shard counts its own transactions. Give --as-of a time.');
  return storage.shards[0]!.viewAsOf(wholeNumber(asOf.slice(3)));
}

function print({ form, variables, rows, boolean, quads = [] }: QueryResult): void {
  if (form === 'ask') return say(String(boolean));
  if (form === 'construct') return quads.forEach((quad) => say(quadLine(quad).trimEnd()));
  if (rows.length === 0) return note('No rows.');
  const cellOf = (term: Term | undefined): string | undefined =>
    term?.termType === 'Quad' ? termText(term) : term?.value;
  const boundIn = (row: Record<string, Term>, name: string): Term | undefined =>
    Object.hasOwn(row, name) ? row[name] : undefined;
  sayTable(
    variables,
    rows.map((row) => variables.map((name) => cellOf(boundIn(row, name)))),
  );
}

/** SPARQL Query Results JSON, and for a graph, a list of triples in its manner. */
function printJson({ form, variables, rows, boolean, quads = [] }: QueryResult): void {
  if (form === 'ask') return sayJson({ head: {}, boolean });
  if (form === 'construct') return sayJson({ triples: quads.map((quad) => termJson(quad).value) });
  const bindings = rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, term]) => [name, termJson(term)])),
  );
  sayJson({ head: { vars: variables }, results: { bindings } });
}

function termJson(term: Term): Record<string, unknown> {
  if (term.termType === 'Quad') {
    const [subject, predicate, object] = [term.subject, term.predicate, term.object].map(termJson);
    return { type: 'triple', value: { subject, predicate, object } };
  }
  if (term.termType !== 'Literal')
    return { type: term.termType === 'BlankNode' ? 'bnode' : 'uri', value: term.value };
  const tag = term.language ? { 'xml:lang': term.language } : { datatype: term.datatype.value };
  return { type: 'literal', value: term.value, ...tag };
}
