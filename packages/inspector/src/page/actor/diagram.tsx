import type { Chart } from '@vertep/core';
import engine, { type ELK } from 'elkjs/lib/elk-api.js';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { type ComponentChild, type JSX, h } from 'preact';
import { useState } from 'preact/hooks';
import { type Highlights, type Shape, draw } from '../../diagram/drawing.js';
import { layOut } from '../../diagram/layout.js';
import { Problem } from '../parts/common.js';
import { useLoaded } from '../server/loading.js';

let elk: ELK | undefined;

/** A chart, with its active states and the transitions just taken lit. Layout runs in a worker. */
export function Diagram({ chart, active, taken }: { chart: Chart } & Highlights): JSX.Element {
  const { value: layout, error } = useLoaded(
    () => layOut(chart, (elk ??= new engine.default({ workerUrl }))),
    [chart],
  );
  const [isFitted, setFitted] = useState(true);
  return (
    <div class="diagram">
      <Problem error={error} />
      <div
        class={isFitted ? 'paper fitted' : 'paper'}
        tabIndex={0}
        role="img"
        aria-label={`Active states: ${active.join(', ') || 'none'}`}
      >
        {layout && nodeOf(draw(layout, { active, taken }))}
      </div>
      <button class="zoom" onClick={() => setFitted(!isFitted)}>
        {isFitted ? 'Actual size' : 'Fit'}
      </button>
    </div>
  );
}

function nodeOf(shape: Shape | string): ComponentChild {
  return typeof shape === 'string' ? shape : h(shape.tag, shape.attributes, shape.children.map(nodeOf));
}
