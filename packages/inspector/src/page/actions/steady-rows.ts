import { useEffect, useState } from 'preact/hooks';

/** Longer than the gap between two clicks that were meant as one. */
const STILL_MS = 1500;

/**
 * A list that does not move under the pointer. After `keep`, all rows stand still for a moment, and that row keeps its
 * place even when the server no longer lists it, so that it can show its outcome.
 */
export function useSteadyRows<Row>(
  listed: readonly Row[],
  keyOf: (row: Row) => string,
): [rows: readonly Row[], keep: (row: Row) => void] {
  const [kept, setKept] = useState<{ row: Row; index: number }[]>([]);
  const [still, setStill] = useState<readonly Row[]>();
  useEffect(() => {
    const timer = setTimeout(() => setStill(undefined), STILL_MS);
    return () => clearTimeout(timer);
  }, [kept]);

  const rows = [...(still ?? listed)];
  for (const { row, index } of kept)
    if (!rows.some((each) => keyOf(each) === keyOf(row))) rows.splice(index, 0, row);
  const keep = (row: Row): void => {
    setStill(rows);
    setKept([...kept, { row, index: rows.indexOf(row) }].sort((a, b) => a.index - b.index));
  };
  return [rows, keep];
}
