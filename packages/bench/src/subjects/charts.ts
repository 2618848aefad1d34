/** Wraps states in an `<scxml>` element. */
export function scxml(body: string): string {
  return `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">${body}</scxml>`;
}

/** A guard and an assignment, on the event `add` with the data `{ by }`. */
export const COUNTER = scxml(`
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="counting">
    <transition event="add" cond="_event.data.by &gt; 0">
      <assign location="count" expr="count + _event.data.by"/>
    </transition>
  </state>`);

/** Two states, and `flip` to go from each to the other. */
export const TOGGLE = scxml(`
  <state id="off"><transition event="flip" target="on"/></state>
  <state id="on"><transition event="flip" target="off"/></state>`);

/** The names of the regions of `PARALLEL`. */
export const REGIONS: readonly string[] = ['a', 'b', 'c', 'd'];

const region = (name: string): string => `
  <state id="${name}">
    <state id="${name}-inner">
      <state id="${name}-off"><transition event="flip" target="${name}-on"/></state>
      <state id="${name}-on"><transition event="flip" target="${name}-off"/></state>
    </state>
  </state>`;

/** Four regions, three states deep, that all toggle on `flip`. */
export const PARALLEL = scxml(`<parallel id="all">${REGIONS.map(region).join('')}</parallel>`);
