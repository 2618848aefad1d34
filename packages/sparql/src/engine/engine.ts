import type { QuadSource } from '@vertep/rdf';
import type { QueryResult } from '@vertep/store';
import { QueryError } from '../query/errors.js';
import { analyseQuery, type PreparedQuery } from '../query/prepare.js';
import type { QueryRequest } from '../query/request.js';
import { answerRequest } from './evaluate.js';
import { readJsonResults } from './json-results.js';
import { createEngineStore, type EngineStore, queryEngineStore, readTurtleResults } from './oxigraph.js';

const LONGEST_JSON_CHARACTERS = 32_000_000;

/** Work that holds its thread for long, as plain data. */
export type Task =
  | { kind: 'answer' | 'answerAsJson' | 'prepare' | 'queryHeld'; request: QueryRequest }
  | { kind: 'updateHeld'; sparql: string }
  | { kind: 'read'; form: QueryResult['form']; text: string };

interface Outcomes {
  /** Answers from a source of quads. */
  answer: QueryResult;
  /** The same, as JSON in UTF-8. */
  answerAsJson: Uint8Array<ArrayBuffer>;
  /** Checks a query and binds its parameters. */
  prepare: PreparedQuery;
  /** Answers from the quads that the engine holds. */
  queryHeld: QueryResult;
  /** Changes the quads that the engine holds. */
  updateHeld: undefined;
  /** Reads a server's answer. */
  read: QueryResult;
}

/** What a task gives. */
export type Outcome<Of extends Task = Task> = Outcomes[Of['kind']];

/** A source for the tasks that read none. */
export const NO_QUADS: QuadSource = { async *match() {} };

/** Performs tasks on the thread that calls it. */
export class Engine {
  #held: Promise<EngineStore> | undefined;

  perform<Of extends Task>(task: Of, source?: QuadSource): Promise<Outcome<Of>>;
  async perform(task: Task, source: QuadSource = NO_QUADS): Promise<Outcome> {
    switch (task.kind) {
      case 'answer':
        return answerRequest(source, task.request);
      case 'answerAsJson':
        return jsonOf(await answerRequest(source, task.request));
      case 'prepare':
        return (await analyseQuery(task.request)).query;
      case 'queryHeld':
        return queryEngineStore(await this.#store(), (await analyseQuery(task.request)).query);
      case 'updateHeld':
        (await this.#store()).update(task.sparql);
        return undefined;
      default:
        if (task.form !== 'construct') return readJsonResults(task.text);
        return { form: 'construct', variables: [], rows: [], quads: await readTurtleResults(task.text) };
    }
  }

  /** Drops the quads that it holds. */
  async stop(): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    (await held)?.free();
  }

  #store(): Promise<EngineStore> {
    return (this.#held ??= createEngineStore());
  }
}

function jsonOf(result: QueryResult): Uint8Array<ArrayBuffer> {
  const json = JSON.stringify(result);
  if (json.length <= LONGEST_JSON_CHARACTERS) return new TextEncoder().encode(json);
  throw new QueryError(
    'query-too-large',
    `The answer is over ${LONGEST_JSON_CHARACTERS} characters. Add a LIMIT.`,
  );
}
