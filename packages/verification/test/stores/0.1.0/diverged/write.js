// Wrote the store beside it, with release 0.1.0 under Node 20. Its charts keep text that follows the host's time zone,
// so it diverges under any zone but the one below.
//   TZ=Pacific/Chatham node write.js <the release's packages/vertep/dist/index.js> <directory>
import { pathToFileURL } from 'node:url';

const [release, directory] = process.argv.slice(2);
const { Shell, TiramemsuBackend, createNode, fnActor, readScxml } = await import(pathToFileURL(release).href);

const LOAN = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel>
    <data id="owed" expr="0"/><data id="note" expr="''"/><data id="fault" expr="''"/><data id="payments" expr="0"/>
    <data id="terms" expr="({})"/>
  </datamodel>
  <script>function today() { return 'Due {d}'.replace('{d}', new Date()); }</script>
  <state id="open">
    <transition event="lend">
      <assign location="owed" expr="1000 * 1.06 ** 3"/>
      <assign location="note" expr="today()"/>
      <script>terms.owed = owed; terms.note = note</script>
      <send event="notice" target="post:desk"><content expr="note"/></send>
      <send event="overdue" delay="30d"/>
    </transition>
    <transition event="parse"><script>JSON.parse('{')</script></transition>
    <transition event="error.execution"><assign location="fault" expr="_event.data.message"/></transition>
    <transition event="pay"><assign location="payments" expr="payments + 1"/></transition>
    <transition event="route" cond="today().includes('+1245')" target="east"/>
    <transition event="route" target="west"/>
    <transition event="overdue" target="late"/>
  </state>
  <state id="east"><vt:request target="post:desk" event="quote" timeout="1d" reply="quoted" ontimeout="late"/></state>
  <state id="west"><onentry><send event="overdue" delay="1h"/></onentry><invoke type="audit"/></state>
  <state id="quoted"/><state id="late"/>
</scxml>`;

const storage = await TiramemsuBackend.open(directory, { shards: 1 });
const { shell } = Shell.virtualTime(0);
const node = createNode({ storage, shell, snapshotInterval: 5, logger: { info() {}, warn() {}, error() {} } });
await node.registerType('urn:chart:loan', readScxml(LOAN).chart);
node.registerActorKind('audit', fnActor(() => new Promise(() => {})));
node.registerTransport({ types: ['post'], deliver: () => Promise.reject(new Error('closed')) });
node.registerResolver('post', { resolve: () => ({ transport: 'post' }) });
await node.start();
const scripts = {
  plain: ['pay', 'lend', 'parse', 'pay'],
  snapshot: ['pay', 'lend', 'parse', 'pay', 'pay', 'pay'],
  routed: ['pay', 'route'],
  sound: ['pay'],
};
for (const [key, events] of Object.entries(scripts))
  for (const [index, event] of events.entries()) await node.send(`urn:chart:loan/${key}`, event, { id: `m${index}` });
console.log((await node.state('urn:chart:loan/plain')).data);
await node.close();
await storage.close();
