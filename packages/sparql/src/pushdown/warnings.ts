import type { Quad, Term } from '@rdfjs/types';
import { DATA_NAMESPACE, isCutText, LONGEST_STORED_TEXT } from '@vertep/store';

const XSD_INTEGER = 'http://www.w3.org/2001/XMLSchema#integer';
const MAX_WARNINGS = 20;

/** Notes the variables of actors that a query met and cannot do justice to. It keeps one example of each. */
export class Warnings {
  readonly #byCause = new Map<string, string>();

  /** The field of a `QueryResult`. */
  get field(): { warnings?: string[] } {
    return this.#byCause.size > 0 ? { warnings: [...this.#byCause.values()] } : {};
  }

  /** For a quad that a pattern matched. */
  checkText({ subject, predicate, object }: Quad): void {
    if (!isCutText(object.value)) return;
    this.#add(
      'text',
      predicate,
      `is over ${LONGEST_STORED_TEXT} characters in ${subject.value}, so the query saw only its start`,
    );
  }

  /** For the constant object of a pattern. */
  checkWanted(predicate: Term, object: Term): void {
    if (isCutText(object.value))
      this.#add(
        'wanted',
        predicate,
        `is matched against over ${LONGEST_STORED_TEXT} characters, which is more than the graph shows`,
      );
  }

  /** For a quad that goes to Oxigraph, whose integers have 64 bits. */
  checkInteger({ subject, predicate, object }: Quad): void {
    if (object.value.length < 19 || object.termType !== 'Literal' || object.datatype.value !== XSD_INTEGER)
      return;
    if (!/^-?\d+$/.test(object.value) || BigInt.asIntN(64, BigInt(object.value)) === BigInt(object.value))
      return;
    this.#add(
      'integer',
      predicate,
      `needs over 64 bits in ${subject.value}, so this query cannot compare it or compute with it`,
    );
  }

  #add(kind: string, { value }: Term, problem: string): void {
    const cause = `${kind} ${value}`;
    if (!value.startsWith(DATA_NAMESPACE) || this.#byCause.has(cause) || this.#byCause.size >= MAX_WARNINGS)
      return;
    this.#byCause.set(
      cause,
      `data:${value.slice(DATA_NAMESPACE.length)} ${problem}. find() is exact for such values.`,
    );
  }
}
