import { type ListedTrouble, type TriageStore, type TroubleQuery, hasEnded } from '@vertep/store';

/** What can be wrong with an actor. */
export const TROUBLE_KINDS = ['diverged', 'damaged', 'missing-code', 'runaway'] as const;

/** A page of the troubles that still hold. It removes those that it finds to be over, so no later page pays for them. */
export async function presentTroubles(triage: TriageStore, query: TroubleQuery): Promise<ListedTrouble[]> {
  const present: ListedTrouble[] = [];
  for (let { after } = query; present.length < query.limit;) {
    const page = await triage.troubles({ ...query, after });
    const nowMs = Date.now();
    const over = page.filter((trouble) => !holds(trouble, nowMs));
    present.push(...page.filter((trouble) => holds(trouble, nowMs)));
    if (over.length > 0) await triage.removeTroubles(over);
    if (page.length < query.limit || query.actor !== undefined) break;
    after = page.at(-1)!.actor;
  }
  return present.slice(0, query.limit);
}

/** An entry shows that an actor could run, be it a repair or a turn with its code. A runaway adds entries all along. */
function holds({ untilMs, position, head, status }: ListedTrouble, nowMs: number): boolean {
  return untilMs === null ? head === position && !hasEnded(status) : untilMs > nowMs && status === 'running';
}
