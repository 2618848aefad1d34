import { VertepError } from './errors.js';

/**
 * The semantics that an entry ran under. New turns use the newest rules. The older ones exist so that stored journals
 * replay as they ran, and no setting selects them. Every difference is named here.
 */
export interface Rules {
  readonly number: number;
  /** What follows the engine or the host, the text of errors included, is recorded in the entry. */
  readonly recordsValues: boolean;
  /** Chart code means what it does in Node, and every route from a date to text is in UTC. */
  readonly exactLanguage: boolean;
  /** The errors that a chart sees have a `code`. */
  readonly errorCodes: boolean;
  /** A guard's error that leads to no transition is not offered again, so the macrostep ends. */
  readonly guardsFailOnce: boolean;
  /** An optional attribute that is empty or blank counts as left out, so `cond=""` is no guard. */
  readonly blankAttributes: boolean;
  /** SCXML that is invoked as content may have any `version`. */
  readonly anyScxmlVersion: boolean;
  /** A delay that has already passed is no error: the event is due at once, and can be cancelled until it is taken. */
  readonly pastDelays: boolean;
  /** A `<parallel>` raises `done.state` even if the last of its regions to finish is a `<parallel>`. */
  readonly nestedDone: boolean;
  /** The digest is a published hash, and covers writes at any depth. */
  readonly deepDigest: boolean;
  /** The id of a send or an invocation covers its cause and its content. */
  readonly stampedIds: boolean;
  /** A redriven restart restarts its child, and the redriven end of an invocation never ends a later one. */
  readonly redrivenNews: boolean;
  /** A job's failure that an invoked chart does not take is a dead letter, though its other events are discarded. */
  readonly keptJobFailures: boolean;
  /** The current-state graph, and so the digest, has BigInts and strings of over 256 characters too. */
  readonly everyScalar: boolean;
}

const RULES_1: Rules = {
  number: 1,
  recordsValues: false,
  exactLanguage: false,
  errorCodes: false,
  guardsFailOnce: false,
  blankAttributes: false,
  anyScxmlVersion: false,
  pastDelays: false,
  nestedDone: false,
  deepDigest: false,
  stampedIds: false,
  redrivenNews: false,
  keptJobFailures: false,
  everyScalar: false,
};

/** The rules of every new turn. */
export const NEWEST_RULES: Rules = {
  number: 2,
  recordsValues: true,
  exactLanguage: true,
  errorCodes: true,
  guardsFailOnce: true,
  blankAttributes: true,
  anyScxmlVersion: true,
  pastDelays: true,
  nestedDone: true,
  deepDigest: true,
  stampedIds: true,
  redrivenNews: true,
  keptJobFailures: true,
  everyScalar: true,
};

/** The rules that a journal names. One that names none has rules 1. */
export function rulesNumbered(number: number): Rules {
  const rules = [RULES_1, NEWEST_RULES][number - 1];
  if (rules) return rules;
  throw new VertepError(
    'newer-format',
    `A later version of Vertep wrote this under rules ${number}. Upgrade Vertep to read it.`,
  );
}
