import { isBlank } from '@vertep/core';

// Editors write `attribute=""` for a field that was not filled in. The reader drops one that would make the chart
// invalid. Any other stays, because it is part of the chart's version, and the step ignores it.

/** The optional attributes for which nothing is no value, by element. */
const NEVER_BLANK: Record<string, string> = {
  scxml: 'version datamodel binding vt:unhandled vt:errors',
  state: 'id',
  parallel: 'id',
  final: 'id',
  history: 'id type',
  transition: 'type vt:invoke',
  send: 'event delay',
  invoke:
    'id autoforward vt:restart vt:restart-limit vt:restart-window vt:restart-backoff vt:timeout vt:max-attempts vt:backoff-ms vt:max-backoff-ms',
  'vt:request': 'event timeout reply ontimeout onerror',
  'vt:reminder': 'event period cron timezone cancel',
};

/** Stands for an element's text, or for the `<content>` of an `<invoke>`. */
const CONTENT = '#content';

/** The attributes that exclude each other, by element. */
const RIVALS: Record<string, string[]> = {
  data: [`expr src ${CONTENT}`],
  assign: [`expr ${CONTENT}`],
  content: [`expr ${CONTENT}`],
  script: [`src ${CONTENT}`],
  param: ['expr location'],
  cancel: ['sendid sendidexpr'],
  send: ['event eventexpr', 'target targetexpr', 'type typeexpr', 'id idlocation', 'delay delayexpr'],
  invoke: [`src srcexpr ${CONTENT}`, 'type typeexpr', 'id idlocation'],
  'vt:request': ['event eventexpr', 'target targetexpr'],
};

/** The attributes of an element that are read as if they had not been written. */
export function blanksToDrop(
  element: string,
  attributes: ReadonlyMap<string, { value: string }>,
  hasContent: () => boolean,
): string[] {
  const has = (name: string): boolean => (name === CONTENT ? hasContent() : attributes.has(name));
  const hasRival = (name: string): boolean =>
    (RIVALS[element] ?? [])
      .map((group) => group.split(' '))
      .some((group) => group.includes(name) && group.filter(has).length > 1);
  return [...attributes.keys()].filter(
    (name) =>
      isBlank(attributes.get(name)?.value) &&
      (NEVER_BLANK[element]?.split(' ').includes(name) || hasRival(name)),
  );
}
