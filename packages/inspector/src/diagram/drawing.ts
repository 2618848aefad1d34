import type { Step } from './labels.js';
import { HEIGHTS, type Layout, type PlacedArrow, type PlacedState } from './layout.js';

/** An SVG element as data. The page turns it into DOM nodes and `chartToSvg` into text, so neither parses markup. */
export interface Shape {
  tag: string;
  attributes: Record<string, string | number>;
  children: (Shape | string)[];
}

/** What to light in a drawing. */
export interface Highlights {
  active: readonly string[];
  taken: readonly Omit<Step, 'label'>[];
  /** By state id, a number to show on the state, and where it leads. */
  badges?: ReadonlyMap<string, Badge> | undefined;
}

/** A number on a state. */
export interface Badge {
  text: string;
  href: string;
}

const LIGHT = { ink: '#1c2430', muted: '#566173', line: '#8590a3', box: '#ffffff', group: '#f5f7fa' };
const LIT = { line: '#0b7a5c', box: '#c9f2e2', group: '#eefaf5', taken: '#b45309' };
const FONT = 'ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace';
const CORNER = 8;

/** Draws a layout. Colours are presentation attributes, which every viewer reads and any style sheet overrides. */
export function draw(layout: Layout, { active, taken, badges }: Highlights): Shape {
  const lit = new Set(active);
  const keys = new Set(taken.map(keyOf));
  const isTaken = (step: Step | undefined): boolean => step !== undefined && keys.has(keyOf(step));
  const [width, height] = [Math.ceil(layout.width), Math.ceil(layout.height)];
  return shape('svg', { viewBox: `0 0 ${width} ${height}`, width, height, 'font-family': FONT }, [
    ...layout.states.map((placed) => drawState(placed, lit.has(placed.state.id), isTaken)),
    ...layout.starts.map(({ x, y }) =>
      shape('circle', { class: 'start', cx: x + 6, cy: y + 6, r: 6, fill: LIGHT.ink }),
    ),
    ...layout.arrows.map((arrow) => drawArrow(arrow, isTaken(arrow.step))),
    ...layout.states.flatMap((placed) => drawBadge(placed, badges?.get(placed.state.id))),
  ]);
}

/** A transition is known by its place in its state, and the outcome of a request by its event and target. */
function keyOf({ source, index, targets, events }: Omit<Step, 'label'>): string {
  return JSON.stringify([source, index ?? [targets, events]]);
}

function drawBadge({ state, x, y, width }: PlacedState, badge: Badge | undefined): Shape[] {
  if (!badge) return [];
  const [size, right] = [badge.text.length * 7 + 14, x + width + 6];
  const text = {
    x: right - size / 2,
    y: y + 2,
    'text-anchor': 'middle',
    'font-size': 11,
    'font-weight': 700,
    fill: LIGHT.box,
  };
  return [
    shape('a', { class: 'badge', href: badge.href, 'aria-label': `${badge.text} in ${state.id}` }, [
      shape('rect', { x: right - size, y: y - 11, width: size, height: 18, rx: 9, fill: LIT.line }),
      shape('text', text, [badge.text]),
    ]),
  ];
}

function drawState(
  placed: PlacedState,
  isActive: boolean,
  isTaken: (step: Step | undefined) => boolean,
): Shape {
  const { state, x, y, width, height, title, lines, isRegion } = placed;
  const isGroup = state.states.length > 0;
  const colours = isActive ? LIT : LIGHT;
  const stroke = { stroke: colours.line, 'stroke-width': isActive && !isGroup ? 2 : 1 };
  const rx = state.kind === 'history' ? width / 2 : CORNER;
  const fill = isGroup ? colours.group : colours.box;
  const parts = [
    shape('title', {}, [title]),
    shape('rect', {
      x,
      y,
      width,
      height,
      rx,
      fill,
      ...stroke,
      ...(isRegion && { 'stroke-dasharray': '6 4' }),
    }),
  ];
  if (state.kind === 'final') {
    const inner = { x: x + 4, y: y + 4, width: width - 8, height: height - 8, rx: CORNER - 3 };
    parts.push(shape('rect', { class: 'inner', ...inner, fill: 'none', stroke: colours.line }));
  }
  const name = state.kind === 'history' ? (state.depth === 'deep' ? 'H*' : 'H') : title;
  const isCentred = !isGroup && lines.length === 0;
  const place = { x: x + (isCentred ? width / 2 : 14), 'text-anchor': isCentred ? 'middle' : 'start' };
  parts.push(
    shape('text', { ...place, y: y + 21.5, 'font-size': 13, 'font-weight': 600, fill: LIGHT.ink }, [name]),
  );
  if (state.kind === 'parallel') {
    parts.push(note('parallel', { x: x + width - 14, y: y + 21, 'text-anchor': 'end' }, false));
  }
  if (lines.length > 0 && state.kind !== 'history') {
    const d = `M${x} ${y + HEIGHTS.title}h${width}`;
    parts.push(shape('path', { class: 'rule', d, stroke: colours.line, 'stroke-opacity': 0.4 }));
    lines.forEach(({ text, step }, index) => {
      parts.push(note(text, { x: x + 14, y: y + HEIGHTS.title + (index + 1) * HEIGHTS.line }, isTaken(step)));
    });
  }
  const names = ['state', isGroup && 'group', isActive && 'active'].filter(Boolean);
  return shape('g', { class: names.join(' ') }, parts);
}

function drawArrow({ points, label }: PlacedArrow, isTaken: boolean): Shape {
  const colour = isTaken ? LIT.taken : LIGHT.line;
  const [from, tip] = points.slice(-2);
  const parts: Shape[] = [];
  if (from && tip) {
    const degrees = Math.round((Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI);
    const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
    const line = { d: pathOf(points), fill: 'none', stroke: colour, 'stroke-width': isTaken ? 2.2 : 1.3 };
    parts.push(shape('path', { class: 'line', ...line }));
    parts.push(shape('path', { class: 'head', d: 'M1 0l-10 -4.5v9z', transform, fill: colour }));
  }
  if (label) {
    parts.push(
      note(label.text, { x: label.x + label.width / 2, y: label.y + 12, 'text-anchor': 'middle' }, isTaken),
    );
  }
  return shape('g', { class: isTaken ? 'arrow taken' : 'arrow' }, parts);
}

/** A line through the points, with rounded bends. */
function pathOf(points: PlacedArrow['points']): string {
  type Point = (typeof points)[number];
  const towards = (from: Point, to: Point): string => {
    const share = Math.min(0.5, CORNER / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
    return `${(from.x + (to.x - from.x) * share).toFixed(1)} ${(from.y + (to.y - from.y) * share).toFixed(1)}`;
  };
  const commands = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    const at = `${point.x.toFixed(1)} ${point.y.toFixed(1)}`;
    if (!before || !after) return `${before ? 'L' : 'M'}${at}`;
    return `L${towards(point, before)}Q${at} ${towards(point, after)}`;
  });
  return commands.join('');
}

function note(text: string, place: Shape['attributes'], isTaken: boolean): Shape {
  const look: Shape['attributes'] = isTaken
    ? { class: 'note taken', fill: LIT.taken, 'font-weight': 700 }
    : { class: 'note', fill: LIGHT.muted };
  return shape('text', { ...place, 'font-size': 11, ...look }, [text]);
}

function shape(tag: string, attributes: Shape['attributes'], children: Shape['children'] = []): Shape {
  return { tag, attributes, children };
}
