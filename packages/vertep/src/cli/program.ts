import { Command } from 'commander';
import { addAskCommand } from './commands/ask.js';
import { addChartCommands } from './commands/charts.js';
import { addControlCommands } from './commands/control.js';
import { addCopyCommands } from './commands/copies.js';
import { addDeadLetterCommands } from './commands/dead-letters.js';
import { addDeletionCommands } from './commands/deletion.js';
import { addFindCommands } from './commands/find.js';
import { addHistoryCommands } from './commands/history.js';
import { addInitCommand } from './commands/init.js';
import { addIdentityCommands } from './commands/identity.js';
import { addInspectCommand } from './commands/inspect.js';
import { addJobCommands } from './commands/jobs.js';
import { addMembersCommand } from './commands/members.js';
import { addMigrateCommands } from './commands/migrate.js';
import { addNodeCommand } from './commands/node.js';
import { addQueryCommand } from './commands/query.js';
import { addRelayCommand } from './commands/relay.js';
import { addRepairCommand } from './commands/repair.js';
import { addRunCommand } from './commands/run.js';
import { addSendCommand } from './commands/send.js';
import { addSubscriptionCommands } from './commands/subscriptions.js';
import { addUpgradeCommand } from './commands/upgrade.js';
import { addVerifyCommand } from './commands/verify.js';
import { escapeLines } from './terminal/escape.js';
import { VERSION } from './version.js';

const AFTERWORD = `
Examples:
  vertep init
  vertep run order.scxml
  vertep node --chart order=order.scxml --http 127.0.0.1:8080
  vertep send order/42 pay '{"amount":30}'
  vertep state order/42

A type or address with no scheme, such as order/42, stands for urn:chart:order/42.

Exit codes: 0 done, 1 refused or a check failed, 2 wrong usage, 3 not found,
4 the store or the cluster failed, 70 a fault in Vertep.`;

/** The `vertep` command, with all its subcommands. */
export function createProgram(): Command {
  const program = new Command('vertep')
    .description('Runs W3C statecharts as durable actors, and shows what they did.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(escapeLines(text)) })
    .showHelpAfterError('Add --help for the options and some examples.')
    .addHelpText('after', AFTERWORD);
  const groups = {
    'Starting:': [addInitCommand],
    'Charts:': [addChartCommands, addRunCommand],
    'Reading a store:': [addHistoryCommands, addFindCommands, addQueryCommand, addVerifyCommand],
    'Changing a store:': [
      addSendCommand,
      addAskCommand,
      addControlCommands,
      addDeadLetterCommands,
      addJobCommands,
      addSubscriptionCommands,
      addMigrateCommands,
      addRepairCommand,
      addDeletionCommands,
      addCopyCommands,
      addUpgradeCommand,
    ],
    'Serving:': [addNodeCommand, addInspectCommand, addMembersCommand],
    'Federation:': [addIdentityCommands, addRelayCommand],
  };
  for (const [heading, adders] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  return program.commandsGroup('Help:').helpCommand(true);
}
