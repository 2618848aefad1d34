import { type Chart, type StateNode, statesOf } from '@vertep/core';
import { initialOf, shorten, stepsOf } from './labels.js';

/** A chart as a Mermaid state diagram. States get generated names there, so any id is safe. */
export function chartToMermaid(chart: Chart): string {
  const states = Array.from(statesOf(chart));
  const names = new Map(states.map(({ id }, index) => [id, `s${index + 1}`]));
  const lines = ['stateDiagram-v2'];

  const declare = (state: StateNode, indent: string): void => {
    const name = names.get(state.id)!;
    const mark = state.kind === 'history' ? (state.depth === 'deep' ? 'H* ' : 'H ') : '';
    const kind = state.kind === 'parallel' ? ' (parallel)' : '';
    const head = `${indent}state "${escape(mark + shorten(state.id, 80) + kind)}" as ${name}`;
    lines.push(state.states.length > 0 ? `${head} {` : head);
    if (state.states.length > 0) {
      declareChildren(state, `${indent}  `);
      lines.push(`${indent}}`);
    }
    if (state.kind === 'final') lines.push(`${indent}${name} --> [*]`);
  };
  const declareChildren = (parent: Chart | StateNode, indent: string): void => {
    // Mermaid's layout fails on an arrow at a state whose divided regions are all empty.
    const isDivided =
      'kind' in parent && parent.kind === 'parallel' && parent.states.some(({ states }) => states.length > 0);
    parent.states.forEach((child, index) => {
      if (index > 0 && isDivided) lines.push(`${indent}--`);
      declare(child, indent);
    });
    for (const id of initialOf(parent)) lines.push(`${indent}[*] --> ${names.get(id)}`);
  };

  declareChildren(chart, '  ');
  for (const { source, targets, label } of states.flatMap(stepsOf)) {
    const text = targets.length > 0 ? label : `${label} (stays)`.trim();
    for (const target of targets.length > 0 ? targets : [source]) {
      lines.push(`  ${names.get(source)} --> ${names.get(target)}${text && `: ${escape(text)}`}`);
    }
  }
  return `${lines.join('\n')}\n`;
}

/** Mermaid reads `#n;` as a character, and reads neither syntax, Markdown nor HTML in it. */
function escape(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N} .,'/=+!?()…-]/gu, (character) => `#${character.codePointAt(0)};`)
      // Its lexer takes `direction LR` for a command anywhere on a line.
      .replace(/(direction) /gi, '$1#32;')
  );
}
