import { type JSX, createContext } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Problem } from '../parts/card.js';
import { Button, Form } from '../parts/controls.js';
import { counted, figure } from '../parts/format.js';
import { useCommand } from '../server/commands.js';
import { useLoad } from '../server/reads.js';
import { MOST_ITEMS, type Outcome, runBatch } from './batch.js';
import type { Operation } from './operations.js';

const MOST_NAMED = 5;

/** An operation that waits for the user's word. It is done to the very items that were counted. */
export interface Question<Item> {
  operation: Operation<Item>;
  find: (signal: AbortSignal) => Promise<Item[]>;
}

/** Opens the dialog. It belongs to the whole page, so it outlasts the row or the list that it is about. */
export const Ask = createContext<<Item>(question: Question<Item>) => void>(() => {});

/** Counts, asks, acts, and shows what came of it. */
export function QuestionDialog<Item>({
  operation,
  find,
  onClose,
}: Question<Item> & { onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [id] = useState(Math.random);
  const running = useRef<AbortController>();
  const [outcomes] = useState(() => new Map<Item, Outcome<Item>>());
  const [, setReports] = useState(0);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  useEffect(() => () => running.current?.abort(), []);

  const plan = useLoad(['question', id], (signal) => makePlan({ operation, find }, signal), {
    isFixed: true,
    once: true,
  });
  const { items = [], hasMore, preview } = plan.value ?? {};
  const rest = items.filter((item) => outcomes.get(item)?.hasFailed !== false);
  const report = (outcome: Outcome<Item>): void => {
    outcomes.set(outcome.item, outcome);
    setReports((count) => count + 1);
  };
  const batch = useCommand((reason: string | undefined) =>
    runBatch(operation, rest, { reason, signal: (running.current = new AbortController()).signal, report }),
  );
  const what = `${operation.verb} ${counted(items.length, operation.noun)}`;
  const hasBegun = batch.isBusy || outcomes.size > 0;
  // To close the dialog now would hide what has been done, and what has failed.
  const stopOnEscape = (event: Event): void => {
    if (!batch.isBusy) return;
    event.preventDefault();
    running.current?.abort();
  };

  return (
    <dialog ref={dialog} onCancel={stopOnEscape} onClose={onClose} aria-labelledby="question">
      <Form onSend={({ reason }) => rest.length > 0 && batch.run(reason || undefined)}>
        <h2 id="question">{plan.value ? `${what}${hasBegun ? '' : '?'}` : operation.verb}</h2>
        <Problem error={plan.error} />
        {!plan.value && !plan.error && <p class="muted">Counting…</p>}
        {items.length > 0 && <p class="names">{namesOf(operation, items)}</p>}
        {hasMore && <p class="notice">More match. These are the first {figure(MOST_ITEMS)}.</p>}
        {items.length > 0 && !hasBegun && (
          <p class="lines">
            {operation.effect} {operation.cannotBeUndone && <b>This cannot be undone.</b>}
            {preview && `\n${preview}`}
          </p>
        )}
        {batch.isBusy && <progress max={items.length} value={outcomes.size} />}
        {hasBegun && (
          <Outcomes
            operation={operation}
            outcomes={[...outcomes.values()]}
            untried={batch.isBusy ? 0 : items.length - outcomes.size}
          />
        )}
        {operation.takesReason && (
          <label hidden={hasBegun || items.length === 0}>
            Reason, for the journal (optional) <input name="reason" maxLength={4096} />
          </label>
        )}
        <div class="row end">
          <Button onPress={() => (batch.isBusy ? running.current?.abort() : dialog.current!.close())}>
            {batch.isBusy ? 'Stop' : hasBegun ? 'Close' : 'Go back'}
          </Button>
          {rest.length > 0 && (
            <Button look={operation.cannotBeUndone ? 'primary danger' : 'primary'} isOff={batch.isBusy}>
              {hasBegun && !batch.isBusy ? `Try ${counted(rest.length, operation.noun)} again` : what}
            </Button>
          )}
        </div>
      </Form>
    </dialog>
  );
}

async function makePlan<Item>(
  { operation, find }: Question<Item>,
  signal: AbortSignal,
): Promise<{ items: Item[]; hasMore: boolean; preview: string | undefined }> {
  const found = await find(signal);
  const preview = found.length === 1 ? await operation.preview?.(found[0]!) : undefined;
  return { items: found.slice(0, MOST_ITEMS), hasMore: found.length > MOST_ITEMS, preview };
}

function namesOf<Item>({ nameOf }: Operation<Item>, items: Item[]): string {
  const more = items.length > MOST_NAMED ? ` and ${figure(items.length - MOST_NAMED)} more` : '';
  return items.slice(0, MOST_NAMED).map(nameOf).join(', ') + more;
}

function Outcomes<Item>(props: {
  operation: Operation<Item>;
  outcomes: Outcome<Item>[];
  untried: number;
}): JSX.Element {
  const failures = props.outcomes.filter(({ hasFailed }) => hasFailed);
  const counts = new Map<string, number>();
  for (const { text, hasFailed } of props.outcomes)
    if (!hasFailed) counts.set(text, (counts.get(text) ?? 0) + 1);
  const { noun, nameOf } = props.operation;
  return (
    <ul class="outcomes" role="status">
      {Array.from(counts, ([text, count]) => (
        <li class="good">
          {counted(count, noun)}: {text}
        </li>
      ))}
      {failures.length > 0 && <li class="danger strong">{counted(failures.length, noun)} failed:</li>}
      {failures.slice(0, 100).map(({ item, text }) => (
        <li class="danger">
          {nameOf(item)}: {text}
        </li>
      ))}
      {props.untried > 0 && <li>{counted(props.untried, noun)}: not tried</li>}
    </ul>
  );
}
