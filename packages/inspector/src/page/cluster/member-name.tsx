import type { JSX } from 'preact';

/** Names that differ only at their end, as `node-1` and `node-2` do, get hues that are far apart. */
const GOLDEN_ANGLE = 137.508;

/** A member's colour. It follows from the name alone, so it outlasts a restart and whatever the others do. */
export function colourOf(name: string): string {
  let hash = 0;
  for (const character of name) hash = (hash * 31 + character.codePointAt(0)!) % 100_003;
  return `oklch(0.68 0.15 ${Math.round((hash * GOLDEN_ANGLE) % 360)})`;
}

/** A member's name, with its colour. */
export function MemberName({ name, id }: { name: string; id: string }): JSX.Element {
  return (
    <b class="member" title={id}>
      <span class="swatch" style={{ background: colourOf(name) }} />
      {name}
    </b>
  );
}
