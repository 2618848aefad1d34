import type { ComponentChildren, JSX } from 'preact';
import { type ViewProps, linkTo } from './navigation.js';

/** One column of a table. One with no name holds a row's buttons. */
export interface Column<Row> {
  name: string;
  /** What the head shows, if that is more than the name. */
  head?: ComponentChildren;
  cell: (row: Row) => ComponentChildren;
  isNumber?: boolean;
  /** A narrow screen leaves it out. */
  isMinor?: boolean;
}

/** A table. On a narrow screen each row becomes a block, in which every cell has its column's name. */
export function Table<Row>(props: {
  rows: readonly Row[];
  columns: readonly (Column<Row> | false | undefined)[];
  keyOf?: (row: Row) => string | number;
  isCurrent?: (row: Row) => boolean;
}): JSX.Element {
  const columns = props.columns.filter((column) => !!column);
  const classOf = ({ name, isNumber, isMinor }: Column<Row>): string =>
    [isNumber && 'number', isMinor && 'minor', !name && 'action'].filter(Boolean).join(' ');
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col" class={classOf(column)} aria-label={column.name ? undefined : 'Actions'}>
                {column.head ?? column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, index) => (
            <tr key={props.keyOf?.(row) ?? index} aria-current={props.isCurrent?.(row) ? 'true' : undefined}>
              {columns.map((column) => {
                const content = column.cell(row);
                return (
                  <td class={classOf(column)} data-name={column.name}>
                    {(content || content === 0) && <div>{content}</div>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The links between a list's pages. The browser's Back goes to the page before. */
export function Pager({
  view,
  fields,
  next,
}: ViewProps & { view: string; next: string | undefined }): JSX.Element | null {
  if (!fields.after && next === undefined) return null;
  return (
    <footer>
      <span class="muted grow">{next === undefined ? 'This is the last page.' : 'There are more.'}</span>
      {fields.after && <a href={linkTo(view, { ...fields, after: undefined })}>First page</a>}
      {next !== undefined && <a href={linkTo(view, { ...fields, after: next })}>Next page</a>}
    </footer>
  );
}

/** How many rows a page of a list has. One more is read, which tells whether there is a next page. */
export const PAGE = 50;
