import type { ClusterEvent } from '@vertep/store';
import type { JSX } from 'preact';
import { Card } from '../parts/card.js';
import { counted, localTime } from '../parts/format.js';
import { When } from '../parts/values.js';
import { MemberName } from './member-name.js';

/** Who joined, left or failed, and which shards moved, newest first. */
export function History({ events }: { events: ClusterEvent[] }): JSX.Element {
  return (
    <Card title="History">
      {events.length === 0 && <p class="empty">Nothing has happened yet.</p>}
      <ul class="history">
        {events.map((event) => (
          <li key={event.id}>
            <div class="grow">
              <MemberName {...event.member} /> <Deed {...event} />
            </div>
            <span class="muted when">
              <When timeMs={event.timeMs} /> <time>{localTime(event.timeMs).slice(0, -4)}</time>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Deed({ kind, shards = [], from, lostQuorum }: ClusterEvent): JSX.Element {
  if (kind === 'failed') return <b class="danger">failed</b>;
  if (lostQuorum) return <b class="danger">left, since it could not reach a majority</b>;
  if (kind !== 'took-shards') return <>{kind}</>;
  return (
    <>
      took {counted(shards.length, 'shard')}{' '}
      {from && (
        <>
          from <MemberName {...from} />
        </>
      )}
      <div class="muted shard-list">{rangesOf(shards)}</div>
    </>
  );
}

/** Numbers in order, with each run as a range: `0–3, 7`. */
function rangesOf(numbers: number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)!.push(number);
    else runs.push([number]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}–${run.at(-1)}` : run[0])).join(', ');
}
