import { ACTOR_STATUSES } from '@vertep/store';
import type { JSX } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { Button, Choice, Form, TimeField } from '../parts/controls.js';
import { SPANS_MS, span } from '../parts/format.js';
import { type ViewProps, goTo, linkTo, replacePlace, useKeys } from '../parts/navigation.js';
import type { Fields } from '../server/api.js';
import { Server } from '../server/connection.js';
import { COMPARISONS, type Condition, columnsOf, conditionsOf } from './search.js';

const SPANS = [['', 'Any time'] as const, ...SPANS_MS.map((ms) => [String(ms), `over ${span(ms)}`] as const)];

/** The fields of a search. Each changes the link, and goes back to the first page. */
export function Filters({ fields, variables }: ViewProps & { variables: string[] }): JSX.Element {
  const { asOf: hasPast } = useContext(Server);
  const search = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => search.current?.focus() });
  const changed = (change: Fields): Fields => ({ ...fields, after: undefined, ...change });
  const choose = (name: string) => (value: string) => goTo('actors', changed({ [name]: value }));
  return (
    <search class="filters">
      <div class="row">
        <label class="grow">
          Key or address
          <input
            ref={search}
            type="search"
            aria-label="Search keys"
            placeholder="Search  ( / )"
            value={fields.key ?? ''}
            onInput={(event) => replacePlace('actors', changed({ key: event.currentTarget.value }))}
          />
        </label>
        <Choice
          label="Status"
          value={fields.status}
          options={[['', 'Any'], ...ACTOR_STATUSES.map((each) => [each, each] as const)]}
          onChoose={choose('status')}
        />
        {fields.state && (
          <Choice
            label="In this state for"
            value={fields.inStateFor}
            options={SPANS}
            onChoose={choose('inStateFor')}
          />
        )}
        <Choice label="Idle for" value={fields.idleFor} options={SPANS} onChoose={choose('idleFor')} />
        {(hasPast || fields.asOf) && (
          <TimeField timeMs={fields.asOf} onChoose={(asOf) => replacePlace('actors', changed({ asOf }))} />
        )}
      </div>
      {fields.type && <Variables fields={fields} variables={variables} changed={changed} />}
    </search>
  );
}

function Variables({
  fields,
  variables,
  changed,
}: ViewProps & { variables: string[]; changed: (change: Fields) => Fields }): JSX.Element {
  const conditions = conditionsOf(fields);
  const columns = columnsOf(fields);
  const whereOf = (list: Condition[]): string => (list.length > 0 ? JSON.stringify(list) : '');
  const add = ({ name = '', comparison, text = '' }: Record<string, string>, form: HTMLFormElement): void => {
    const others = conditions.filter((each) => each[0] !== name || each[1] !== comparison);
    const where = text.trim() === '' ? conditions : [...others, [name, comparison, text.trim()] as Condition];
    goTo('actors', changed({ where: whereOf(where), columns: [...new Set([...columns, name])].join() }));
    form.reset();
  };
  const toggled = (name: string): Fields => {
    const rest = columns.filter((each) => each !== name);
    if (rest.length === columns.length) return { ...fields, columns: [...columns, name].join() };
    return changed({
      columns: rest.join(),
      ...(fields.orderBy === name && { orderBy: undefined, descending: undefined }),
    });
  };
  return (
    <>
      <Form class="row" onSend={add}>
        <label>
          Variable <input name="name" list="variables" size={14} required />
        </label>
        <select name="comparison" aria-label="Comparison">
          {Object.entries(COMPARISONS).map(([value, sign]) => (
            <option value={value}>{sign}</option>
          ))}
        </select>
        <label>
          Value <input name="text" size={16} placeholder="100, pro, 2030-01-31" />
        </label>
        <Button>Add</Button>
        <datalist id="variables">
          {variables.map((name) => (
            <option value={name} />
          ))}
        </datalist>
        {conditions.map((condition) => {
          const text = `${condition[0]} ${COMPARISONS[condition[1]]} ${condition[2]}`;
          const href = linkTo(
            'actors',
            changed({ where: whereOf(conditions.filter((each) => each !== condition)) }),
          );
          return (
            <a class="condition" href={href} aria-label={`Remove ${text}`}>
              {text} ✕
            </a>
          );
        })}
      </Form>
      <div
        class="row toggles"
        role="group"
        aria-label="Columns"
        hidden={variables.length + columns.length === 0}
      >
        <span class="muted">Columns</span>
        {[...new Set([...variables, ...columns])].map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={columns.includes(name)}
              onChange={() => replacePlace('actors', toggled(name))}
            />{' '}
            {name}
          </label>
        ))}
      </div>
    </>
  );
}
