import { messageOf } from '@vertep/core';
import { schemeOf } from '../../common/address.js';
import { Registry } from '../../drivers/charts/registry.js';
import { Waiting } from '../../drivers/charts/waiting.js';
import { Interrupts } from '../../drivers/control/interrupts.js';
import { OpenRequests } from '../../drivers/control/open-requests.js';
import { Asks } from '../../drivers/delivery/asks.js';
import { Courier } from '../../drivers/delivery/courier.js';
import { Directory } from '../../drivers/delivery/directory.js';
import { MailStore } from '../../drivers/delivery/mail-store.js';
import { Outside } from '../../drivers/delivery/outside.js';
import { Router } from '../../drivers/delivery/router.js';
import { Upkeep } from '../../drivers/deletion/upkeep.js';
import { Dispatcher } from '../../drivers/dispatch/dispatcher.js';
import { OpenFeeds } from '../../drivers/feeds/open-feeds.js';
import { Jobs } from '../../drivers/jobs/jobs.js';
import { Emissions } from '../../drivers/emissions.js';
import { Committer } from '../../drivers/journal/committer.js';
import { Journals } from '../../drivers/journal/journals.js';
import { Life } from '../../drivers/life.js';
import { type Location, Locator } from '../../drivers/placement.js';
import { Answers } from '../../drivers/residents/answers.js';
import { Resident, type ResidentPorts } from '../../drivers/residents/resident.js';
import { Residents } from '../../drivers/residents/residents.js';
import { Scheduler } from '../../drivers/scheduler.js';
import { Wake } from '../../drivers/wake/wake.js';
import { WakeIndex } from '../../drivers/wake/wake-index.js';
import { Watchers } from '../../drivers/watchers.js';
import { Work } from '../../shell/work.js';
import { Probe } from '../../telemetry/probe.js';
import { troubleNoter } from './troubles.js';
import { contextOf } from './context.js';
import { crashing } from './crash.js';
import type { Settings } from './settings.js';
import { OutsideJobs } from '../../drivers/jobs/outside-jobs.js';

/** While the store works on one commit, the node runs the turns of the next. */
const ACTORS_PER_COMMIT = 512;

/** The drivers of one node. Each of its calls picks those that it uses, and no driver has this. */
export interface Drivers extends Pick<Settings, 'storage' | 'shell' | 'logger'> {
  settings: Settings;
  nodeId: string;
  life: Life;
  work: Work;
  scheduler: Scheduler;
  locator: Locator;
  emissions: Emissions;
  registry: Registry;
  waiting: Waiting;
  journals: Journals;
  committer: Committer;
  residents: Residents;
  index: WakeIndex;
  wake: Wake;
  directory: Directory;
  router: Router;
  mailStore: MailStore;
  outside: Outside;
  watchers: Watchers;
  feeds: OpenFeeds;
  jobs: Jobs;
  outsideJobs: OutsideJobs;
  interrupts: Interrupts;
  openRequests: OpenRequests;
  upkeep: Upkeep;
  probe: Probe | undefined;
}

