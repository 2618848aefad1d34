import type { Random } from '../sim/world/random.js';
import { BRANCHES, LEAVES } from './grammar.js';

/** A form with its holes filled at random, by forms nested at most `depth` deep. */
export function generate(form: string, random: Random, depth: number): string {
  return form.replace(/«(\w+)»/g, (_, kind: string) => {
    const forms = depth > 0 && random.chance(0.8) ? BRANCHES : LEAVES;
    const code = generate(random.pick(forms[kind]!), random, depth - 1);
    // A dot may follow a number.
    return kind === 'number' || kind === 'text' ? `(${code})` : code;
  });
}
