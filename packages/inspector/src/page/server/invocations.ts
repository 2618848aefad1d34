import { type Chart, type Invoke, statesOf } from '@vertep/core';
import { type ActorView, Address } from '@vertep/runtime';
import { get } from './api.js';

/** Each one costs the server a replay. */
const MOST_INVOCATIONS = 20;

/** What one `<invoke>` of an active state runs. */
export interface Invocation {
  /** Its id, after those of the invoked charts above it. */
  ids: string[];
  stateId: string;
  /** Where an invoked chart is. */
  view?: Pick<ActorView, 'configuration' | 'states' | 'data'>;
  /** The invoked chart, if its parent's version holds it. */
  chart?: Chart | undefined;
  note?: string | undefined;
}

/** The invocations of an actor in one of its states, parents before their children. */
export async function loadInvocations(actor: string, chart: Chart, view: ActorView): Promise<Invocation[]> {
  const found: Invocation[] = [];
  const visit = async (address: string, ids: string[], parent: Chart, at: ActorView): Promise<void> => {
    const active = Array.from(statesOf(parent)).filter(({ id }) => at.states.includes(id));
    for (const [stateId, invoke] of active.flatMap(({ id, invokes }) =>
      invokes.map((each) => [id, each] as const),
    )) {
      if (found.length >= MOST_INVOCATIONS) return;
      const id = idOf(invoke, at);
      const row: Invocation = { ids: [...ids, id ?? '(no id)'], stateId, chart: invoke.chart };
      found.push(row);
      const childAddress = id && Address.child(address, id);
      const child = childAddress && (await get<ActorView>('state', { actor: childAddress, at: at.position }));
      if (child && child.status === 'running') {
        row.view = child;
        if (invoke.chart) await visit(childAddress, row.ids, invoke.chart, child);
      } else row.note = noteOn(invoke, id);
    }
  };
  if (view.status === 'running') await visit(actor, [], chart, view);
  return found;
}

function idOf({ id, idLocation }: Invoke, { data }: ActorView): string | undefined {
  const generated = idLocation === undefined ? undefined : data[idLocation];
  return id ?? (typeof generated === 'string' && generated !== '' ? generated : undefined);
}

function noteOn({ type, typeExpr }: Invoke, id: string | undefined): string {
  const kind = type ?? typeExpr;
  if (kind !== undefined && !/^scxml$|\/TR\/scxml\/?$/.test(kind)) return kind;
  return id === undefined ? 'give the <invoke> an id to see its state' : 'not running';
}