/** Makes the drivers of one node, and connects their ports. */
export function wire(settings: Settings): Drivers {
  const { storage, logger, limits, crashAt, telemetry, idleTimeoutMs, pollIntervalMs, failureBackoffMs } =
    settings;
  const life = new Life();
  const faulty = crashAt && crashing(crashAt, life, storage, settings.shell);
  const shell = faulty?.shell ?? settings.shell;
  const work = new Work(shell, (error) => {
    if (!life.isStopped) logger.error(`Background work failed: ${messageOf(error)}`, { error });
  });
  const base = { shell, work, life, logger };
  // The tilde tells the ids that it makes up from those of callers, which compaction must keep for ever.
  const nodeId = `${shell.randomId()}~`;
  let idCount = 0;
  // The counter keeps a node's ids together in the store's index.
  const newId = (): string => `${nodeId}.${(idCount++).toString(36).padStart(5, '0')}`;
  const locator = new Locator(settings.fencing, settings.actors);
  const waiting = new Waiting(shell, logger);
  const locate = (actor: string): Location => {
    const location = locator.locate(actor);
    return location.kind === 'local' && waiting.has(actor) ? { kind: 'hold' } : location;
  };
  const isPlacedHere = (actor: string): boolean => locate(actor).kind === 'local';

  const scheduler = new Scheduler(shell, work);
  const emissions = new Emissions({ limits, logger, locator });
  const registry = new Registry({ storage, work, logger, limits });
  const directory: Directory = new Directory({
    registry,
    limits,
    workers: { isWorker: (address) => jobs.isWorker(address), refresh: () => jobs.refresh() },
    receive: (envelope) => router.deliver(envelope),
  });
  const journals = new Journals({ storage, registry, scheduler, work, logger });
  const probe: Probe | undefined =
    telemetry &&
    new Probe(telemetry, logger, life.signal, () => residents.countUnsent(), {
      store: storage.jobs,
      now: () => shell.now(),
    });
  const commits = faulty?.storage ?? storage;
  const committer = new Committer({
    ...base,
    storage: probe?.measuring(commits) ?? commits,
    actorsPerCommit: crashAt ? 1 : ACTORS_PER_COMMIT,
  });

  const context = contextOf(settings, { registry, directory, probe, newId });
  const residentPorts: ResidentPorts = {
    shell,
    scheduler,
    committer,
    ask: (resident, epoch, question) => answers.ask(resident, epoch, question),
    carryOut: (resident, effect) => dispatcher.carryOut(resident, effect),
    beforeCommit: (write) => dispatcher.beforeCommit(write),
    committed: (resident, write, commit) => dispatcher.committed(resident, write, commit),
    notCommitted: (write) => dispatcher.notCommitted(write),
    hold(actor, version, missing) {
      waiting.add(actor, version, missing);
      noteTrouble(actor, 'missing-code', `Its node lacks ${missing.join(', ')}.`);
    },
    drop: (resident, reason) => residents.drop(resident, reason),
    leave: (resident, fenced) =>
      fenced && !locator.placement ? residents.fenceOut(resident, fenced) : residents.moveOn(resident),
  };
  const residents: Residents = new Residents({
    ...base,
    activeActors: limits.activeActors,
    idleTimeoutMs,
    locate,
    create: (address) => new Resident(address, storage.shardIndex(address), context, residentPorts),
    leftUnfinished: () => wake.lookAtAll(),
  });
  const noteTrouble = troubleNoter(storage, { ...base, residents });
  const answers: Answers = new Answers({
    ...base,
    storage,
    journals,
    registry,
    scheduler,
    place: (resident) => residents.place(resident),
    moveOn: (resident) => residents.moveOn(resident),
    confirm: (actor, tasks) => locator.placement?.confirm?.(actor, tasks),
    findMissedMail: () => index.findMissedMail(),
  });

  const jobs: Jobs = new Jobs({
    ...base,
    store: storage.jobs,
    scheduler,
    limits,
    pollIntervalMs,
    failureBackoffMs,
    claimsInCommit: !crashAt,
    announce: (worker) => locator.placement?.jobsChanged?.(worker),
    deliver: (actor, message, commit) => router.deliverTo(actor, message, commit),
    emit: (actor, emission) => emissions.emit(actor, emission),
    itemsOf: async (actor, path) =>
      (await journals.stateAfter(actor, await storage.head(actor), 'loads')).children?.get(path)?.items ?? 0,
    countFailure: (worker) => probe?.jobFailed(worker),
    endedOutside: (id, cause) => outsideJobs.ended(id, cause),
  });
  const outsideJobs: OutsideJobs = new OutsideJobs({
    ...base,
    storage,
    committed: (actor, writes) => jobs.committed(actor, writes, 0),
  });
  const index: WakeIndex = new WakeIndex({
    ...base,
    storage,
    residents,
    committer,
    isPlacedHere,
    loading: (resident) => answers.loading(resident),
  });
  const isFencedOut = (): boolean => residents.isFencedOut;
  const wakeOwner = (actor: string): void => locator.placement?.holdMail?.(actor, Promise.resolve());
  const interrupts = new Interrupts({ storage, work, logger, nodeId, residents, wakeOwner });
  const openRequests = new OpenRequests({ ...base, storage, journals, residents, isPlacedHere });
  const wake: Wake = new Wake({
    attend: (task) => isPlacedHere(task.actor) && (interrupts.attend(task) || openRequests.attend(task)),
    ...base,
    index,
    residents,
    idleTimeoutMs,
    pollIntervalMs,
    failureBackoffMs,
    isFencedOut,
  });

  const asks = new Asks({
    ...base,
    storage,
    nodeId,
    newId,
    forward: (id, envelope) => locator.placement?.answer?.(id, envelope),
  });
  const stored = (actor: string): void => locator.placement?.mailStored?.(actor);
  const mailStore = new MailStore({ ...base, storage, limits, residents, isPlacedHere, stored });
  const dropIfErased = (resident: Resident): Promise<boolean> => upkeep.dropIfErased(resident);
  const router: Router = new Router({
    ...base,
    directory,
    residents,
    mailStore,
    asks,
    locate,
    storesMail: storesMail(settings),
    dropIfErased,
  });
  const courier = new Courier({
    ...base,
    scheduler,
    directory,
    router,
    dropIfErased,
  });
  const outside = new Outside({
    life,
    limits,
    registry,
    directory,
    router,
    asks,
    jobs: outsideJobs,
    newId,
    syncMail: () => locator.placement && index.findMissedMail(),
    sending: probe?.sending,
  });
  const watchers = new Watchers();
  const feeds = new OpenFeeds();
  const upkeep: Upkeep = new Upkeep({
    ...base,
    storage,
    journals,
    scheduler,
    residents,
    watchers,
    pollIntervalMs,
    countHeldBack: (type, subscription) => probe?.retentionHeldBack(type, subscription),
  });
  const countRunaway = (actor: string): void => probe?.runaway(actor);
  const dispatcher: Dispatcher = new Dispatcher({
    ...base,
    courier,
    jobs,
    timers: wake.timers,
    watchers,
    feeds,
    asks,
    countRunaway,
    noteTrouble,
    grown: (actor, from, to) => upkeep.grown(actor, from, to),
  });

  const reading = { storage, registry, directory, journals, scheduler, watchers, feeds, emissions };
  const running = {
    waiting,
    locator,
    committer,
    residents,
    index,
    wake,
    router,
    mailStore,
    outside,
    upkeep,
    probe,
  };
  return { ...base, ...reading, ...running, settings, nodeId, jobs, outsideJobs, interrupts, openRequests };
}

function storesMail({ mailboxes, mailboxesForScheme }: Settings): (actor: string) => boolean {
  if (Object.keys(mailboxesForScheme).length === 0) return () => mailboxes.stored;
  return (actor) => (mailboxesForScheme[schemeOf(actor)] ?? mailboxes).stored;
}
