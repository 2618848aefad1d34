/** Repeated measurements of one thing. */
export interface Series {
  label: string;
  samples: number[];
}

/** A bound on a row's ratio, or on its own median if it compares with nothing. */
export type Target = { atLeast: number } | { atMost: number };

/** One line of the results. */
export interface Row {
  name: string;
  unit: '/s' | 'ms' | 'B' | 'MB' | 'commits' | 'rows';
  samples: number[];
  against?: Series;
  target?: Target;
}

/** What a case is run with. */
export interface Setting {
  /** Multiplies the case's size: keys, entries, actors. */
  scale: number;
  /** An empty directory, deleted afterwards. */
  directory: string;
  /** An empty database, for cases that ask for one. */
  postgresUrl: string;
  /** Another built checkout of Vertep, for cases that ask for one. */
  release: string;
}

/** A size at the setting's scale. */
export function sized(size: number, { scale }: Setting): number {
  return Math.max(1, Math.round(size * scale));
}

/** The middle sample, or the mean of the middle two. */
export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** What a row's target is about: the ratio of the medians, or the median alone. */
export function scoreOf(row: Row): number {
  return median(row.samples) / (row.against ? median(row.against.samples) : 1);
}

/** How many times better than its target a row is. Below 1, it misses. */
export function marginOf(row: Row): number | undefined {
  if (!row.target) return undefined;
  return 'atLeast' in row.target ? scoreOf(row) / row.target.atLeast : row.target.atMost / scoreOf(row);
}

/** A whole number with thousands separators. */
export function counted(count: number): string {
  return count.toLocaleString('en-US');
}
