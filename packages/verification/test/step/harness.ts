import { start, step } from '@vertep/core';
import { compile } from '@vertep/ecmascript';
import { readScxml } from '@vertep/scxml';

export const world = { time: 0, seed: 'seed' };

/** Compiles the children of an `<scxml>` element. */
export function machineOf(body, attributes = '') {
  const namespaces = 'xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#"';
  return compile(readScxml(`<scxml ${namespaces} version="1.0" ${attributes}>${body}</scxml>`).chart);
}

function outcome({ session, effects }) {
  const isError = ({ kind }) => kind === 'error';
  return { session, effects: effects.filter((effect) => !isError(effect)), errors: effects.filter(isError) };
}

/** Starts a chart. `session`, `errors` and the other `effects` are those of the latest macrostep. */
export function play(body, attributes = '', input = {}) {
  const machine = machineOf(body, attributes);
  return {
    machine,
    ...outcome(start(machine, { ...world, sessionId: 'urn:s', ...input })),
    send(event, more = {}) {
      return Object.assign(
        this,
        outcome(step(machine, this.session, { ...world, ...input, ...more, event })),
      );
    },
    get state() {
      return this.session.configuration.join(' ');
    },
    get kinds() {
      return this.effects.map((effect) => effect.kind);
    },
    get logs() {
      return this.effects.filter((effect) => effect.kind === 'log').map((log) => log.label ?? log.value);
    },
  };
}

/** Runs executable content on entry, and logs each event that it raises. */
export function execute(content, input = {}) {
  return play(
    `<datamodel><data id="x"/></datamodel>
     <state id="s">
       <onentry>${content}</onentry>
       <transition event="*"><log expr="_event"/></transition>
     </state>`,
    '',
    input,
  );
}
