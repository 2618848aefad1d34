import type { Explanation } from '@vertep/runtime';
import type { JSX } from 'preact';
import { Card } from '../parts/card.js';
import { Value } from '../parts/values.js';
import { Fact } from './entry.js';

/** The variables after an entry. Those that it changed come first, with what they were. */
export function DataCard({
  explanation,
  isBehind,
}: {
  explanation: Explanation;
  isBehind: boolean;
}): JSX.Element | null {
  const { hiddenVariables = [] } = explanation;
  const after = new Map(Object.entries(explanation.after.data));
  // With no state before it, as at the first entry that is kept, nothing is marked as changed.
  const before = explanation.before ? new Map(Object.entries(explanation.before.data)) : after;
  const names = [...new Set([...after.keys(), ...before.keys()])].filter(
    (name) => !hiddenVariables.includes(name),
  );
  if (names.length + hiddenVariables.length === 0) return null;
  const changed = new Set(
    names.filter((name) => JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name))),
  );
  return (
    <Card
      title="Data"
      isBehind={isBehind}
      aside={changed.size > 0 && <span class="muted">{changed.size} changed</span>}
    >
      <dl class="data">
        {[...new Set([...changed, ...names])].map((name) => (
          <Fact key={name} name={name}>
            {changed.has(name) && before.has(name) && (
              <del>
                <Value value={before.get(name)} />
              </del>
            )}
            {changed.has(name) ? (
              <ins>
                <Value value={after.get(name)} />
              </ins>
            ) : (
              <Value value={after.get(name)} />
            )}
          </Fact>
        ))}
        {hiddenVariables.map((name) => (
          <Fact key={name} name={name}>
            <span class="warning">
              Cannot be shown: it holds something that is not data, such as a function.
            </span>
          </Fact>
        ))}
      </dl>
    </Card>
  );
}
