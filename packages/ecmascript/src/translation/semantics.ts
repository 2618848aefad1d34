import { ADDED_END, ADDED_START } from '../environment/function-text.js';
import { SCOPE } from './variables.js';

const IS_EXACT = `${SCOPE}.rules.exactLanguage`;

/**
 * Which rules the code being written follows: the exact language, or that of rules 1.
 *
 * A function outlives the turn that made it, and one that a snapshot restores must do what the live one does. So a
 * function holds code for both, and follows the rules of the turn that calls it.
 */
export class Semantics {
  isExact: boolean;
  /** Rules never go back, so a function that exact code makes within another needs no second body. */
  private isWithinExactBranch = false;

  constructor(isExact: boolean) {
    this.isExact = isExact;
  }

  /** Translates a function. Its text is then the same whichever rules it is made under. */
  forFunction(translate: () => string): string {
    return this.isWithinExactBranch ? translate() : this.under(false, translate);
  }

  /** A statement to put before a function's body, which runs the exact body in its place when the rules say so. */
  exactBranch(translateBody: () => string, prefix = ''): string {
    if (this.isWithinExactBranch) return '';
    return `${ADDED_START}${prefix}if (${IS_EXACT}) { ${this.under(true, translateBody)} return; }${ADDED_END}`;
  }

  /** An expression that follows the rules of the turn that evaluates it. */
  eitherExpression(translate: () => string): string {
    if (this.isWithinExactBranch) return translate();
    const [exact, old] = [this.under(true, translate), this.under(false, translate)];
    return exact === old ? old : `${ADDED_START}${IS_EXACT} ? (${exact}) : ${ADDED_END}${old}`;
  }

  private under(isExact: boolean, translate: () => string): string {
    const before = [this.isExact, this.isWithinExactBranch] as const;
    this.isExact = this.isWithinExactBranch = isExact;
    const code = translate();
    [this.isExact, this.isWithinExactBranch] = before;
    return code;
  }
}
