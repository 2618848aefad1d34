import { test } from 'vitest';
import { activationOf } from './activation-events.js';
import { play } from './script.js';

const CHART = `<state id="on">
  <transition event="add ring"/>
  <transition event="tell"><send event="news" target="urn:bob"/></transition>
  <transition event="arm"><send event="ring" delay="1s"/></transition>
  <transition event="throw"><script>throw new Error('No.')</script></transition>
  <transition event="spin" target="spinning"/>
</state>
<state id="spinning"><transition target="spinning"/></state>`;

/** Plays a script on an actor that is loaded, and has no entries. */
const playLoaded = (script, settings = {}) =>
  play(activationOf(CHART, settings), `load => load\nloaded${script}`);

test('mail waits for the load, and its sender for the commit', () => {
  play(
    activationOf(CHART),
    `
    load        => load
    mail a add
    loaded      => commit
    begin       => #1 add
    look        => busy
    succeeded   => a journaled #1
    look        => isIdle`,
  );
});

test('turns go on during a commit, and share the next', () => {
  playLoaded(`
    mail a add => commit
    begin      => #1 add
    mail b add => commit
    mail c add => commit
    succeeded  => a journaled #1
    begin      => #2 add, #3 add
    succeeded  => b journaled #2; c journaled #3`);
});

test('an actor runs only one write ahead of its commit', () => {
  playLoaded(
    `
    mail a add => commit
    mail b add
    mail c add
    begin      => #1 add; commit
    succeeded  => a journaled #1
    begin      => #2 add; commit`,
    { entriesPerWrite: 1 },
  );
});

test('an id that may be known is looked up, and later mail does not overtake it', () => {
  playLoaded(`
    mailWithOwnId a add => look-up a
    mail b tell
    lookedUp a          => commit
    begin               => #1 add, #2 tell, +send
    succeeded           => a journaled #1; b journaled #2; deliver news to urn:bob
    mailWithOwnId a add => look-up a
    lookedUp a          => a duplicate #1`);
});

test('a send leaves after its commit, and its mark can wait', () => {
  playLoaded(`
    mail a tell => commit
    begin       => #1 tell, +send
    succeeded   => a journaled #1; deliver news to urn:bob
    look        => busy
    arrived     => commit later
    begin       => -send
    succeeded
    look        => isIdle`);
});

test('after a conflict the turns are taken again, in order, on what the store has', () => {
  playLoaded(`
    mail a tell     => commit
    begin           => #1 tell, +send
    mail b add      => commit
    failed conflict => load
    loaded          => look-up a; look-up b
    lookedUp b
    lookedUp a      => commit
    begin           => #1 tell, #2 add, +send`);
});

test('a commit that seemed to fail and did not is not applied twice', () => {
  playLoaded(`
    mail a add   => commit
    begin        => #1 add
    landsAllTheSame
    failed fault => warn; load
    loaded       => look-up a
    lookedUp a   => a journaled #1
    look         => isIdle`);
});

test('the waits after storage faults double, and at the sixth the senders are told', () => {
  play(
    activationOf(CHART),
    `
    load            => load
    mail a add
    loadFails fault => warn; load
    loadFails fault => load 50 ms
    loadFails fault => load 100 ms
    loadFails fault => load 200 ms
    loadFails fault => load 400 ms
    loadFails fault => warn; a rejected (storage); load 800 ms
    loadFails fault => load 1000 ms`,
  );
});

test('damage is not retried until new mail comes', () => {
  play(
    activationOf(CHART),
    `
    load             => load
    mail a add
    loadFails damage => broken; a rejected (corrupt)
    look             => isIdle isBroken
    mail b add       => load`,
  );
});

test('a turn that throws is rolled back once the turns before it are committed, and nothing is looked up again', () => {
  playLoaded(`
    mail a add   => commit
    mail b throw => commit
    mail c add
    begin        => #1 add
    succeeded    => a journaled #1; restore
    restored     => commit
    begin        => #2 throw, #3 add, dead letter (error)
    succeeded    => b dead-letter #2; c journaled #3`);
});

test('a turn that keeps failing is tried after a wait, and then becomes poison', () => {
  playLoaded(`
    mail a spin => error; restore 1000 ms
    mail b add
    restored    => error; restore
    restored    => commit
    begin       => #1 add, dead letter (poison)
    succeeded   => a dead-letter; b journaled #1`);
});

test('a timer fires only when the node has looked for older stored mail', () => {
  playLoaded(`
    mail a arm    => commit
    begin         => #1 arm, +timer
    succeeded     => a journaled #1
    time 1500
    mail b add    => check-timers
    timersChecked => commit
    begin         => #2 ring, #3 add, -timer`);
});

test('a full outbox holds the turns back until a send has arrived', () => {
  playLoaded(
    `
    mail a tell => commit
    begin       => #1 tell, +send
    succeeded   => a journaled #1; deliver news to urn:bob
    mail b tell => runaway; wait 1000 ms
    mail c tell => c rejected (waitingMessages)
    arrived     => commit
    begin       => #2 tell, +send, -send`,
    { limits: { waitingMessages: 1 } },
  );
});

test('a retiring actor finishes its commit, but takes no turn and sends nothing', () => {
  playLoaded(`
    mail a tell => commit
    retire      => commit
    mail b add
    begin       => #1 tell, +send
    look        => busy
    succeeded   => a journaled #1
    look        => hasRetired
    close       => b rejected (closed)`);
});

test('closing rejects all who wait, and a late answer changes nothing', () => {
  playLoaded(`
    mail a add          => commit
    begin               => #1 add
    mailWithOwnId b add => look-up b
    close               => a rejected (closed); b rejected (closed)
    succeeded
    lookedUp b`);
});
