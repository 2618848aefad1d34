import type { Pool, PoolClient } from 'pg';
import { callsForNextAttempt, connectionAttempts, offersNoTls } from './tls.js';

const BIGINT_TYPE = 20;

/** Connections to one server, made when first needed, with or without TLS as the URL and the server agree. */
export class Connections {
  /** One for each way to connect, the preferred one first. */
  readonly #pools: Pool[];

  private constructor(pools: Pool[]) {
    this.#pools = pools;
  }

  /** @throws The driver's error for a malformed URL, or a certificate file that cannot be read. */
  static async create(
    url: string,
    max: number,
    connectionTimeoutMillis: number,
    pipeline: boolean,
  ): Promise<Connections> {
    const { default: pg } = await import('pg');
    const types = new pg.TypeOverrides();
    types.setTypeParser(BIGINT_TYPE, Number);
    const settings = { application_name: 'vertep', keepAlive: true, pipeline, types };
    const pools = connectionAttempts(url).map((connectionString) => {
      // Making a client reads the URL, and does not connect.
      // oxlint-disable-next-line no-new
      new pg.Client({ connectionString });
      // A call that is using a broken connection gets the error itself. An idle one just leaves the pool.
      return new pg.Pool({ ...settings, connectionString, max, connectionTimeoutMillis })
        .on('error', () => {})
        .on('connect', (client) => client.on('error', () => {}));
    });
    return new Connections(pools);
  }

  /** A fallback is kept only while it has connections, so TLS is tried again after a restart or a quiet spell. */
  async take(): Promise<PoolClient> {
    const first = this.#pools.findLast(({ totalCount }) => totalCount > 0) ?? this.#pools[0]!;
    try {
      return await first.connect();
    } catch (error) {
      const next = this.#pools.find((pool) => pool !== first);
      if (!next || !callsForNextAttempt(error)) throw error;
      return next.connect().catch((nextError: unknown) => {
        throw new AggregateError([error, nextError].filter((each) => !offersNoTls(each)));
      });
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.end()));
  }
}
