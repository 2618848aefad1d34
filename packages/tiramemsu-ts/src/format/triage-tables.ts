/** A dead letter's reason, as its index has it. A damaged letter must not keep the index from being built. */
export const LETTER_REASON = "iif(json_valid(body), body ->> 'reason', 'damaged')";

/** The condition of the index of jobs that are tried again. */
export const IS_RETRYING = "outcome IS NOT NULL AND status IN ('waiting', 'running')";

/** What `TriageStore` reads. The indexes hold only what has gone wrong, so a turn that goes well pays for none. */
export const TRIAGE_TABLES: string = `
CREATE INDEX listed_letters ON dead_letters (id) WHERE retracted_tx IS NULL;
CREATE INDEX listed_letters_by_reason ON dead_letters (${LETTER_REASON}) WHERE retracted_tx IS NULL;
CREATE INDEX listed_letters_by_actor ON dead_letters (actor) WHERE retracted_tx IS NULL;
CREATE INDEX retrying_jobs ON jobs (worker) WHERE ${IS_RETRYING};

CREATE TABLE actor_troubles (
  kind TEXT, actor INTEGER, message TEXT NOT NULL, position INTEGER NOT NULL, found_at REAL NOT NULL, until REAL,
  PRIMARY KEY (kind, actor)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER remove_actor_troubles AFTER DELETE ON heads BEGIN
  DELETE FROM actor_troubles WHERE kind IN ('diverged', 'damaged', 'missing-code', 'runaway') AND actor = OLD.actor;
END;`;
