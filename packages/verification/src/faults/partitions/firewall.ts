import { execFileSync } from 'node:child_process';

/** A process, as the firewall knows it. */
export interface Host {
  /** Its sockets have this group. */
  gid: number;
  /** Where it listens. */
  port: number;
}

/** Drops packets between hosts that share one loopback interface. A connection is marked with the group that dialled it. */
export class Firewall {
  constructor(hosts: readonly Host[]) {
    const marks = hosts.map(({ gid }) => `meta skgid ${gid} ct state new ct mark set ${gid}`);
    nft(`table ip faults {
      counter dropped {}
      chain marks { type filter hook output priority 0; ${marks.join('; ')}; }
      chain moves { type nat hook output priority -100; }
      chain resets { type filter hook input priority 0; }
      chain cuts { type filter hook input priority 1; }
    }`);
  }

  /** Drops what one host sends to another, whichever of them dialled. The other direction stays open. */
  drop(from: Host, to: Host): void {
    const rule = (dialler: Host, listener: Host, direction: string): string =>
      `add rule ip faults cuts meta l4proto tcp ct mark ${dialler.gid} ct reply proto-src ${listener.port} ct direction ${direction} counter name dropped drop`;
    nft(`${rule(from, to, 'original')}\n${rule(to, from, 'reply')}`);
  }

  /** Drops both directions between a host and each of the others. */
  separate(host: Host, others: readonly Host[]): void {
    for (const other of others) {
      this.drop(host, other);
      this.drop(other, host);
    }
  }

  /** How many packets have been dropped so far. */
  get dropped(): number {
    return Number(/packets (\d+)/.exec(nft('list counter ip faults dropped'))![1]);
  }

  heal(): void {
    nft('flush chain ip faults cuts');
  }

  /** Gives one host's address to another, as a failover does. The new host resets the old one's connections. */
  move(from: Host, to: Host): void {
    nft(`add rule ip faults moves tcp dport ${from.port} redirect to :${to.port}
      add rule ip faults resets tcp dport ${from.port} reject with tcp reset`);
  }
}

function nft(script: string): string {
  return execFileSync('nft', [script], { encoding: 'utf8' });
}
