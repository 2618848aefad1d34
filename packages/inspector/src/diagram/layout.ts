import { type Chart, type StateNode, VertepError, statesOf } from '@vertep/core';
import type { ELK, ElkExtendedEdge, ElkNode, LayoutOptions } from 'elkjs/lib/elk-api.js';
import { type Step, initialOf, notesOf, shorten, stepsOf } from './labels.js';

/** A rectangle, in the coordinates of the whole diagram. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A state with its place. */
export interface PlacedState extends Box {
  state: StateNode;
  title: string;
  /** Whether it is a child of a parallel state. */
  isRegion: boolean;
  /** Its notes, and the steps that lead nowhere else. */
  lines: { text: string; step?: Step }[];
}

/** An arrow with its route. That of an initial state has no step. */
export interface PlacedArrow {
  step: Step | undefined;
  points: { x: number; y: number }[];
  label: (Box & { text: string }) | undefined;
}

/** Where everything in a diagram goes. Parents come before their children. */
export interface Layout {
  width: number;
  height: number;
  states: PlacedState[];
  starts: Box[];
  arrows: PlacedArrow[];
}

/** The heights of a state's title, and of each line under it. */
export const HEIGHTS = { title: 34, line: 17 };

/** Layout takes more than linear time, and nobody can read a larger picture. */
const MOST_SHAPES = 1500;
const SMALL_SHAPES = 80;
const COMFORTABLE = { width: 900, height: 620 };

/** Lays a chart out from left to right, or from top to bottom if that fits a screen much better. */
export async function layOut(chart: Chart, elk: Pick<ELK, 'layout'>): Promise<Layout> {
  let shapes = 0;
  for (const state of statesOf(chart))
    shapes += stepsOf(state).reduce((sum, step) => sum + (step.targets.length || 1), 1);
  if (shapes > MOST_SHAPES) {
    const message = `The chart has ${shapes} states and transitions, and a picture takes ${MOST_SHAPES}.`;
    throw new VertepError('diagram-too-large', `${message} Use the Mermaid form, which has no limit.`);
  }
  const attempt = async (direction: Direction): Promise<Layout> => {
    const plan = new Plan(chart, direction, shapes > SMALL_SHAPES ? QUICK : CAREFUL);
    return plan.read(await elk.layout(plan.graph));
  };
  const fit = ({ width, height }: Layout): number =>
    Math.min(COMFORTABLE.width / width, COMFORTABLE.height / height);
  const across = await attempt('RIGHT');
  if (fit(across) >= 1 || shapes > SMALL_SHAPES) return across;
  const down = await attempt('DOWN');
  return fit(down) > 1.25 * fit(across) ? down : across;
}

type Direction = 'RIGHT' | 'DOWN';

const SPACING = {
  'elk.spacing.nodeNode': '28',
  'elk.spacing.edgeNode': '18',
  'elk.spacing.edgeEdge': '16',
  'elk.spacing.edgeLabel': '3',
  'elk.layered.spacing.nodeNodeBetweenLayers': '26',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
};

/** Straighter arrows and fewer crossings, at a cost that only a small chart can bear. */
const CAREFUL = { ...SPACING, 'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX' };
const QUICK = { ...SPACING, 'elk.layered.thoroughness': '1' };

/** A chart as an ELK graph. ELK sees only generated ids. */
class Plan {
  readonly graph: ElkNode;
  readonly #direction: Direction;
  readonly #options: LayoutOptions;
  readonly #names: Map<string, string>;
  readonly #states = new Map<string, Omit<PlacedState, keyof Box>>();
  readonly #steps: (Step | undefined)[] = [];
  readonly #edges: ElkExtendedEdge[] = [];

  constructor(chart: Chart, direction: Direction, options: LayoutOptions) {
    this.#options = options;
    this.#direction = direction;
    this.#names = new Map(Array.from(statesOf(chart), ({ id }, index) => [id, `s${index}`]));
    const layoutOptions = {
      ...this.#options,
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
    };
    this.graph = { id: 'chart', layoutOptions, children: this.#children(chart, 'chart'), edges: this.#edges };
  }

  read(placed: ElkNode): Layout {
    const layout: Layout = {
      width: placed.width!,
      height: placed.height!,
      states: [],
      starts: [],
      arrows: [],
    };
    const visit = (node: ElkNode): void => {
      const state = this.#states.get(node.id);
      if (state) layout.states.push({ ...state, ...boxOf(node) });
      else layout.starts.push(boxOf(node));
      node.children?.forEach(visit);
    };
    placed.children?.forEach(visit);
    layout.arrows = (placed.edges ?? []).map(({ id, sections = [], labels: [label] = [] }) => ({
      step: this.#steps[Number(id.slice(1))],
      points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]),
      label: label && { ...boxOf(label), text: label.text! },
    }));
    return layout;
  }

  #children(parent: Chart | StateNode, name: string): ElkNode[] {
    const initial = initialOf(parent);
    const start = { id: `${name}.start`, width: 12, height: 12 };
    for (const target of initial) this.#connect(start.id, target, undefined);
    const isParallel = 'kind' in parent && parent.kind === 'parallel';
    return [
      ...(initial.length > 0 ? [start] : []),
      ...parent.states.map((state) => this.#node(state, isParallel)),
    ];
  }

  #node(state: StateNode, isRegion: boolean): ElkNode {
    const id = this.#names.get(state.id)!;
    const lines: PlacedState['lines'] = notesOf(state).map((text) => ({ text }));
    for (const step of stepsOf(state)) {
      // Loops take much room, and their labels collide. They go inside the box, as UML has internal transitions.
      if (step.targets.length === 0) lines.push({ text: `on ${step.label}`, step });
      for (const target of step.targets) {
        if (target === state.id) lines.push({ text: `↻ ${step.label}`, step });
        else this.#connect(id, target, step);
      }
    }
    const title = shorten(state.id, 40);
    this.#states.set(id, { state, title, isRegion, lines });
    if (state.kind === 'history') return { id, width: 32, height: 32 };

    const titleWidth = widthOf(state.kind === 'parallel' ? `${title} parallel` : title, 13);
    const width = Math.max(56, titleWidth, ...lines.map(({ text }) => widthOf(text, 11))) + 32;
    const height = HEIGHTS.title + (lines.length > 0 ? lines.length * HEIGHTS.line + 10 : 0);
    if (state.states.length === 0) return { id, width, height };
    const layoutOptions = {
      ...this.#options,
      'elk.padding': `[top=${height + 12},left=18,bottom=18,right=18]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      // ELK applies a nested node's minimum before it turns the layout.
      'elk.nodeSize.minimum': this.#direction === 'DOWN' ? `(${height},${width})` : `(${width},${height})`,
    };
    return { id, layoutOptions, children: this.#children(state, id) };
  }

  #connect(source: string, target: string, step: Step | undefined): void {
    const labels = step?.label ? [{ text: step.label, width: widthOf(step.label, 11) + 6, height: 16 }] : [];
    this.#edges.push({
      id: `e${this.#steps.length}`,
      sources: [source],
      targets: [this.#names.get(target)!],
      labels,
    });
    this.#steps.push(step);
  }
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x, y, width, height };
}

/** Diagrams use a monospaced font, so that text can be measured without a browser. */
function widthOf(text: string, fontSize: number): number {
  const columns = Array.from(text).reduce((sum, character) => sum + (character > '\u2e7f' ? 2 : 1), 0);
  return Math.ceil(columns * fontSize * 0.61);
}
