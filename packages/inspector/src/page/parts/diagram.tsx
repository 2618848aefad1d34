import type { Chart } from '@vertep/core';
import engine, { type ELK } from 'elkjs/lib/elk-api.js';
import workerUrl from 'elkjs/lib/elk-worker.min.js?url';
import { type ComponentChild, type JSX, h } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Highlights, type Shape, draw } from '../../diagram/drawing.js';
import { layOut } from '../../diagram/layout.js';
import { useLoad } from '../server/reads.js';
import { Awaited } from './card.js';

/** Below this, the text cannot be read, so the picture scrolls instead. */
const LEAST_SCALE = 0.7;

let elk: ELK | undefined;

/** A chart, with its active states and the transitions just taken lit. Layout runs in a worker. */
export function Diagram({
  chart,
  label,
  ...highlights
}: { chart: Chart; label: string } & Highlights): JSX.Element {
  const text = useMemo(() => JSON.stringify(chart), [chart]);
  const layout = useLoad(['layout', text], () => layOut(chart, (elk ??= new engine.default({ workerUrl }))), {
    isFixed: true,
  });
  const [isWhole, setWhole] = useState(false);
  const [isCut, setCut] = useState(false);
  const paper = useRef<HTMLDivElement>(null);
  const width = layout.value?.width ?? 0;
  useLayoutEffect(() => {
    const box = paper.current;
    if (!box) return undefined;
    showActiveState(box);
    const sizes = new ResizeObserver(() =>
      setCut(box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight),
    );
    sizes.observe(box);
    return () => sizes.disconnect();
  }, [layout.value, isWhole, highlights.active.join()]);
  return (
    <div class="diagram">
      <Awaited read={layout} />
      {layout.value && (
        <>
          <div
            ref={paper}
            class={isWhole ? 'paper whole' : 'paper'}
            tabIndex={0}
            role="group"
            aria-label={label}
          >
            <div style={{ minWidth: isWhole ? 0 : width * LEAST_SCALE }}>
              {nodeOf(draw(layout.value, highlights))}
            </div>
          </div>
          <button class="zoom" hidden={!isCut && !isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Enlarge' : 'Fit'}
          </button>
        </>
      )}
    </div>
  );
}

/** Scrolls the picture, and not the page, so that an active state is in its middle. */
function showActiveState(paper: HTMLElement): void {
  const state = (
    paper.querySelector('.active:not(.group)') ?? paper.querySelector('.active')
  )?.getBoundingClientRect();
  if (!state) return;
  const { x, y, width, height } = paper.getBoundingClientRect();
  paper.scrollBy(state.x + state.width / 2 - x - width / 2, state.y + state.height / 2 - y - height / 2);
}

function nodeOf(shape: Shape | string): ComponentChild {
  return typeof shape === 'string' ? shape : h(shape.tag, shape.attributes, shape.children.map(nodeOf));
}
