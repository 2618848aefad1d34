import type { Explanation, JournalEntry } from '@vertep/runtime';
import type { ComponentChildren, JSX } from 'preact';
import { linkTo } from '../parts/navigation.js';
import { Card, States, Value } from '../parts/common.js';
import { localTime } from '../parts/format.js';

const MOST_LINES = 30;

/** What one entry took in and did. */
export function EntryCard(props: {
  entry: JournalEntry;
  explanation: Explanation;
  children: ComponentChildren;
}): JSX.Element {
  const { position, time, kind, input, sends, timers, source, migration } = props.entry;
  const { transitions, after } = props.explanation;
  const taken = transitions.map(({ source: from, targets }) =>
    targets.length > 0 ? `${from} → ${targets.join(', ')}` : `${from} (stays)`,
  );
  return (
    <Card title={`Entry ${position}`} aside={<time class="muted">{localTime(time)}</time>}>
      <dl>
        <Fact name={input ? 'Event' : 'Kind'}>{input ? <code class="strong">{input.name}</code> : kind}</Fact>
        <Fact name="Payload">{input?.data !== undefined && <Value value={input.data} />}</Fact>
        <Fact name="From">{input?.origin && <code>{input.origin}</code>}</Fact>
        <Fact name="For child">{input?.child && <code>{input.child}</code>}</Fact>
        <Fact name="Migration">{migration && <code>{migration}</code>}</Fact>
        <Fact name="Fork of">
          {source && (
            <a href={linkTo('actor', { address: source.actor, at: source.position })}>
              {source.actor}, entry {source.position}
            </a>
          )}
        </Fact>
        <Fact name="Transitions">{linesOf(taken) ?? <span class="muted">none taken</span>}</Fact>
        <Fact name="State after">
          <States ids={after.configuration} />
        </Fact>
        <Fact name="Sent">{linesOf(sends.map(({ name, to }) => `${name} to ${to}`))}</Fact>
        <Fact name="Armed">
          {linesOf(timers.map(({ name, dueAtMs }) => `${name} for ${localTime(dueAtMs)}`))}
        </Fact>
      </dl>
      {props.children}
    </Card>
  );
}

/** The variables after an entry. Those that it changed come first, with what they were. */
export function DataCard({ explanation }: { explanation: Explanation }): JSX.Element | null {
  const before = new Map(Object.entries(explanation.before?.data ?? {}));
  const after = new Map(Object.entries(explanation.after.data));
  const names = [...new Set([...after.keys(), ...before.keys()])];
  if (names.length === 0) return null;
  const changed = new Set(
    names.filter((name) => JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name))),
  );
  return (
    <Card
      title="Data"
      aside={<span class="muted">{changed.size > 0 ? `${changed.size} changed` : 'unchanged'}</span>}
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
      </dl>
    </Card>
  );
}

function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element | null {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}

function linesOf(lines: string[]): JSX.Element | undefined {
  if (lines.length === 0) return undefined;
  return (
    <ul>
      {lines.slice(0, MOST_LINES).map((line) => (
        <li>
          <code>{line}</code>
        </li>
      ))}
      {lines.length > MOST_LINES && <li class="muted">and {lines.length - MOST_LINES} more</li>}
    </ul>
  );
}
