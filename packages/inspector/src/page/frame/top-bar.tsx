import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import icon from './icon.svg?url';
import { linkTo } from '../parts/navigation.js';
import { Chip } from '../parts/values.js';
import type { Info } from '../server/connection.js';

const THEME_KEY = 'vertep.theme';

/** The views that have no tab of their own, with the tab that they are under. */
const PARENTS: Record<string, string> = { actor: 'actors', troubles: 'attention' };

/** The links to the views. */
export function TopBar({ view, info }: { view: string; info: Info | undefined }): JSX.Element {
  const tab = (target: string, name: string): JSX.Element => (
    <a href={linkTo(target)} aria-current={target === view || target === PARENTS[view] ? 'page' : undefined}>
      {name}
    </a>
  );
  return (
    <header class="top">
      <span class="brand">
        <img src={icon} alt="" /> Vertep
      </span>
      <nav aria-label="Views">
        {tab('attention', 'Needs me')}
        {tab('actors', 'Actors')}
        {tab('jobs', 'Jobs')}
        {tab('letters', 'Dead letters')}
        {tab('subscriptions', 'Subscriptions')}
        {info?.query && tab('query', 'Query')}
        {info?.cluster && tab('cluster', 'Cluster')}
      </nav>
      {info?.readOnly && <Chip>read-only</Chip>}
      <ThemeSwitch />
    </header>
  );
}

/** The system's theme holds until the user picks one. */
function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(localStorage.getItem(THEME_KEY) ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(THEME_KEY, theme);
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
      <option value="system">Auto</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
