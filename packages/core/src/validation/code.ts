import { isBlank } from '../chart/blank.js';
import type { Chart } from '../chart/model.js';
import type { Datamodel, FreeNames, SourceKind } from '../datamodel/datamodel.js';
import { isInPredicate } from '../datamodel/null.js';
import { quote, type Report, type Subject } from './report.js';

/** What a piece of a chart's code is for. A `variable` is a name that its element declares. */
export type CodeRole = SourceKind | 'condition' | 'variable';

const KINDS: Record<CodeRole, SourceKind> = {
  expression: 'expression',
  condition: 'expression',
  location: 'location',
  variable: 'location',
  script: 'script',
};

/** Checks the code of one chart: that each piece parses, and that each name is declared somewhere. */
export class CodeCheck {
  readonly #chart: Chart;
  readonly #report: Report;
  readonly #datamodel: Datamodel | undefined;
  /** Large charts repeat their code, so each piece is parsed once. A string says why it does not parse. */
  readonly #parsed = new Map<string, FreeNames | string | undefined>();
  readonly #declared = new Set<string>();
  readonly #uses: { at: Subject; stateId: string | undefined; names: string[] }[] = [];
  #scriptsParse = true;

  constructor(chart: Chart, report: Report, datamodel: Datamodel | undefined) {
    this.#chart = chart;
    this.#report = report;
    this.#datamodel = datamodel?.name === chart.datamodel ? datamodel : undefined;
  }

  /** Warns if the code does not parse. The Recommendation lets it stand until it is reached. */
  add(at: Subject, role: CodeRole, source: string | undefined): void {
    if (source === undefined) return;
    if (role === 'variable') this.#declared.add(source);
    const key = `${role} ${source}`;
    if (!this.#parsed.has(key)) this.#parsed.set(key, this.#parse(role, source));
    const parsed = this.#parsed.get(key);
    if (typeof parsed === 'string') {
      if (role === 'script') this.#scriptsParse = false;
      const message = `the ${role} ${quote(source.trim())} does not parse (${parsed})`;
      this.#report.warning(at, 'syntax-error', message);
    } else if (parsed) {
      for (const name of parsed.provides) this.#declared.add(name);
      this.#uses.push({ at, stateId: this.#report.stateId, names: parsed.needs });
    }
  }

  /** As `add`, for an attribute that counts as left out when it is blank. */
  addOptional(at: Subject, role: CodeRole, source: string | undefined): void {
    if (!isBlank(source)) this.add(at, role, source);
  }

  /** Warns of undeclared names. All states share their variables, so it comes after all the code has been added. */
  checkNames(): void {
    const names = this.#datamodel?.names;
    // What a broken script was meant to declare is not known.
    if (!names || !this.#scriptsParse) return;
    const known = [...this.#declared, ...names.builtIns()];
    for (const use of this.#uses) {
      this.#report.stateId = use.stateId;
      for (const name of use.names.filter((used) => !this.#declared.has(used))) {
        const advice = names.adviceFor(name);
        const mend = advice
          ? `; ${advice}`
          : this.#report.suggest(name, known) || '; declare it as data, or put it in quotes if it is text';
        this.#report.warning(use.at, 'undeclared-name', `nothing declares ${quote(name)}${mend}`);
      }
    }
    this.#report.stateId = undefined;
  }

  #parse(role: CodeRole, source: string): FreeNames | string | undefined {
    if (this.#chart.datamodel === 'null') {
      // Elements that hold scripts and variables are errors of their own under this datamodel.
      if (role === 'script' || role === 'variable' || (role === 'condition' && isInPredicate(source)))
        return undefined;
      return "the null datamodel has only the condition In('state'); use the `ecmascript` datamodel";
    }
    const problem = this.#datamodel?.syntaxError(KINDS[role], source);
    if (problem !== undefined || !this.#datamodel) return problem;
    if (role === 'variable') return /[.[{(]/.test(source) ? 'It must be a plain name' : undefined;
    return this.#datamodel.names?.freeNames(KINDS[role], source);
  }
}
