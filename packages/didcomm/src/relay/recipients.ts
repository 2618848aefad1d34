import type { Storage } from '@vertep/store';
import { isDid } from '../common/did-url.js';
import { Rows, digestOf } from '../common/rows.js';
import { Lanes } from '../common/waiting.js';
import type { Parties } from '../envelope/parties.js';

const MOST_ADDED_DIDS = 100;

type Result = 'success' | 'no_change' | 'client_error';

/** Says which client's mailbox a DID leads to. A client's own DIDs always lead to it, and it may add others. */
export class Recipients {
  readonly #parties: Parties;
  readonly #rows: Rows<{ did: string; client: string }>;
  readonly #added = new Map<string, string>();
  readonly #updates = new Lanes();

  static async open(storage: Storage, parties: Parties): Promise<Recipients> {
    const recipients = new Recipients(storage, parties);
    for (const { value } of await recipients.#rows.list())
      if (parties.isNamed(value.client)) recipients.#added.set(value.did, value.client);
    return recipients;
  }

  private constructor(storage: Storage, parties: Parties) {
    this.#parties = parties;
    this.#rows = new Rows(storage, 'urn:vertep:relay:recipients');
  }

  clientOf(did: string): string | undefined {
    return this.#parties.nameOf(did) ?? this.#added.get(did);
  }

  didsOf(client: string): string[] {
    return [...this.#parties.didsOf(client), ...this.#addedBy(client)];
  }

  update(client: string, did: string, action: 'add' | 'remove'): Promise<Result> {
    return this.#updates.run('', async () => {
      const owner = this.clientOf(did);
      const id = digestOf(did);
      if (!isDid(did) || (owner ?? client) !== client) return 'client_error';
      if ((action === 'add') === (owner === client)) return 'no_change';
      if (action === 'add' ? this.#addedBy(client).length >= MOST_ADDED_DIDS : !this.#added.has(did))
        return 'client_error';
      // A former client may have left a row for this DID.
      const put = action === 'add' ? [this.#rows.put({ id, value: { did, client } })] : [];
      await this.#rows.commit([this.#rows.remove(id), ...put]);
      if (action === 'add') this.#added.set(did, client);
      else this.#added.delete(did);
      return 'success';
    });
  }

  #addedBy(client: string): string[] {
    return Array.from(this.#added).flatMap(([did, owner]) => (owner === client ? did : []));
  }
}
