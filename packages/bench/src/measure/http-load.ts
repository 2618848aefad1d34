import { once } from 'node:events';
import { type Socket, connect } from 'node:net';

/** One keep-alive connection with one request in flight. It does so little that the server sets the pace. */
export class Connection {
  readonly #socket: Socket;
  readonly #host: string;
  #received = '';
  #waiter: { resolve: (body: string) => void; reject: (error: Error) => void } | undefined;

  private constructor(socket: Socket, host: string) {
    this.#socket = socket;
    this.#host = host;
    socket.setEncoding('latin1').on('data', (text: string) => this.#read(text));
    socket.on('error', (error) => this.#waiter?.reject(error));
    socket.on('close', () => this.#waiter?.reject(new Error('The server closed the connection.')));
  }

  static async open(url: string): Promise<Connection> {
    const { hostname, port, host } = new URL(url);
    const socket = connect({ host: hostname, port: Number(port), noDelay: true });
    await once(socket, 'connect');
    return new Connection(socket, host);
  }

  /** Posts JSON, which must be ASCII, and gives the body of a 200. */
  post(path: string, json: string): Promise<string> {
    const headers = `Host: ${this.#host}\r\nContent-Type: application/json\r\nContent-Length: ${json.length}`;
    this.#socket.write(`POST ${path} HTTP/1.1\r\n${headers}\r\n\r\n${json}`, 'latin1');
    return new Promise((resolve, reject) => (this.#waiter = { resolve, reject }));
  }

  close(): void {
    this.#socket.destroy();
  }

  #read(text: string): void {
    const received = (this.#received += text);
    const bodyStart = received.indexOf('\r\n\r\n') + 4;
    const length = /content-length: (\d+)\r/i.exec(received)?.[1];
    if (bodyStart < 4 || received.length < bodyStart + Number(length ?? 0)) return;
    this.#received = '';
    if (received.startsWith('HTTP/1.1 200')) this.#waiter!.resolve(received.slice(bodyStart));
    else this.#waiter!.reject(new Error(`The server answered ${received}`));
  }
}

/** Calls a second over so many new connections, each of which waits for its answer before it calls again. */
export async function httpCallsPerSecond(
  url: string,
  connections: number,
  roundMs: number,
  call: (connection: Connection) => Promise<unknown>,
): Promise<number> {
  const open = await Promise.all(Array.from({ length: connections }, () => Connection.open(url)));
  const startMs = performance.now();
  let calls = 0;
  await Promise.all(
    open.map(async (connection) => {
      for (; performance.now() - startMs < roundMs; calls++) await call(connection);
    }),
  );
  const rate = (calls * 1000) / (performance.now() - startMs);
  for (const connection of open) connection.close();
  return rate;
}
