export const BUYER = 'urn:faults:buyer';
export const SUPPLIER = 'urn:faults:supplier';

/** How many requests a buyer has open at once. With one, nothing could overtake. */
const OPEN_REQUESTS = 5;

const scxml = (content: string): string =>
  `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">${content}</scxml>`;

const region = (index: number): string => `
  <state id="region${index}">
    <state id="idle${index}">
      <transition cond="sent &lt; requests" target="asking${index}">
        <assign location="numbers[${index}]" expr="sent"/>
        <assign location="sent" expr="sent + 1"/>
      </transition>
    </state>
    <state id="asking${index}">
      <vt:request targetexpr="supplier" event="quote" reply="idle${index}"><content expr="numbers[${index}]"/></vt:request>
    </state>
  </state>`;

/** Makes numbered requests of its supplier, until it has made enough. */
export const BUYER_CHART = scxml(`
  <datamodel><data id="supplier"/><data id="requests"/><data id="sent" expr="0"/><data id="numbers" expr="[]"/></datamodel>
  <parallel id="buying">${Array.from({ length: OPEN_REQUESTS }, (_, index) => region(index)).join('')}</parallel>`);

/** Answers each request with its number. */
export const SUPPLIER_CHART = scxml(`
  <state id="quoting">
    <transition event="quote"><send event="vt:reply" targetexpr="_event.origin"><content expr="_event.data"/></send></transition>
  </state>`);
