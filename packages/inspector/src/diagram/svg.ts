import { type Chart, type StateNode, VertepError, didYouMean, statesOf } from '@vertep/core';
import { type Shape, draw } from './drawing.js';
import { layOut } from './layout.js';

/**
 * A chart as a standalone SVG document. The states in `active` are lit, with their ancestors.
 * The first call loads the layout engine.
 */
export async function chartToSvg(
  chart: Chart,
  options: { active?: readonly string[] | undefined } = {},
): Promise<string> {
  const active = withAncestors(chart, options.active ?? []);
  const { default: engine } = await import('elkjs/lib/elk.bundled.js');
  const layout = await layOut(chart, new engine.default());
  const { attributes, children } = draw(layout, { active, taken: [] });
  const paper = { tag: 'rect', attributes: { width: '100%', height: '100%', fill: '#fff' }, children: [] };
  const root = { xmlns: 'http://www.w3.org/2000/svg', ...attributes };
  return `${markupOf({ tag: 'svg', attributes: root, children: [paper, ...children] })}\n`;
}

function withAncestors(chart: Chart, ids: readonly string[]): string[] {
  const states: StateNode[] = Array.from(statesOf(chart));
  const known = states.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) {
    throw new VertepError(
      'unknown-state',
      `The chart has no state \`${unknown}\`${didYouMean(unknown, known) || '.'}`,
    );
  }
  const active = new Set(ids);
  for (const state of states.toReversed())
    if (state.states.some(({ id }) => active.has(id))) active.add(state.id);
  return [...active];
}

function markupOf(shape: Shape | string): string {
  if (typeof shape === 'string') return escape(shape);
  const { tag, attributes, children } = shape;
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(String(value))}"`);
  const open = `<${tag}${written.join('')}`;
  const gap = tag === 'svg' ? '\n' : '';
  return children.length > 0
    ? `${open}>${['', ...children.map(markupOf), ''].join(gap)}</${tag}>`
    : `${open}/>`;
}

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
