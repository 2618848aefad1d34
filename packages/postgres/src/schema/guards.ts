import { IS_OTHER_RELEASE, REFUSE_OTHER_RELEASE } from './function-settings.js';

/** The statements by which release 0.1.0 writes. One of its commits begins with an insert into `actors`. */
const WRITES = {
  actors: 'INSERT',
  tasks: 'INSERT',
  versions: 'INSERT',
  members: 'INSERT OR DELETE',
  store: 'UPDATE OF id, lease_revision',
};

/** The functions that only release 0.1.0 calls. */
const OLD_FUNCTIONS = [
  `commit_writes(${Array(10).fill('jsonb').join(', ')})`,
  'known_messages(uuid[], uuid[])',
];

/** Refuses a process of another release, even one whose statement began before the upgrade and waited for it. */
export const RELEASE_GUARDS: string = `
CREATE FUNCTION refuse_other_release() RETURNS trigger LANGUAGE plpgsql AS $function$
BEGIN
  ${REFUSE_OTHER_RELEASE}
END
$function$;
${OLD_FUNCTIONS.map(
  (head) =>
    `CREATE FUNCTION ${head} RETURNS json LANGUAGE plpgsql AS $function$ BEGIN ${REFUSE_OTHER_RELEASE} END $function$;`,
).join('\n')}
${Object.entries(WRITES)
  .map(
    ([table, events]) => `CREATE TRIGGER refuse_other_release BEFORE ${events} ON ${table}
      FOR EACH STATEMENT WHEN (${IS_OTHER_RELEASE}) EXECUTE FUNCTION refuse_other_release();`,
  )
  .join('\n')}
`;

/** For each table that holds history, when a row `gone` may go although its actor is not being erased. */
const MAY_GO = {
  entries: 'gone.position < (SELECT first_position FROM %1$I.actors WHERE actor = gone.actor)',
  dead_letters: 'false',
  actors: 'gone.head = 0',
  kept_message_ids: 'gone.until_ms IS NOT NULL',
  kept_receivers: 'false',
  journal_notes: 'false',
};

/**
 * History can be deleted in one way: first record an erasure or raise `first_position`, then delete. The triggers
 * guard against accidents. The tables' owner can drop them.
 */
export const DELETE_GUARDS: string = `
CREATE FUNCTION guard_history() RETURNS trigger LANGUAGE plpgsql AS $function$
DECLARE
  is_refused boolean := true;
BEGIN
  IF TG_NARGS > 0 THEN
    EXECUTE format(
      'SELECT EXISTS (SELECT FROM gone WHERE (' || TG_ARGV[0] || ') IS NOT TRUE
         AND NOT EXISTS (SELECT FROM %1$I.actor_erasures e WHERE e.actor = gone.actor AND NOT e.finished))',
      TG_TABLE_SCHEMA
    ) INTO is_refused;
  END IF;
  IF is_refused THEN
    RAISE EXCEPTION '%.% holds history, which only erasure and retention may delete.', TG_TABLE_SCHEMA, TG_TABLE_NAME;
  END IF;
  RETURN NULL;
END
$function$;

CREATE TRIGGER guard_all BEFORE DELETE OR TRUNCATE ON actor_tombstones EXECUTE FUNCTION guard_history();
CREATE TRIGGER guard_all BEFORE DELETE OR TRUNCATE ON reused_addresses EXECUTE FUNCTION guard_history();
${Object.entries(MAY_GO)
  .map(
    ([
      table,
      condition,
    ]) => `CREATE TRIGGER guard_truncate BEFORE TRUNCATE ON ${table} EXECUTE FUNCTION guard_history();
      CREATE TRIGGER guard_delete AFTER DELETE ON ${table} REFERENCING OLD TABLE AS gone
      EXECUTE FUNCTION guard_history('${condition}');`,
  )
  .join('\n')}
`;
