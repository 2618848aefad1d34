import {
  type Identity,
  type IdentityOptions,
  createIdentity,
  readIdentity,
  retireOldKeys,
  rotateKey,
} from '@vertep/didcomm';
import { type Command, Option } from 'commander';
import { type OutputFlags, subcommand } from '../terminal/arguments.js';
import { note, say, sayJson } from '../terminal/print.js';

/** `identity`, with `create`, `show`, `rotate` and `retire`. */
export function addIdentityCommands(program: Command): void {
  const identity = program
    .command('identity')
    .description('Make and rotate the keys that a node federates with');

  subcommand(identity, 'create <file>', 'Write new keys that only you can read, and print their DID', [
    'vertep identity create shop.json --endpoint https://shop.example/didcomm',
    'vertep identity create shop.json --endpoint https://shop.example/didcomm --method web',
    'vertep identity create device.json --endpoint did:web:relay.example',
  ])
    .requiredOption('--endpoint <url|did>', 'where others reach it: a URL, or the DID of its relay')
    .addOption(
      new Option('--method <name>', 'the DID method (default: "peer")').choices(['peer', 'key', 'web']),
    )
    .option('--domain <host>', "where the document of a did:web is published, if not at the endpoint's host")
    .action(async (file: string, flags: OutputFlags & IdentityOptions) => {
      const { endpoint, method, domain } = flags;
      show(await createIdentity(file, { endpoint, method, domain }), flags);
    });

  subcommand(identity, 'show <file>', 'Print the DID of an identity, or its public document', [
    'vertep identity show shop.json --document > did.json',
  ])
    .option('--document', 'print the DID document')
    .action(async (file: string, flags: OutputFlags & { document?: boolean }) => {
      const found = await readIdentity(file);
      if (flags.document) sayJson(found.document);
      else show(found, flags);
    });

  subcommand(identity, 'rotate <file>', 'Add a new key, and keep the old ones for messages in flight', [
    'vertep identity rotate shop.json',
  ]).action(async (file: string, flags: OutputFlags) => {
    const rotated = await rotateKey(file);
    show(rotated, flags);
    if (flags.json) return;
    if (rotated.did.startsWith('did:web:')) note('Publish its document again, unless the node serves it.');
    note('Once nothing is in flight under the old key, run `vertep identity retire`.');
  });

  subcommand(identity, 'retire <file>', 'Delete all keys but the newest', [
    'vertep identity retire shop.json',
  ]).action(async (file: string, flags: OutputFlags) => show(await retireOldKeys(file), flags));
}

function show(identity: Identity, { json }: OutputFlags): void {
  if (json) sayJson(identity);
  else say(identity.did);
}
