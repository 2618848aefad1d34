import { checkText } from '@vertep/core';
import type { QuadSource } from '@vertep/sparql';
import type { JournalReader } from '@vertep/store';
import type { ShardJournal } from '../journal/shard-journal.js';
import type { GraphState } from '../state/current-state.js';
import { readPastState } from '../history/past-state.js';
import { type StateCause, StateLedger, type StateStatement } from '../history/state-history.js';
import { type Cut, LATEST, type Moment } from '../statements/cut.js';
import { StatementStore } from '../statements/statement-store.js';
import type { Fact } from '../statements/statement.js';
import { searchPattern } from '../statements/terms.js';
import { View } from '../statements/view.js';
import { shardSource } from './shard-source.js';

/** A shard at one moment: its actors' states, entries and dead letters, the charts, and its own statements. */
export class ShardView extends View {
  readonly #journal: ShardJournal;

  /** @internal */
  constructor(journal: ShardJournal, moment: Moment, sourceAt: (cut: Cut) => QuadSource) {
    super(journal.file.scanner, moment, sourceAt);
    this.#journal = journal;
  }

  /** What an actor's current-state graph held, or undefined if it had no entries. No chart is run. */
  async state(address: string): Promise<GraphState | undefined> {
    checkText('state', address, 'the address of an actor');
    return readPastState(this.#journal, address, await this.cut());
  }

  /** The ids of an actor's active states, ancestors included, sorted. */
  async activeStates(address: string): Promise<string[]> {
    return ((await this.state(address))?.states ?? []).map(({ id }) => id).sort();
  }
}

/** One file of a backend: a statement store that also holds journals. Its transaction ids are its own. */
export class TiramemsuShard extends StatementStore<ShardView> {
  readonly #journal: ShardJournal;
  readonly #versions: JournalReader['versions'];

  /** @internal */
  constructor(journal: ShardJournal, versions: JournalReader['versions']) {
    super(journal.file);
    this.#journal = journal;
    this.#versions = versions;
  }

  view(moment: Moment = {}): ShardView {
    return new ShardView(this.#journal, moment, (cut) => shardSource(this.#journal, cut, this.#versions));
  }

  /**
   * When each statement of an actor's current-state graph was added and retracted, oldest first.
   * @param parts Only the statements that have these: a triple, or some parts such as `{ predicate: vt('inState') }`.
   */
  async stateHistory(address: string, parts: Partial<Fact> = {}): Promise<StateStatement[]> {
    const ledger = ledgerOf('stateHistory', address, parts);
    const statements: StateStatement[] = [];
    for await (const committed of this.#journal.replay(address, LATEST)) {
      for (const statement of ledger.apply(committed)) statements.push(statement);
    }
    return statements;
  }

  /** The statements that an actor's current-state graph holds now, each with the entry that added it. */
  async stateCauses(address: string, parts: Partial<Fact> = {}): Promise<StateCause[]> {
    const ledger = ledgerOf('stateCauses', address, parts);
    for await (const committed of this.#journal.replay(address, LATEST)) ledger.apply(committed);
    return ledger.causes;
  }
}

function ledgerOf(call: string, address: string, parts: Partial<Fact>): StateLedger {
  checkText(call, address, 'the address of an actor');
  const { graph, ...triple } = searchPattern(call, parts);
  // An RDF/JS triple names the default graph, but here it can only mean the actor's.
  return new StateLedger(address, graph?.termType === 'DefaultGraph' ? triple : { ...triple, graph });
}
