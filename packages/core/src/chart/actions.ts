/** One piece of executable content. */
export type Action =
  | { kind: 'raise'; event: string }
  | { kind: 'log'; label?: string; expr?: string }
  | { kind: 'assign'; location: string; expr?: string; content?: string }
  | { kind: 'if'; branches: { cond?: string; actions: Action[] }[] }
  | { kind: 'foreach'; array: string; item: string; index?: string; actions: Action[] }
  | { kind: 'cancel'; sendId?: string; sendIdExpr?: string }
  | { kind: 'migrate'; to: string; migration: string }
  | ScriptAction
  | SendAction
  | ReminderAction;

/** A `<script>`. The text of a `src` file is read into `source`. */
export interface ScriptAction {
  kind: 'script';
  source: string;
}

/** A `<send>`. */
export interface SendAction {
  kind: 'send';
  event?: string;
  eventExpr?: string;
  target?: string;
  targetExpr?: string;
  type?: string;
  typeExpr?: string;
  id?: string;
  idLocation?: string;
  /** A duration. */
  delay?: string;
  delayExpr?: string;
  namelist: string[];
  params: Param[];
  content?: Content;
}

/** A `<vt:reminder>`: it has an `event` and a `period` or `cron`, or else it cancels. */
export interface ReminderAction {
  kind: 'reminder';
  name: string;
  event?: string;
  /** A duration. */
  period?: string;
  periodExpr?: string;
  cron?: string;
  cronExpr?: string;
  timezone?: string;
  timezoneExpr?: string;
  cancel: boolean;
}

/** A `<param>`. */
export interface Param {
  name: string;
  expr?: string;
  location?: string;
}

/** A `<content>`: an expression, or inline text, JSON or XML. */
export interface Content {
  expr?: string;
  text?: string;
}
