--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: vertep; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA vertep;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: leases; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.leases (
    key uuid NOT NULL,
    epoch bigint NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    scope text NOT NULL,
    holder text,
    note text
);


--
-- Name: acquire_leases(text, jsonb); Type: FUNCTION; Schema: vertep; Owner: -
--

CREATE FUNCTION vertep.acquire_leases(member text, claims jsonb) RETURNS SETOF vertep.leases
    LANGUAGE plpgsql
    SET search_path TO 'vertep', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  next_revision bigint;
BEGIN
  
  IF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;
  UPDATE store SET lease_revision = lease_revision + 1 RETURNING lease_revision INTO next_revision;
  RETURN QUERY
  INSERT INTO leases AS l (key, epoch, revision, scope, holder, note)
  SELECT r.key, 1, next_revision, r.scope, member, r.note
  FROM jsonb_to_recordset(claims) AS r(key uuid, scope text, note text)
  WHERE EXISTS (SELECT FROM members m WHERE m.id = member AND m.expires_at_ms > (floor(extract(epoch FROM clock_timestamp()) * 1000)::float8))
  ORDER BY r.key
  ON CONFLICT (key) DO UPDATE
  SET epoch = l.epoch + 1, revision = next_revision, holder = member, note = excluded.note
  WHERE l.holder = member
     OR NOT EXISTS (SELECT FROM members m WHERE m.id = l.holder AND m.expires_at_ms > (floor(extract(epoch FROM clock_timestamp()) * 1000)::float8))
  RETURNING l.*;
END
$$;


--
-- Name: commit_writes(jsonb, jsonb, jsonb, jsonb, jsonb, jsonb, jsonb, jsonb, jsonb, jsonb); Type: FUNCTION; Schema: vertep; Owner: -
--

CREATE FUNCTION vertep.commit_writes(fence_rows jsonb, write_rows jsonb, entry_rows jsonb, state_rows jsonb, variable_rows jsonb, put_task_rows jsonb, remove_task_rows jsonb, letter_rows jsonb, retire_rows jsonb, snapshot_rows jsonb, OUT fenced integer[], OUT conflicts integer[]) RETURNS record
    LANGUAGE plpgsql
    SET search_path TO 'vertep', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $_$
DECLARE
  refused integer[];
BEGIN
  
  IF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;

  -- ON CONFLICT locks the row even where it changes nothing. A grant therefore either waits for this commit
  -- to end, or has ended before the check below reads the epoch.
  IF fence_rows IS NOT NULL THEN
    INSERT INTO leases AS l (key, scope, epoch)
    SELECT * FROM jsonb_to_recordset(fence_rows) AS r(key uuid, scope text, epoch bigint) ORDER BY r.key
    ON CONFLICT (key) DO UPDATE SET epoch = excluded.epoch WHERE excluded.epoch > l.epoch;
  END IF;

  INSERT INTO actors AS a (actor, address)
  SELECT * FROM jsonb_to_recordset(write_rows) AS r(actor uuid, address text) ORDER BY r.actor
  ON CONFLICT (actor) DO UPDATE SET head = a.head WHERE false;

  SELECT coalesce(array_agg(w) FILTER (WHERE is_fenced), '{}'),
         coalesce(array_agg(w) FILTER (WHERE is_fenced IS NOT TRUE AND is_behind), '{}')
  INTO fenced, conflicts
  FROM (
    SELECT r.w,
           r.fence IS NOT NULL AND r.epoch < (SELECT l.epoch FROM leases l WHERE l.key = r.fence) AS is_fenced,
           r.expected <> (SELECT a.head FROM actors a WHERE a.actor = r.actor) AS is_behind
    FROM jsonb_to_recordset(write_rows) AS r(w integer, actor uuid, expected bigint, fence uuid, epoch bigint)
  ) verdicts;
  refused := fenced || conflicts;

  IF entry_rows IS NOT NULL THEN
    UPDATE actors a
    SET head = r.head, type = coalesce(r.type, a.type), key = coalesce(r.key, a.key),
        version = coalesce(r.version, a.version), status = coalesce(r.status, a.status)
    FROM jsonb_to_recordset(write_rows)
      AS r(w integer, actor uuid, head bigint, type text, key text, version text, status text)
    WHERE a.actor = r.actor AND r.head IS NOT NULL AND r.w <> ALL (refused);

    INSERT INTO entries (actor, position, time, message, version, body)
    SELECT r.actor, r.position, r.time, r.message, r.version, r.body
    FROM jsonb_to_recordset(entry_rows)
      AS r(w integer, actor uuid, position bigint, time float8, message uuid, version text, body text)
    WHERE r.w <> ALL (refused);
  END IF;

  -- A state that is kept through a migration takes the time of the state that it was.
  IF state_rows @? '$[*].kept' THEN
    SELECT jsonb_agg(r || jsonb_strip_nulls(jsonb_build_object('time', s.entered_at_ms))) INTO state_rows
    FROM jsonb_array_elements(state_rows) AS r
    LEFT JOIN states s ON s.actor = (r ->> 'actor')::uuid AND s.state = (r ->> 'kept')::uuid;
  END IF;

  -- A row with no state stands for leaving them all.
  IF state_rows IS NOT NULL THEN
    DELETE FROM states s USING jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid)
    WHERE s.actor = r.actor AND r.state IS NULL AND r.w <> ALL (refused);

    DELETE FROM states s USING jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid)
    WHERE s.actor = r.actor AND s.state = r.state AND r.w <> ALL (refused);

    INSERT INTO states (actor, state, entered_at_ms, id)
    SELECT r.actor, r.state, r.time, r.id
    FROM jsonb_to_recordset(state_rows) AS r(w integer, actor uuid, state uuid, time float8, id text)
    WHERE r.time IS NOT NULL AND r.w <> ALL (refused);
  END IF;

  IF variable_rows IS NOT NULL THEN
    WITH r AS (
      SELECT * FROM jsonb_to_recordset(variable_rows) AS r(w integer, actor uuid, variable uuid, name text, value text)
      WHERE r.w <> ALL (refused)
    ), hidden AS (
      DELETE FROM variables v USING r WHERE r.value IS NULL AND v.actor = r.actor AND v.variable = r.variable
    )
    INSERT INTO variables (actor, variable, name, value)
    SELECT r.actor, r.variable, r.name, r.value FROM r WHERE r.value IS NOT NULL
    ON CONFLICT (actor, variable) DO UPDATE SET value = excluded.value;
  END IF;

  IF put_task_rows IS NOT NULL THEN
    INSERT INTO tasks (actor, kind, task, due_at_ms, address, id, body)
    SELECT r.actor, r.kind, r.task, r.due, r.address, r.id, r.body
    FROM jsonb_to_recordset(put_task_rows)
      AS r(w integer, actor uuid, kind text, task uuid, due float8, address text, id text, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, kind, task) DO UPDATE SET due_at_ms = excluded.due_at_ms;
  END IF;

  IF remove_task_rows IS NOT NULL THEN
    DELETE FROM tasks t USING jsonb_to_recordset(remove_task_rows) AS r(w integer, actor uuid, kind text, task uuid)
    WHERE t.actor = r.actor AND t.kind = r.kind AND t.task = r.task AND r.w <> ALL (refused);
  END IF;

  IF letter_rows IS NOT NULL THEN
    INSERT INTO dead_letters (actor, message, body)
    SELECT r.actor, r.message, r.body
    FROM jsonb_to_recordset(letter_rows) AS r(w integer, actor uuid, message uuid, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT DO NOTHING;
  END IF;

  IF retire_rows IS NOT NULL THEN
    UPDATE dead_letters d SET retired = true
    FROM jsonb_to_recordset(retire_rows) AS r(w integer, actor uuid, message uuid)
    WHERE d.actor = r.actor AND d.message = r.message AND r.w <> ALL (refused);
  END IF;

  IF snapshot_rows IS NOT NULL THEN
    INSERT INTO snapshots (actor, position, body)
    SELECT r.actor, r.position, r.body
    FROM jsonb_to_recordset(snapshot_rows) AS r(w integer, actor uuid, position bigint, body text)
    WHERE r.w <> ALL (refused)
    ON CONFLICT (actor, position) DO UPDATE SET body = excluded.body;

    DELETE FROM snapshots s USING jsonb_to_recordset(snapshot_rows) AS r(w integer, actor uuid)
    WHERE s.actor = r.actor AND r.w <> ALL (refused) AND s.position < (
      SELECT k.position FROM snapshots k WHERE k.actor = r.actor ORDER BY k.position DESC OFFSET 1 LIMIT 1
    );
  END IF;
END
$_$;


--
-- Name: known_messages(uuid[], uuid[]); Type: FUNCTION; Schema: vertep; Owner: -
--

CREATE FUNCTION vertep.known_messages(actor_keys uuid[], message_keys uuid[]) RETURNS json
    LANGUAGE plpgsql STABLE
    SET search_path TO 'vertep', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
  RETURN (
    SELECT json_agg(coalesce(
      (SELECT min(e.position) FROM entries e WHERE e.message = k.message),
      (SELECT -1 FROM dead_letters d WHERE d.actor = k.actor AND d.message = k.message),
      (SELECT -2 FROM tasks t WHERE t.actor = k.actor AND t.kind = 'mail' AND t.task = k.message)
    ) ORDER BY k.n)
    FROM unnest(actor_keys, message_keys) WITH ORDINALITY AS k(actor, message, n)
  );
END
$$;


--
-- Name: load_actors(uuid[]); Type: FUNCTION; Schema: vertep; Owner: -
--

CREATE FUNCTION vertep.load_actors(keys uuid[]) RETURNS TABLE(head bigint, snapshot json, entries json, tasks json)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'vertep', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
  RETURN QUERY
  SELECT
    coalesce((SELECT a.head FROM actors a WHERE a.actor = k.actor), 0),
    to_json(newest),
    (SELECT json_agg(e ORDER BY e.position) FROM (
      SELECT e.position, e.time, e.version, e.body FROM entries e
      WHERE e.actor = k.actor AND e.position > coalesce(newest.position, 0) ORDER BY e.position LIMIT 1000
    ) e),
    (SELECT json_agg(json_build_object('kind', t.kind, 'id', t.id, 'dueAtMs', t.due_at_ms, 'body', t.body)
                     ORDER BY t.sequence)
     FROM tasks t WHERE t.actor = k.actor AND t.kind IN ('send', 'mail', 'work')
       AND (t.kind <> 'work' OR t.due_at_ms IS NULL))
  FROM unnest(keys) WITH ORDINALITY AS k(actor, n)
  LEFT JOIN LATERAL (
    SELECT s.position, s.body FROM snapshots s WHERE s.actor = k.actor ORDER BY s.position DESC LIMIT 1
  ) newest ON true
  ORDER BY k.n;
END
$$;


--
-- Name: release_leases(text, uuid[]); Type: FUNCTION; Schema: vertep; Owner: -
--

CREATE FUNCTION vertep.release_leases(member text, keys uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'vertep', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
  next_revision bigint;
BEGIN
  UPDATE store SET lease_revision = lease_revision + 1 RETURNING lease_revision INTO next_revision;
  PERFORM FROM leases WHERE key = ANY (keys) ORDER BY key FOR NO KEY UPDATE;
  UPDATE leases SET holder = NULL, note = NULL, revision = next_revision WHERE key = ANY (keys) AND holder = member;
END
$$;


--
-- Name: actors; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.actors (
    actor uuid NOT NULL,
    address text NOT NULL,
    head bigint DEFAULT 0 NOT NULL,
    type text,
    key text,
    version text,
    status text
)
WITH (fillfactor='50');


--
-- Name: dead_letters; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.dead_letters (
    actor uuid NOT NULL,
    message uuid NOT NULL,
    sequence bigint NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    body text NOT NULL
);


--
-- Name: dead_letters_sequence_seq; Type: SEQUENCE; Schema: vertep; Owner: -
--

ALTER TABLE vertep.dead_letters ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME vertep.dead_letters_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: entries; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.entries (
    actor uuid NOT NULL,
    "position" bigint NOT NULL,
    "time" double precision NOT NULL,
    message uuid,
    version text NOT NULL,
    body text NOT NULL
);


--
-- Name: members; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.members (
    id text NOT NULL,
    renewed_at_ms double precision NOT NULL,
    expires_at_ms double precision NOT NULL,
    card text NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.snapshots (
    actor uuid NOT NULL,
    "position" bigint NOT NULL,
    body text NOT NULL
);


--
-- Name: states; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.states (
    actor uuid NOT NULL,
    state uuid NOT NULL,
    entered_at_ms double precision NOT NULL,
    id text NOT NULL
);


--
-- Name: store; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.store (
    schema_version integer NOT NULL,
    id text,
    shard_count integer,
    lease_revision bigint DEFAULT 0 NOT NULL
);


--
-- Name: tasks; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.tasks (
    actor uuid NOT NULL,
    task uuid NOT NULL,
    sequence bigint NOT NULL,
    due_at_ms double precision,
    kind text NOT NULL,
    address text NOT NULL,
    id text NOT NULL,
    body text NOT NULL
);


--
-- Name: tasks_sequence_seq; Type: SEQUENCE; Schema: vertep; Owner: -
--

ALTER TABLE vertep.tasks ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME vertep.tasks_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: variables; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.variables (
    actor uuid NOT NULL,
    variable uuid NOT NULL,
    name text NOT NULL,
    value text NOT NULL
)
WITH (fillfactor='50');


--
-- Name: version_order; Type: SEQUENCE; Schema: vertep; Owner: -
--

CREATE SEQUENCE vertep.version_order
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: versions; Type: TABLE; Schema: vertep; Owner: -
--

CREATE TABLE vertep.versions (
    key uuid NOT NULL,
    sequence bigint DEFAULT nextval('vertep.version_order'::regclass) NOT NULL,
    retired boolean NOT NULL,
    type text NOT NULL,
    version text NOT NULL,
    chart text NOT NULL
);


--
-- Data for Name: actors; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.actors (actor, address, head, type, key, version, status) FROM stdin;
39def257-c969-9309-dff3-0b4292278c67	https://example.org/charts/our-errors/one	18	https://example.org/charts/our-errors	one	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	running
2b92fda4-6588-3876-ca92-0cbcdad0af39	https://example.org/charts/engine-errors/one	14	https://example.org/charts/engine-errors	one	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	running
00ac729d-5be0-26ce-5206-504e350cf513	https://example.org/charts/half-way/one	2	https://example.org/charts/half-way	one	urn:vertep:chart:sha256:624c375914bdc73697f0e82ee044d44feac1c0f5fe785bfec3e83b17a2972902	running
9a2a4ece-5b82-d9d8-59b8-506aaf691817	https://example.org/charts/engine-numbers/one	4	https://example.org/charts/engine-numbers	one	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	running
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	https://example.org/charts/host-dates/one	3	https://example.org/charts/host-dates	one	urn:vertep:chart:sha256:74174c1a7e731fa1039406cff843b871e4ad73282347810f08ef6e01be26d629	running
fab87e2d-56fe-4d66-8706-ba627df40ffa	https://example.org/charts/negative-delay/one	2	https://example.org/charts/negative-delay	one	urn:vertep:chart:sha256:d3112d672144aafc888aca9eee0ae696a06c8745248f6d08c2890949e31cd0f4	running
5a8b4cac-9722-c171-8a29-9d579f62d918	https://example.org/charts/dates/one	5	https://example.org/charts/dates	one	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	running
adecec17-1e7d-3756-d3f6-6cfee14299a1	https://example.org/charts/helpers/one	4	https://example.org/charts/helpers	one	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	running
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	https://example.org/charts/optional-chains/one	3	https://example.org/charts/optional-chains	one	urn:vertep:chart:sha256:7effde5cd5cb9cca98afaa0b18258dbf421a0c0a60d7d822769da98d2d6fca9e	running
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	https://example.org/charts/constants/one	5	https://example.org/charts/constants	one	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	running
f6bb6820-12fb-f157-ab44-daa527cc7065	https://example.org/charts/lossy-values/one	4	https://example.org/charts/lossy-values	one	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	running
f16ff141-afb8-375b-3413-d8b749bd30e5	https://example.org/charts/unparsed/one	3	https://example.org/charts/unparsed	one	urn:vertep:chart:sha256:243523b6bd4ea01af4171c5a98ad7561ef0152c2eb15658e4f8b29488112da21	running
51dc1512-fe2a-482a-1a5d-694cd399e3a9	https://example.org/charts/empty-guard/one	3	https://example.org/charts/empty-guard	one	urn:vertep:chart:sha256:01ad6d84505fb7c873ae91ab4abd45841386b6acc339bd152404a00783a22d3d	running
ca6e3296-4acd-5295-167e-9dd9367e87a3	https://example.org/charts/nested-parallels/one	3	https://example.org/charts/nested-parallels	one	urn:vertep:chart:sha256:ebdec5268fcb834f4335b0f1a7316e811b1df1e977043a467e9572c2a6ee8f0d	running
ede12803-b94e-50be-afb5-bbef0f7bbc6b	https://example.org/charts/counter/long	270	https://example.org/charts/counter	long	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	running
a826fa57-954b-8a06-6398-3eca5f9a6663	https://example.org/charts/clock/trial	2	https://example.org/charts/clock	trial	urn:vertep:chart:sha256:6ff2e26d989e1056aa906b1af943d85306fd095530487f3d1764ed05d1c7a055	running
d51f4073-8429-e4fa-5116-3ec75330385c	https://example.org/charts/desk/letters	4	https://example.org/charts/desk	letters	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	running
7ad9fb8c-5498-beec-02a6-15b4d0382a0f	https://example.org/charts/desk/closed	2	https://example.org/charts/desk	closed	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	done
f0453668-5d40-4ab2-e639-4c9370a66205	https://example.org/charts/cron/one	10	https://example.org/charts/cron	one	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	running
e0783072-6dc0-0eff-3ddf-6a15b094341f	https://example.org/charts/counter/odd	3	https://example.org/charts/counter	odd	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	running
ff3ecdad-edb0-4258-cdcf-83c52ecc90d0	https://example.org/charts/caller/stray	2	https://example.org/charts/caller	stray	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
ae6aee6f-5734-1ce6-4ba5-15a1ba107213	https://example.org/charts/counter/unborn	0	\N	\N	\N	\N
fb58c2db-4bc6-d20e-98c8-b0d8ea2385dc	https://example.org/charts/desk/poisoned	0	\N	\N	\N	\N
e9e0c9f4-2a2c-f222-8234-9b74f6e8d7e2	https://example.org/charts/caller/late	2	https://example.org/charts/caller	late	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
06619512-fbc6-7ca6-3c1e-18fc2ab9d7c0	https://example.org/charts/caller/fork	2	https://example.org/charts/caller	fork	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
1e831394-40b7-e356-48da-0554cdabe57f	https://example.org/charts/counter/fork	1	https://example.org/charts/counter	fork	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	running
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	https://example.org/charts/caller/packing	5	https://example.org/charts/caller	packing	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
8fda1e79-35be-9d28-e6c7-5b262f50464d	https://example.org/charts/plan/migrated	3	https://example.org/charts/plan	migrated	urn:vertep:chart:sha256:d0495f3b4e15524033f78d181cc405165aaa404f993828c9c041b2c15eb4d955	running
011dfa47-0aff-ee61-21e1-27ec1e8fba60	https://example.org/charts/plan/pinned	2	https://example.org/charts/plan	pinned	urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251	running
47069897-6ba7-18ee-66ce-0a7b06fa2f44	https://example.org/charts/pricer/p	3	https://example.org/charts/pricer	p	urn:vertep:chart:sha256:d46783aebd04935b30f95cba933982964e77b264efa94f9d62fe078ce47861f6	running
752bc110-7b50-c644-b4b2-b7bc27e50bfc	https://example.org/charts/desk/deferring	1	https://example.org/charts/desk	deferring	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	running
b4693b87-03fc-29d0-d47c-936458005791	https://example.org/charts/caller/quoting	1	https://example.org/charts/caller	quoting	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
76435fba-0a6a-8570-3d5a-b540e7fae4e8	https://example.org/charts/caller/charging	1	https://example.org/charts/caller	charging	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
3d41071e-9e2d-e1c3-351a-f022d289c888	https://example.org/charts/caller/rendering	1	https://example.org/charts/caller	rendering	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
4ebef39e-c157-455c-293e-a646d151c1d7	https://example.org/charts/caller/notifying	2	https://example.org/charts/caller	notifying	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
ecc08d6e-e0d9-302e-43cd-1a84db311c27	https://example.org/charts/caller/publishing	2	https://example.org/charts/caller	publishing	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	running
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.dead_letters (actor, message, sequence, retired, body) FROM stdin;
d51f4073-8429-e4fa-5116-3ec75330385c	8394341b-36d3-3a0c-e658-7717f051e230	2	f	{"message":{"messageId":"m-2","name":"unknown","payload":"[1]"},"reason":"unhandled","time":1792879200000}
d51f4073-8429-e4fa-5116-3ec75330385c	6491ae87-82fa-f63a-dd4d-93eb7d6bbd07	1	t	{"message":{"messageId":"m-1","name":"stamp"},"reason":"unhandled","time":1792879200000}
7ad9fb8c-5498-beec-02a6-15b4d0382a0f	78a80634-414a-f086-dba9-2fd0923355e3	3	f	{"message":{"messageId":"m-3","name":"stamp"},"reason":"terminated","time":1792879200000}
ff3ecdad-edb0-4258-cdcf-83c52ecc90d0	3e5e82ae-99f3-fcab-dad3-330dfd18929f	4	f	{"message":{"name":"lost","messageId":"https://example.org/charts/caller/stray/entry/1/send/0","origin":"https://example.org/charts/caller/stray"},"to":"urn:example:nobody","reason":"undeliverable","detail":"No chart type is registered for urn:example:nobody. Call registerType first.","time":1792879200000}
fb58c2db-4bc6-d20e-98c8-b0d8ea2385dc	de200275-e937-1f6f-bd47-c774f41658b3	5	f	{"message":{"messageId":"m-1","name":"spin"},"reason":"poison","detail":"a macrostep of https://example.org/charts/desk/poisoned, in spinning, took more than 100000 microsteps; end the cycle, or raise limits.microsteps","time":1792879202000}
e9e0c9f4-2a2c-f222-8234-9b74f6e8d7e2	37df99be-d67b-95ad-d85c-bcdfd83b938b	6	f	{"message":{"name":"vt:reply","payload":"7","messageId":"https://example.org/charts/pricer/p/entry/2/send/0","origin":"https://example.org/charts/pricer/p","answers":"https://example.org/charts/caller/late/request/1.0"},"reason":"late-reply","time":1792879320000}
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.entries (actor, "position", "time", message, version, body) FROM stdin;
39def257-c969-9309-dff3-0b4292278c67	1	1792879200000	a8a0f4d7-77b0-14ca-22a8-e917137e9907	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11s321c8["AAAAAS-zCyI","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
39def257-c969-9309-dff3-0b4292278c67	2	1792879200000	cd1b84a2-a008-8d19-1fa0-4aac8061bdf3	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10u5wilr["AAAAAmHuPOA","m-2","e1"]
39def257-c969-9309-dff3-0b4292278c67	3	1792879200000	ecaae9c1-5059-931d-a260-213f166a1e8a	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	115hjk85["AAAAAtPcWHA","m-3","e2"]
39def257-c969-9309-dff3-0b4292278c67	4	1792879200000	5b1a3f6e-21c1-3296-a787-0e5fa8592763	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	103l96cc["AAAAAmHuPOA","m-4","e3"]
39def257-c969-9309-dff3-0b4292278c67	5	1792879200000	1ae6312f-3e9f-b742-551f-85cdba3775d1	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	1136y43b["AAAAAc8V2rM","m-5","e4"]
39def257-c969-9309-dff3-0b4292278c67	6	1792879200000	6d35c324-0e4d-0c08-5b27-a38adf78c525	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11642ip4["AAAAAmHuPOA","m-6","e5"]
39def257-c969-9309-dff3-0b4292278c67	7	1792879200000	1a4a2d99-fdbd-f9f5-11af-b7ca012a07cc	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11a8981b["AAAAAcP4VhA","m-7","e6"]
39def257-c969-9309-dff3-0b4292278c67	8	1792879200000	e5d85c08-b752-c573-4c1d-97f94c69c1a9	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10rofkhu["AAAAAmHuPOA","m-8","e7"]
39def257-c969-9309-dff3-0b4292278c67	9	1792879200000	188e1582-808f-910c-347e-efbe90434d51	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10aqcyc1["AAAAAwAcLiA","m-9","e8"]
39def257-c969-9309-dff3-0b4292278c67	10	1792879200000	2ddfd607-948f-2239-ae7f-8364fa0aa171	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11ogr3wy["AAAAAmHuPOA","m-10","e9"]
39def257-c969-9309-dff3-0b4292278c67	11	1792879200000	50e175b9-1f66-20ca-32d9-fc290e797cd0	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11hsksty["AAAAAimzQ3I","m-11","e10"]
39def257-c969-9309-dff3-0b4292278c67	12	1792879200000	37f3f6c9-78ae-6b1e-81f4-0d6f1dc7031c	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10bcqlel["AAAAAmHuPOA","m-12","e11"]
39def257-c969-9309-dff3-0b4292278c67	13	1792879200000	2d275c1b-919f-c7c8-a2f4-d6a592bbb616	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10tf12b1["AAAAAkXEcwA","m-13","e12"]
39def257-c969-9309-dff3-0b4292278c67	14	1792879200000	f4d38062-e365-f046-f03a-cfe2a5cf1915	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11lr3id8["AAAAAfLxg9A","m-14","e13"]
39def257-c969-9309-dff3-0b4292278c67	15	1792879200000	e30a2a76-0850-6e6d-0970-94653d418a7e	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	1060uuoz["AAAAALSAUxA","m-15","e14"]
39def257-c969-9309-dff3-0b4292278c67	16	1792879200000	eeea18ea-a2cb-8dc5-be14-d927ced1a2ca	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	1156fcw6["AAAAARy6EkM","m-16","e15"]
39def257-c969-9309-dff3-0b4292278c67	17	1792879200000	a2407b97-53c4-1df7-1ad6-643893ce5464	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	10jvqsjc["AAAAAOpT_CI","m-17","e16"]
39def257-c969-9309-dff3-0b4292278c67	18	1792879200000	3c6f241f-06b0-8988-0625-d78c443cabb8	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	11l2e8re["AAAAANh_snM","m-18","e17"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	1	1792879200000	22add6c5-0109-8dff-cd18-f68d8da48b5d	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11cqjl20["AAAAA7JjIcM","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
2b92fda4-6588-3876-ca92-0cbcdad0af39	2	1792879200000	905f74a1-68fd-1297-0487-5177c661f740	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	117c61hy["AAAAAmHuPOA","m-2","e1"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	3	1792879200000	e2daaf9f-89bb-b754-dd0f-49488f281f9e	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11hoelh4["AAAAA8ymn7A","m-3","e2"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	4	1792879200000	a14c5342-ffbc-c50a-a5fc-25ffe29ef440	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	110snb5q["AAAAAmHuPOA","m-4","e3"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	5	1792879200000	be55713f-dac9-ca4c-5164-d7b01d1cabfc	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11qpttcx["AAAAAcaH4PI","m-5","e4"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	6	1792879200000	b5c10fe9-f712-8bbc-907f-8326a124ba0b	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11b1zkjt["AAAAAmHuPOA","m-6","e5"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	7	1792879200000	116b78ee-fe5f-3105-cff4-77ae8c0290ef	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11slgiwm["AAAAAPtm4OA","m-7","e6"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	8	1792879200000	29f6d5fa-c491-7110-849c-362bdf511bc4	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	11r22w8j["AAAAAmHuPOA","m-8","e7"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	9	1792879200000	134a9355-7b1b-ab20-a9e4-6f316fc3e69d	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	114fc1wa["AAAAAQ7M0NE","m-9","e8"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	10	1792879200000	f760df8f-b434-2428-ad59-d5c3f58bdf63	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	1162vmu1["AAAAAmHuPOA","m-10","e9"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	11	1792879200000	5086c9ef-d112-fc8b-be37-678708b96f69	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	10nktmgb["AAAAAAJsGwI","m-11","e10"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	12	1792879200000	6ccd6fbd-8735-f73f-9f6e-6a90bcbcf762	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	10mom23x["AAAAAmHuPOA","m-12","e11"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	13	1792879200000	82f4687c-6e73-8e52-529c-54aaae3bfc5a	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	102u5x12["AAAAACveopI","m-13","e12"]
2b92fda4-6588-3876-ca92-0cbcdad0af39	14	1792879200000	659dad0a-cebf-61b7-83bb-c5f8b20100cf	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	10rue0cm["AAAAAmHuPOA","m-14","e13"]
9a2a4ece-5b82-d9d8-59b8-506aaf691817	1	1792879200000	6ea6ea50-679b-3748-e10b-01e691d4fe85	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	11936co1["AAAAAe2RAuI","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
9a2a4ece-5b82-d9d8-59b8-506aaf691817	2	1792879200000	e033302e-7637-2ef7-a2a6-5c0520b7d292	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	11rsbue9["AAAAA4di0EA","m-2","e1"]
9a2a4ece-5b82-d9d8-59b8-506aaf691817	3	1792879200000	797e8380-3f1b-d087-f5ae-d3d5223d3763	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	114kk707["AAAAAC8nmtA","m-3","e2"]
9a2a4ece-5b82-d9d8-59b8-506aaf691817	4	1792879200000	fd52d9d2-8421-9086-4695-c84396610569	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	114sk7sk["AAAAA87oSKA","m-4","e3"]
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	1	1792879200000	f06f2358-e08a-5115-22a9-b7bc6694b365	urn:vertep:chart:sha256:74174c1a7e731fa1039406cff843b871e4ad73282347810f08ef6e01be26d629	106rf9dm["AAAAAah6V_A","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	2	1792879200000	ffdb9da1-a16b-2df6-77ed-4cec7cd17ae8	urn:vertep:chart:sha256:74174c1a7e731fa1039406cff843b871e4ad73282347810f08ef6e01be26d629	11npdw6p["AAAAAecuvYI","m-2","e1"]
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	3	1792879200000	f451f355-1057-fffb-19cb-ccb336f1ab76	urn:vertep:chart:sha256:74174c1a7e731fa1039406cff843b871e4ad73282347810f08ef6e01be26d629	10m20e3c["AAAAAkh_G1M","m-3","e2"]
5a8b4cac-9722-c171-8a29-9d579f62d918	1	1792879200000	3017498d-c042-326b-ea02-a6d143488a24	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	117rh87d["AAAAA1Ho50I","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
5a8b4cac-9722-c171-8a29-9d579f62d918	2	1792879200000	a005fe51-11a7-6eed-9cfe-0287f0ecd10f	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	108t1f7e["AAAAAecuvYI","m-2","e1"]
5a8b4cac-9722-c171-8a29-9d579f62d918	3	1792879200000	61b8b5ae-69cc-5c7c-8b7b-c2d3f9de54bd	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	10828ck9["AAAAAmHuPOA","m-3","e2"]
5a8b4cac-9722-c171-8a29-9d579f62d918	4	1792879200000	35c2523c-3d68-f9ef-b426-cc4d8cc9ae8e	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	11rhq0ox["AAAAAl_d4TE","m-4","e3"]
5a8b4cac-9722-c171-8a29-9d579f62d918	5	1792879200000	a330747f-1d49-0b8c-d7c7-fe514c93b7a8	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	10zww0i0["AAAAAMzcLVA","m-5","e4"]
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	1	1792879200000	4b6064b7-e2e1-eda7-af26-904721c97c01	urn:vertep:chart:sha256:7effde5cd5cb9cca98afaa0b18258dbf421a0c0a60d7d822769da98d2d6fca9e	10fxngkw["AAAAA8KtOaI","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	2	1792879200000	4aca9a1e-e00e-5bfe-43a9-7bd737cd5a83	urn:vertep:chart:sha256:7effde5cd5cb9cca98afaa0b18258dbf421a0c0a60d7d822769da98d2d6fca9e	1184o81z["AAAAAmHuPOA","m-2","e1"]
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	3	1792879200000	dbc08910-4895-36e5-eb00-3db72a88ab71	urn:vertep:chart:sha256:7effde5cd5cb9cca98afaa0b18258dbf421a0c0a60d7d822769da98d2d6fca9e	11q178nu["AAAAADUXPsA","m-3","e2"]
00ac729d-5be0-26ce-5206-504e350cf513	1	1792879200000	519bf191-c286-bd11-6d82-0b4c1c9b3bfc	urn:vertep:chart:sha256:624c375914bdc73697f0e82ee044d44feac1c0f5fe785bfec3e83b17a2972902	11s6o876["AAAAAaceeuE","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
00ac729d-5be0-26ce-5206-504e350cf513	2	1792879200000	ffd2817d-3652-6af9-6d32-e57f97fb3259	urn:vertep:chart:sha256:624c375914bdc73697f0e82ee044d44feac1c0f5fe785bfec3e83b17a2972902	11g1f113["AAAAAhXefbE","m-2","e1"]
fab87e2d-56fe-4d66-8706-ba627df40ffa	1	1792879200000	9826f2ed-6d62-3927-6787-d17185a5bf5f	urn:vertep:chart:sha256:d3112d672144aafc888aca9eee0ae696a06c8745248f6d08c2890949e31cd0f4	11pc2em7["AAAAAHHXsJE","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
fab87e2d-56fe-4d66-8706-ba627df40ffa	2	1792879200000	129d09e1-1ea3-ab5f-c53a-c695769e4eb5	urn:vertep:chart:sha256:d3112d672144aafc888aca9eee0ae696a06c8745248f6d08c2890949e31cd0f4	100h2xcr["AAAAAC0ZFbA","m-2","e1"]
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	1	1792879200000	b28b64ad-4214-1ef9-5ae9-c8fc1e560dfa	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	1178qsnd["AAAAALqeEeA","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	2	1792879200000	e9ff59c4-f7ef-8ecc-fa28-7831ff1dc4c5	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	115mbcw5["AAAAAikT3YE","m-2","e1"]
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	3	1792879200000	954a04c9-565a-d9ae-aef4-eb5a8846ffca	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	10i6ilf3["AAAAACVR0qA","m-3","e2"]
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	4	1792879200000	6bf3022d-54eb-2ced-1f8a-64c18288ee56	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	11hif029["AAAAAweKYHM","m-4","e3"]
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	5	1792879200000	614da6e7-15a0-0334-296f-7a19e0434c8c	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	10flsm9a["AAAAAoXochE","m-5","e4"]
adecec17-1e7d-3756-d3f6-6cfee14299a1	1	1792879200000	2a10a58e-4878-8d35-62d1-dd2367660c2e	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	11w011yv["AAAAAxMy9VA","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
adecec17-1e7d-3756-d3f6-6cfee14299a1	2	1792879200000	6f8191ba-346e-5836-8ca6-fde10b18b7f6	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	10djfzdb["AAAAAXJQPjM","m-2","e1"]
adecec17-1e7d-3756-d3f6-6cfee14299a1	3	1792879200000	72d01e03-9645-6497-b874-0b53b8b9956c	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	10i92xdn["AAAAANTByuE","m-3","e2"]
adecec17-1e7d-3756-d3f6-6cfee14299a1	4	1792879200000	372944a0-4102-e51b-51a5-c04fe551cdf9	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	11t3cntq["AAAAARScFZE","m-4","e3"]
f6bb6820-12fb-f157-ab44-daa527cc7065	1	1792879200000	18d771bf-b41a-f783-2f47-ec67c33433e9	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	10dxebbk["AAAAA8KtOaI","m-1","e0",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
f6bb6820-12fb-f157-ab44-daa527cc7065	2	1792879200000	8a8d08aa-a49d-a5de-a97d-8a40de2fb185	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	11w5cmx9["AAAAANWYUHE","m-2","e1"]
f6bb6820-12fb-f157-ab44-daa527cc7065	3	1792879200000	701f8bc4-c0ac-21df-18cd-328f22941883	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	10a245dg["AAAAAKetPvE","m-3","e2"]
f6bb6820-12fb-f157-ab44-daa527cc7065	4	1792879200000	93bf9194-5019-e825-1178-fcd13222ea9f	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	10y0zdpr["AAAAANWYUHE","m-4","e3"]
f16ff141-afb8-375b-3413-d8b749bd30e5	1	1792879200000	90efd72d-2a4d-4a0b-2f5e-102d4f699d58	urn:vertep:chart:sha256:243523b6bd4ea01af4171c5a98ad7561ef0152c2eb15658e4f8b29488112da21	11x89al6["AAAAAmxlPqA","m-1","pay",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
f16ff141-afb8-375b-3413-d8b749bd30e5	2	1792879200000	14fb92cb-793d-1379-933d-91685e967488	urn:vertep:chart:sha256:243523b6bd4ea01af4171c5a98ad7561ef0152c2eb15658e4f8b29488112da21	11924pu4["AAAAAmHuPOA","m-2","run"]
f16ff141-afb8-375b-3413-d8b749bd30e5	3	1792879200000	de69077e-a6c2-7045-19ae-c912caf2fe25	urn:vertep:chart:sha256:243523b6bd4ea01af4171c5a98ad7561ef0152c2eb15658e4f8b29488112da21	117x07p4["AAAAAmHuPOA","m-3","pay"]
51dc1512-fe2a-482a-1a5d-694cd399e3a9	1	1792879200000	bc5a8c00-33cd-553e-b7ac-415a27c0506d	urn:vertep:chart:sha256:01ad6d84505fb7c873ae91ab4abd45841386b6acc339bd152404a00783a22d3d	10lg1sye["AAAAAl-ENKM","m-1","go",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
51dc1512-fe2a-482a-1a5d-694cd399e3a9	2	1792879200000	6f310fe6-ac4e-aa6f-a506-d9bad303cbce	urn:vertep:chart:sha256:01ad6d84505fb7c873ae91ab4abd45841386b6acc339bd152404a00783a22d3d	11yz5qt9["AAAAAzYREHM","m-2","back"]
51dc1512-fe2a-482a-1a5d-694cd399e3a9	3	1792879200000	308cb963-90c4-303c-7844-395ae053d8e0	urn:vertep:chart:sha256:01ad6d84505fb7c873ae91ab4abd45841386b6acc339bd152404a00783a22d3d	10ltlima["AAAAADwmDTE","m-3","go"]
ca6e3296-4acd-5295-167e-9dd9367e87a3	1	1792879200000	5b4c4597-54cc-a003-a8d8-f4930a1ac029	urn:vertep:chart:sha256:ebdec5268fcb834f4335b0f1a7316e811b1df1e977043a467e9572c2a6ee8f0d	10oqpesw["AAAAA2T3n-I","m-1","a",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
ca6e3296-4acd-5295-167e-9dd9367e87a3	2	1792879200000	48f4911c-a5df-d484-211b-8175687028df	urn:vertep:chart:sha256:ebdec5268fcb834f4335b0f1a7316e811b1df1e977043a467e9572c2a6ee8f0d	11ini3xe["AAAAAc2h9YE","m-2","b"]
ca6e3296-4acd-5295-167e-9dd9367e87a3	3	1792879200000	60da30e0-4e90-6605-9a58-9d5ded04afa1	urn:vertep:chart:sha256:ebdec5268fcb834f4335b0f1a7316e811b1df1e977043a467e9572c2a6ee8f0d	11elwmar["AAAAAqhl6YM","m-3","c"]
f0453668-5d40-4ab2-e639-4c9370a66205	1	1792879200000	b0351c7d-501e-5628-4fb6-fb8b11334d3a	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	11bexaoi["AAAAAbl3STA","m-1","e0",0,0,{"t":[["1/timer/0","tick",1792890000000]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
f0453668-5d40-4ab2-e639-4c9370a66205	2	1792879200000	b086e659-da36-4377-0e16-c62051f05301	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	11hmfumu["AAAAAblz6ZA","m-2","e1",0,0,{"t":[["2/timer/0","tick",1793102400000]]}]
a826fa57-954b-8a06-6398-3eca5f9a6663	1	1792879200000	03a9405f-4237-8ccb-6810-9bb67f4a7fd7	urn:vertep:chart:sha256:6ff2e26d989e1056aa906b1af943d85306fd095530487f3d1764ed05d1c7a055	102sz71k["AAAAAP9-iqI","m-1","mute",0,0,{"t":[["1/timer/0","end",1793052000000],["1/timer/1","nudge",1792965600000],["1/timer/2","poll",1792893600000],["1/timer/3","bill",1792915200000]],"c":["1/timer/1"],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	1	1792879200000	be35b7d6-c722-c7ca-34b4-0cf970cf29f6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10p1ctjy["AAAAAC2x-nA","m-1","add",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	2	1792879200000	6357b47f-0499-ee2b-771f-2c8bb6e36e3a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10mci3h7["AAAAAL_7pXI","m-2","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	3	1792879200000	f58aab0a-0992-8683-f2a2-436a0610d7bf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11tjbyg5["AAAAAktPC4I","m-3","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	4	1792879200000	68118508-d5d5-5f5b-4c6c-8335c7571aa4	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10fx01rk["AAAAAZETIKE","m-4","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	5	1792879200000	0ab56125-4b95-2ae2-2f9e-f73976fd3e7b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	111rrufq["AAAAAbVi6TA","m-5","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	6	1792879200000	f7da86ed-ca58-cf54-41c8-abd19c164257	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	102ej9eq["AAAAAHUEHDE","m-6","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	7	1792879200000	11a55996-481b-a4eb-730a-1d303e4adf44	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11s8zg4x["AAAAAakV5AA","m-7","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	8	1792879200000	7111210c-9466-60dd-1254-22af23b130f5	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10u2zlp1["AAAAA-pYcSI","m-8","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	9	1792879200000	7a898c4b-23c2-3259-1fdd-4659a2cbe840	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11sadpdy["AAAAAJPVisI","m-9","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	10	1792879200000	54af6aa6-5e5a-a9b6-947c-43d156629141	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10qxe713["AAAAA-pu6DE","m-10","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	11	1792879200000	ec312210-2869-2efa-d49f-d7e8db4ac1d0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11sra61d["AAAAAWHDKVA","m-11","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	12	1792879200000	ecea8592-988e-4cfd-4345-a9f05159836b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	107r8l0q["AAAAA2lV44A","m-12","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	13	1792879200000	9818cc80-fcc9-8027-7455-39ae7f08c4e2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	113cnoak["AAAAAl2VG2E","m-13","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	14	1792879200000	090de0dc-f5d1-a930-9a4f-8eb057fb51f9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10p7bdn9["AAAAAYTIOjE","m-14","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	15	1792879200000	d0705c55-1585-8406-facf-aa5d5b1340a9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11r6b56v["AAAAAff0itI","m-15","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	16	1792879200000	0c4c2225-2cc2-5bbd-e67e-2d58521581d1	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10re88ur["AAAAAWP_eJM","m-16","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	17	1792879200000	fc3c69cf-ab41-ea35-d267-a2e5de7d4a5c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11fxt3ds["AAAAABuryjM","m-17","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	18	1792879200000	9eaddc51-2632-141d-4f06-78a8ef794e96	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10if21s1["AAAAA3sSbjE","m-18","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	19	1792879200000	b1b9a0bc-5b86-17a3-6b63-978d47af7753	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1021xt8h["AAAAAl3uRKE","m-19","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	20	1792879200000	cdca4ad0-40c5-4e1b-b9b4-c936613f8bb0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11d45e95["AAAAApbUc4E","m-20","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	21	1792879200000	76a46e02-28f4-a4a0-e115-d9b7cbf20e50	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10sg1pyd["AAAAAoPWpyA","m-21","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	22	1792879200000	a31e13fa-1b6c-56fa-9af2-467b0a227bde	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10roxyji["AAAAAAUpPuA","m-22","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	23	1792879200000	e1828ce9-ea84-7747-7c50-d2beeb612bf2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11n0mdu3["AAAAACmrYrA","m-23","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	24	1792879200000	efe6e38f-b2a2-f00b-ad2c-18be45926d7b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10emwksv["AAAAAAIpXNM","m-24","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	25	1792879200000	f61653b0-e55d-76a1-dc93-456d4caf576f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10nhlyga["AAAAAahPvWM","m-25","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	26	1792879200000	9605cfc0-d254-7c48-3465-de65ef99c666	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11pgazyy["AAAAAhpCwHE","m-26","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	27	1792879200000	6c8d2799-d1d3-4073-8469-a2120a29a597	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10o5iatn["AAAAAytMHqE","m-27","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	28	1792879200000	40c6dfe8-eb49-b536-a98c-2297f7ca51c2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	117s3m3a["AAAAA0fUCYE","m-28","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	29	1792879200000	135d52cd-96a3-7c62-35b0-71136c07f44a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	107bjx20["AAAAAiWjcnI","m-29","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	30	1792879200000	3dd76a50-5845-5ed6-bb4f-7fc212b43b1e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10xif48b["AAAAAGqOtAA","m-30","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	31	1792879200000	19795e08-bbc0-c3bd-a16a-a6cc32588845	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11kgzjq3["AAAAAS4ddYA","m-31","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	32	1792879200000	1133c345-4e5a-346f-d687-e95676b20244	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	115e93zb["AAAAAimrc9M","m-32","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	33	1792879200000	c6f1e732-3825-b76a-9284-f3cdd188ebbf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	115gcsfg["AAAAA09GpeA","m-33","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	34	1792879200000	aab3addc-6d40-b732-9dba-4920039d63cf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ah4nf9["AAAAAl1lynI","m-34","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	35	1792879200000	617c52df-c980-2165-0159-a8392d1dcfaf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11lie0v6["AAAAA3ZOKQI","m-35","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	36	1792879200000	100cac49-6588-7580-669d-18e68266d947	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ifj6b5["AAAAAGfgYyI","m-36","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	37	1792879200000	cf0a2271-6341-a8e5-426f-37c6039a94c8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1078ejht["AAAAABE1wIE","m-37","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	38	1792879200000	6d46f16c-fe3d-9ad4-49b4-acaccfd517cb	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10n7x6a3["AAAAAU63eiM","m-38","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	39	1792879200000	6f0cb7be-2c79-7a2d-716f-39e258172c60	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11kcil6c["AAAAAj4uAIA","m-39","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	40	1792879200000	3a91e169-6258-d459-6414-e58661003fcf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10xgcye2["AAAAAw2Kn_M","m-40","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	41	1792879200000	54b092f3-0f21-e093-7ea2-031bf56052ae	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10wi7mcw["AAAAAQ2bsHI","m-41","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	42	1792879200000	a36a2425-104a-2392-18f3-511dde9bb35c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	101he48c["AAAAACCsyTI","m-42","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	43	1792879200000	4c475d61-a3c0-09b3-5f4f-cf7da0684fd0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	110she7u["AAAAAugEwHA","m-43","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	44	1792879200000	0c3e773b-2ad7-d334-b3c7-fb84fd9f89ce	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1098mf9k["AAAAABn02gI","m-44","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	45	1792879200000	ae3c84b9-0358-3448-c5e6-913b9c41981d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	100pe2ir["AAAAAE1MgVE","m-45","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	46	1792879200000	63a56fa1-0a4d-f975-fa88-3b28ac454ddb	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11nv5ess["AAAAAs57aGM","m-46","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	47	1792879200000	29773a5b-3f34-200f-c472-29081124cea5	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11ix06fu["AAAAAsPTZOE","m-47","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	48	1792879200000	984c3574-ff8d-b2d2-c9cd-a0370406a157	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ae6sm4["AAAAAu6DCpE","m-48","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	49	1792879200000	68a7d9d5-ac69-6c93-f443-c5793e10a8b3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11lsj3o6["AAAAAC-_jVA","m-49","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	50	1792879200000	1494ae76-a758-1080-12f0-b98d293458d0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10stmaeq["AAAAAsAHc3M","m-50","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	51	1792879200000	fcf90fdb-288d-ce2e-658a-f4b5f56edc9a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	104epjc7["AAAAAc74GwE","m-51","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	52	1792879200000	f3b3742f-0ab1-718e-07fb-c2de5fc9c518	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	110enw7m["AAAAAT6mamI","m-52","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	53	1792879200000	f9fa8ae1-c693-a102-b13b-64a5f939fe1f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11809g6n["AAAAAFx8pgI","m-53","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	54	1792879200000	743979c0-0c92-918e-2bef-af36968b210d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1119dxvv["AAAAAYxvioA","m-54","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	55	1792879200000	24672d0e-8dbc-dd78-e284-c6748d7be70b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11damcqz["AAAAA8zIQTE","m-55","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	56	1792879200000	54d9cb53-532f-99db-fae0-00bda4a35119	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10tcvmnu["AAAAAcXGNEE","m-56","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	57	1792879200000	a12a13d3-6de8-589d-c522-1a159ecae93f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11ed57cw["AAAAAJxjM7M","m-57","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	58	1792879200000	4feafc31-644c-b3d6-6efc-0dfc78399f74	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11gccws8["AAAAAU-EUEM","m-58","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	59	1792879200000	dc643c30-f386-a933-9408-e54a0a2538c7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10bmj2rz["AAAAAw7YwTI","m-59","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	60	1792879200000	ce5548aa-8e2e-ba98-1989-d92dbfec24e2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11rwn0dr["AAAAAH2zBhE","m-60","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	61	1792879200000	bcada0e7-3bd8-0612-54c5-a60fe693a612	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10bhouqf["AAAAAVMiJeA","m-61","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	62	1792879200000	0c8823cc-df3d-3c48-ca1e-e34dbfc16fc4	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10f9qgx2["AAAAA-LovmE","m-62","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	63	1792879200000	401e22ef-ee17-dc69-e369-1d7e2185b11a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11v2dccz["AAAAA-gSWsM","m-63","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	64	1792879200000	97431114-0cfa-ee48-ad86-ea0588956e7d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11645n46["AAAAAmMNZWE","m-64","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	65	1792879200000	45615420-d6a9-30d8-834f-a2c363206054	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10wyvw89["AAAAAviXbGI","m-65","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	66	1792879200000	67bb9b6b-6a1f-759f-bfed-59d528ea9ab7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11eq38ce["AAAAATsG-IA","m-66","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	67	1792879200000	44e54869-6830-4a2a-0d31-8d95978e4d53	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10lirz7q["AAAAARJFJ0M","m-67","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	68	1792879200000	18d1a5d2-16d4-43ed-e850-dea65649da54	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11wwaw64["AAAAAlVM0xE","m-68","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	69	1792879200000	7dfdf992-7b37-c565-ac52-c9d15a1a4ab3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11jfyyy8["AAAAAKDk8hA","m-69","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	70	1792879200000	d6b16df3-7427-508c-42dd-d1768fabe381	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11s1d8nc["AAAAAjTpCyI","m-70","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	71	1792879200000	b638f061-72c0-a69c-d758-b58c40575de2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11lzjqxp["AAAAAfDXBVI","m-71","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	72	1792879200000	cde8ab97-04ab-0b78-ab6d-94f53d3d7d6f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10hiucww["AAAAAdu6rpE","m-72","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	73	1792879200000	740b2bea-29b8-3d98-a067-c0947a5bba39	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10oiuvqx["AAAAAMMUeUE","m-73","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	74	1792879200000	a25ce22c-15c9-eb8b-e44e-f1a32b05e475	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11bept8b["AAAAArQKm4M","m-74","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	75	1792879200000	ee789d6d-6b17-eada-378d-d7c6f13f7629	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11pkcb70["AAAAAXkU_5E","m-75","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	76	1792879200000	95b13dcb-a465-753c-1f6c-f24257177990	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108kcuic["AAAAA_e3bNA","m-76","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	77	1792879200000	2b4fd0d7-b12e-2556-8720-ceb6941b368c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10chnvwh["AAAAAPNDsXI","m-77","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	78	1792879200000	c03bf215-6916-a280-dcfc-25aafd4f2bc6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1165qjij["AAAAAMqDwSA","m-78","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	79	1792879200000	3cdf9707-404a-12e8-50ab-0616d8c319be	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	103no4cb["AAAAAa6iyQI","m-79","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	80	1792879200000	ee5cc392-f90a-c68e-33fc-9cf0cd859911	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11lztt2g["AAAAAH6LT8I","m-80","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	81	1792879200000	8ebfdb38-b2dc-3bd1-24e1-efffe35e205e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11xfcok8["AAAAAGDYkoE","m-81","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	82	1792879200000	c035fc86-bb88-7d96-f052-e3095233ef6b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	109619cs["AAAAAo-vCNM","m-82","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	83	1792879200000	3cb22739-9d6f-7023-e45f-1f69750445bb	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	116vh6av["AAAAA5wgY3E","m-83","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	84	1792879200000	e4db8138-3874-0312-ca1f-7cf930f48a17	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11impkdf["AAAAAyREMCM","m-84","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	85	1792879200000	56b6ddc6-3575-b80b-0791-5c0477824e03	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10336f6g["AAAAAa25OEI","m-85","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	86	1792879200000	dbc93629-0ca0-f93a-d43d-d4d4f91aefbd	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11nqe17o["AAAAA-pAftA","m-86","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	87	1792879200000	16618925-6897-b55e-5d73-0c85f40bebde	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ji9q2v["AAAAAVRj_eI","m-87","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	88	1792879200000	027d3f5b-96f0-3f1d-eafb-90c5a5cdc634	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	116bxl57["AAAAAZgIDuI","m-88","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	89	1792879200000	81ee7564-0e51-afa6-6d40-0732a9ff3ec6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11z0mwjg["AAAAA4eMtFI","m-89","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	90	1792879200000	a2054cfc-d49f-1452-63c1-11b04dab0ef5	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10247hqq["AAAAA-SXdII","m-90","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	91	1792879200000	b0c39046-9473-aada-0699-020ca79d33a7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10d2xjg9["AAAAA3S2XGE","m-91","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	92	1792879200000	80d3855e-62f2-1ef2-6c46-8dcbb1a9cb1a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11cy20h9["AAAAAi6Y_vM","m-92","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	93	1792879200000	0c982d3c-cc3b-1565-a1ec-9c03449118f4	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10if7zvk["AAAAAsQAilE","m-93","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	94	1792879200000	e6f14c39-ad96-0148-2b91-af798e47bcc8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11r4ojia["AAAAA4BpVNA","m-94","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	95	1792879200000	e7e3479d-3a55-9b82-325e-10037ab40be8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11fwvufe["AAAAAv68CQI","m-95","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	96	1792879200000	8ad5060e-ee14-9cad-3140-9b291ec687d7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	104dfluw["AAAAAtCDe0M","m-96","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	97	1792879200000	1d1a4bbb-d036-f3ef-f881-3409f3516070	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11ptaicf["AAAAAMG0R7A","m-97","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	98	1792879200000	225eec0d-a0e8-09d6-0b1f-9642a3bc3db0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10qso3sp["AAAAAioZ-PE","m-98","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	99	1792879200000	a3859841-a883-6ae5-41f9-1d18120fb218	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11rvongg["AAAAA1ItV9A","m-99","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	100	1792879200000	45b7379e-a8d3-bf25-299b-d05eaea4645f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11l01e3b["AAAAAaeBQ7M","m-100","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	101	1792879200000	29082cca-d7f7-e75a-0939-c4acbf305016	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10a5fblg["AAAAAvwpR3I","m-101","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	102	1792879200000	c6070245-e41e-b756-3686-bbfb208ef4ef	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11x9ob36["AAAAAbs6GlE","m-102","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	103	1792879200000	08a87825-165b-f09d-9392-9a3aa2449d95	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11ocm068["AAAAAnRFlcE","m-103","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	104	1792879200000	ea19c03c-e28b-c4d2-75ce-bbb7b92aac65	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11jx0lw5["AAAAAYjpWsI","m-104","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	105	1792879200000	493f34a8-7f0f-9a72-97bf-5526a0b72a2e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11lovtff["AAAAAtLPOeI","m-105","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	106	1792879200000	16327fdd-a262-e23b-0f8d-bd93c3c6aeab	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11pine23["AAAAAl0WgbI","m-106","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	107	1792879200000	bd349f26-bc16-fe88-2fa4-a5a0ee003d3b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	116j2i87["AAAAA2kMudE","m-107","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	108	1792879200000	8cea0a4b-d932-f29b-5876-68ee542b3b8d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10z9hal3["AAAAASxod4M","m-108","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	109	1792879200000	b0217ff1-c0d5-806b-0969-ea582615f714	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ga7wb8["AAAAAVC0rMA","m-109","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	110	1792879200000	54803235-e1f9-985c-4369-c30ff19d5f20	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11kf00bs["AAAAA86qUYA","m-110","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	111	1792879200000	d9bfa9e2-c56c-5d9d-f720-af56dc390015	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11m0d9lo["AAAAA96PDSM","m-111","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	112	1792879200000	183417fb-8265-991a-9228-fa10b0efb045	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10per0b2["AAAAA6aMjPE","m-112","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	113	1792879200000	640e00ad-d054-6388-2224-ceb51274219c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10szzv43["AAAAAKnvlAA","m-113","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	114	1792879200000	c5188a45-0289-8d93-234d-324dc87b062b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108b5l2i["AAAAAtIVCTI","m-114","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	115	1792879200000	f319136c-96e2-005d-f949-45dea31a334c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11e0pgos["AAAAAbuV1yA","m-115","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	116	1792879200000	a6ca34dd-0fb0-697a-f676-d4807a29121a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10t1rgbn["AAAAAy7Vb-E","m-116","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	117	1792879200000	ce098fab-4b93-7cbb-11c8-e00ee1d6aeae	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	101jwfkn["AAAAAl8VNYE","m-117","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	118	1792879200000	21d467a1-780f-68b7-8c87-58cd452a9117	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108j2xc9["AAAAAKdyRIM","m-118","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	119	1792879200000	9a8f45d7-4d2d-984c-4d76-ccb02ddef8de	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10q5um73["AAAAARF65OE","m-119","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	120	1792879200000	a18ba20e-b9fa-6e8a-cae5-84dbe85abd13	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ycmh05["AAAAAC8iciI","m-120","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	121	1792879200000	657e6205-ae96-d447-7954-9c356d366f8f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11s5s93s["AAAAATZ-LPA","m-121","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	122	1792879200000	089ec0a4-ba63-ab9c-a316-385714e4a534	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10hy7n1s["AAAAAwbLEIE","m-122","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	123	1792879200000	15aeeb1d-06e8-24a7-f6d7-82680d6b31b9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11kefib7["AAAAAUfSPYE","m-123","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	124	1792879200000	eb46f67b-6244-8bd6-e07a-a1c00c230882	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11q0ogi0["AAAAAh_b7eI","m-124","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	125	1792879200000	0537ab29-dc14-9a92-868d-2539c31b15c6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11vs32kp["AAAAAM4OijE","m-125","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	126	1792879200000	a3d96bd2-9245-fb60-973b-ffd73e1a2755	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ddrtge["AAAAAW-hwaE","m-126","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	127	1792879200000	0070274b-e122-b21f-77af-b7f315e5a4c6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10osxcsg["AAAAAEbZjnM","m-127","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	128	1792879200000	8db623e0-d570-0f5b-6adf-5d3b34713740	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11qph5ia["AAAAAC9p60E","m-128","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	129	1792879200000	a0012d36-0d72-daf9-ef1d-c95e83be84e6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11o20dq3["AAAAA0mP8LM","m-129","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	130	1792879200000	09dd0793-d130-10d9-bc0b-f7f7f006b8bd	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10449r6e["AAAAAOxDaxA","m-130","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	131	1792879200000	4ce21b75-a04e-8aeb-7bf2-a2f6f8b84d36	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	106rvygj["AAAAAM-YshE","m-131","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	132	1792879200000	10484868-5ca6-e79c-0d2c-40d812c29437	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11yhur9s["AAAAAw_O-rI","m-132","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	133	1792879200000	c29c6807-e72a-0e28-2b5e-e55d24fb958c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10k5h8fg["AAAAAJtbmEA","m-133","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	134	1792879200000	eb34c96d-5602-3f6e-e6fd-6370cf92b050	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10s5tocl["AAAAA7hArZE","m-134","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	135	1792879200000	7861e22c-2e01-cc13-d804-ed705d0ed5f6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11xxynmx["AAAAANlQZiA","m-135","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	136	1792879200000	a83a1067-583b-8f9d-0d67-0fabcd588400	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1143hs4g["AAAAAo3Og6E","m-136","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	137	1792879200000	2f438588-66c1-d7c3-52d0-fd8d64c788e6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11n0ipk4["AAAAAjWlYvI","m-137","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	138	1792879200000	a752734c-8440-3adb-27a8-38ecd02c59a8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	100jy3ir["AAAAA2h1ouA","m-138","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	139	1792879200000	2cd5efcb-97ad-7568-6d6a-909520a198a2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	100c6kj8["AAAAA_FbiCM","m-139","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	140	1792879200000	ef5ec08d-920f-d18a-22bd-67c1d5225767	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	103jcq9d["AAAAAq8BzUE","m-140","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	141	1792879200000	9c82f206-aceb-60a2-f107-995418e41f3a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	107qx9ws["AAAAAdFycdI","m-141","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	142	1792879200000	0996de62-3bab-2c27-938c-57ad78702580	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108siace["AAAAAI8qLJA","m-142","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	143	1792879200000	157818c0-faf6-0041-9795-5d6fa8e3f2ab	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10yom9vp["AAAAAF2faYI","m-143","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	144	1792879200000	a0f9f4b7-a77a-2c63-7554-3be6a4742d48	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11q45nuj["AAAAAi6IIEA","m-144","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	145	1792879200000	ece4ae80-1c8e-3b37-7e2e-c34b97579b98	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10o8yzm7["AAAAA24O8mE","m-145","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	146	1792879200000	b46c447b-94b7-1b30-6076-945c7ecfd845	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10a235rx["AAAAA7_4KNE","m-146","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	147	1792879200000	c735c253-8d86-6bcf-fde8-4b68bdcb5098	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11as517c["AAAAAj8HXYI","m-147","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	148	1792879200000	92848991-de03-dc0a-bbd2-a794ade37514	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11c8769w["AAAAAXzfKwM","m-148","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	149	1792879200000	5f19b058-698c-6f15-19ea-b2c4c73988ed	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10kfyhlx["AAAAAyuoPRM","m-149","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	150	1792879200000	b39d2438-c948-6ac3-3b65-99ba20d88243	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11mtgeeq["AAAAAVMaRvE","m-150","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	151	1792879200000	d1e5dca8-7677-8ae7-1ded-0104e7ab7ea3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11x2qoud["AAAAAg-gnMA","m-151","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	152	1792879200000	16f1fd19-3e70-1e2d-d395-93dc5ade33c3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10c7q7t9["AAAAARhSSBA","m-152","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	153	1792879200000	526dab36-392b-0bea-36f1-e423f79d2b0d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11mr8bi6["AAAAA0OY_OI","m-153","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	154	1792879200000	2dbfe320-1c72-9c2c-0b06-12ecdc667827	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11b3o3g2["AAAAAhQFLsA","m-154","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	155	1792879200000	4b46fea7-e55f-8b4b-46ac-c54bf92c687f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10a72era["AAAAAieyMsM","m-155","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	156	1792879200000	b1778895-4bd2-46f7-2506-1d7ace76c5a2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11upgoj8["AAAAAjqv4DI","m-156","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	157	1792879200000	b6e81186-2e0a-dca7-39c4-ef9407e37626	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10gl0gff["AAAAAHItM_I","m-157","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	158	1792879200000	75407c2d-ed65-e455-65a1-4b5a491446e7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	107ny12y["AAAAAdrAXhA","m-158","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	159	1792879200000	6dd9be06-20be-6d33-ee95-ff1c7f0d7f3b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10oxwp4k["AAAAAZrNfjM","m-159","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	160	1792879200000	15d7bbb7-d077-108f-addd-3bc6b83781ef	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11057uax["AAAAAWeO4CE","m-160","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	161	1792879200000	f719f16f-f629-916e-b92d-d3482176f656	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11h4dk0z["AAAAAbdVztA","m-161","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	162	1792879200000	bdfe4776-ce35-3776-1be3-7f62c4eb4424	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11wy0t41["AAAAAuB5DIE","m-162","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	163	1792879200000	9752a385-07a3-c3e6-72e1-8f33a4e484e3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1070jbmd["AAAAAUckkiI","m-163","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	164	1792879200000	7682ab62-3edb-f126-b7d7-1d06576c2bf9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	100m0qop["AAAAA1iiDUI","m-164","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	165	1792879200000	8abfaac5-dfd9-1f91-7177-ab5c2e41be39	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10gqci41["AAAAAmfSbjE","m-165","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	166	1792879200000	60bec94a-8385-b1b4-ada6-e2c2313caf48	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	106sz362["AAAAA8E7swM","m-166","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	167	1792879200000	6af19f40-0f36-47b5-91d0-398c3cfe7d3b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1006oaw3["AAAAAXumA3E","m-167","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	168	1792879200000	10befb76-1058-bdf4-9c89-446210f41912	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11wtirbp["AAAAA4o6MwE","m-168","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	169	1792879200000	260701a5-7d35-2cc2-2085-f0544387175e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11dgu8lq["AAAAAwsfAUA","m-169","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	170	1792879200000	5116dea5-6c69-b6c7-6f74-5607085c77c5	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10vyiggm["AAAAAr9yFGM","m-170","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	171	1792879200000	1dd8f4ae-a397-8d7d-ec42-fcdd6e286ec4	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11xzdeh9["AAAAAP1WmgI","m-171","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	172	1792879200000	b652a089-b553-9597-33b0-e991d899870c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11okan8u["AAAAAq4rsSE","m-172","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	173	1792879200000	f7d759c3-cead-90ad-7107-2b5ed714b5f7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11xnrfmd["AAAAAKZjASM","m-173","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	174	1792879200000	a5623128-ad93-3408-5860-a40e4b65384d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10mjrp7u["AAAAAMjyl5M","m-174","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	175	1792879200000	497c22e9-9f63-6b98-aa60-025f2363dc84	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11r6lzvf["AAAAAG9jUbE","m-175","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	176	1792879200000	15d0f7a5-8ac4-9f80-4803-ba0012bc2767	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10q1a8e4["AAAAAwbPCVA","m-176","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	177	1792879200000	f337c2e6-689e-1448-dcda-a1d34b47e9c2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11nxteo5["AAAAAzd6J-E","m-177","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	178	1792879200000	1de7aac5-7034-1bd3-c6e8-18568b00d594	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	105o7cvc["AAAAAf6pkZM","m-178","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	179	1792879200000	a953d6b2-7eca-e723-8ab0-1a9890a991cf	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11kvzny4["AAAAAhqd_vI","m-179","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	180	1792879200000	4a83b554-03ae-3112-1878-65051fb066c3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11mcultx["AAAAAqUPETM","m-180","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	181	1792879200000	50bb7be6-7417-2635-cc48-60965a15fdac	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11c9y688["AAAAA32QalA","m-181","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	182	1792879200000	99c250de-a01c-d21b-ed41-6a2e332a8ba9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	111jxpsi["AAAAAXPr5TA","m-182","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	183	1792879200000	375c4d1d-194c-0bba-5865-65a9d446c7fc	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10rq7mk0["AAAAATV8aYE","m-183","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	184	1792879200000	8dbd001c-e14c-978a-46f2-c5dddb5186c3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10k56548["AAAAAkadVKM","m-184","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	185	1792879200000	b7c09e96-5318-6031-6dd4-4614b45657a2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11i4cni7["AAAAADiS5HI","m-185","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	186	1792879200000	8bae46fd-05e4-d72c-1e42-55f60e8ca387	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	104psamp["AAAAAEEDevI","m-186","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	187	1792879200000	c98c56a1-6d17-c8ff-a356-6aa7a6226294	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10hizzsl["AAAAAr1LvwM","m-187","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	188	1792879200000	37806431-1309-3b55-8680-e096c345bd81	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11mnasho["AAAAAp7i1YA","m-188","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	189	1792879200000	e7ad1ae8-2477-8495-f9e8-6a21f8f2c8c1	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11dd945c["AAAAAbR8TKM","m-189","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	190	1792879200000	0c3ca7fc-d403-b1a1-d612-9e8d01cad8ee	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10hctl6i["AAAAAcNbpFE","m-190","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	191	1792879200000	e086f740-25bb-b804-0e14-cdd738fea2a7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11un3acb["AAAAA-0ioHA","m-191","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	192	1792879200000	a1545280-9444-1b78-1f4e-3f9e6e68f684	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	113yjzwy["AAAAAmGoUfM","m-192","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	193	1792879200000	5fd90fa1-877e-ef19-6b00-1dbf941db605	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1064chu1["AAAAARSmKHE","m-193","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	194	1792879200000	916ba6a2-7942-bd65-4594-f6e23fbd1e1e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10s1lbzb["AAAAAi39S9E","m-194","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	195	1792879200000	3e50d60c-daa6-01a5-7c97-47c188847fca	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10cmyoxu["AAAAAy0QL1I","m-195","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	196	1792879200000	b0a1f835-5429-c28a-1c45-fc27cd8fb1f7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11n3f5h1["AAAAAIhpl_E","m-196","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	197	1792879200000	69ec4c85-5cff-2161-4e5b-f7786431e9b3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	112y3xlw["AAAAAFAppvM","m-197","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	198	1792879200000	1e08f24d-572a-4225-792b-a6b05edf3496	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10p4anof["AAAAAHtgTwM","m-198","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	199	1792879200000	89ec46a8-5e40-6bf9-e2b6-5e783da1d9cc	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10u7je66["AAAAArc1CaI","m-199","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	200	1792879200000	d3dd3340-d9dc-9815-42ea-610995dc04b2	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	104lehc8["AAAAAr2G9RM","m-200","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	201	1792879200000	452b311b-d776-744f-647b-29a978df359d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11bljveo["AAAAAJWW1oE","m-201","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	202	1792879200000	b2600ba9-dce3-8c32-ec79-d7db2e06945d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ntibo7["AAAAAfqOiEM","m-202","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	203	1792879200000	19f04073-5568-7a65-186c-8e6dc0bddea3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	104qa3bw["AAAAAbI3EjA","m-203","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	204	1792879200000	7698834d-915f-0953-a468-8ea48672a61d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	115pduwp["AAAAAf__oqA","m-204","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	205	1792879200000	8d26ca9b-1c4a-3f1c-25ab-124d467bac28	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11hmikux["AAAAApiM6aI","m-205","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	206	1792879200000	3188a0ee-a0c5-9926-89fa-31b79d67523e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10pt2xye["AAAAAOFNxsE","m-206","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	207	1792879200000	c0e21eb6-dbb5-e95f-a201-057e813ccdd6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10uvzbdm["AAAAAE56nAI","m-207","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	208	1792879200000	7076f173-df47-109d-753f-1a7563575b74	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108ejuu0["AAAAA0X5TqA","m-208","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	209	1792879200000	ffea241f-7f07-3445-ce38-b07b8e7c34d3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	111kdwrv["AAAAAlszcyM","m-209","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	210	1792879200000	b7137ffd-14e4-ac5c-13f1-a09dfdd2092c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11f2yaml["AAAAAmZqjmI","m-210","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	211	1792879200000	d137e0c5-6cff-7b21-098c-97b90259a98a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10xnddd2["AAAAAgHNc2I","m-211","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	212	1792879200000	f9764252-8dea-4809-509d-a0ea8f8945e9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	103zaax5["AAAAAfPPteA","m-212","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	213	1792879200000	c32798a4-93bb-7cef-dc51-adc698f100f6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11le9y1x["AAAAA51slpA","m-213","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	214	1792879200000	a2156588-995c-f66e-c209-4f3a2ddd4149	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10jo9kh7["AAAAAxaoZHI","m-214","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	215	1792879200000	dbd9ac62-c60e-751b-6b3e-86caa38fcf95	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	105yoa31["AAAAAtVjGKI","m-215","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	216	1792879200000	59b2520d-5c41-1627-7e5a-b0cb43882a1e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11d42ck6["AAAAAn4O_vI","m-216","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	217	1792879200000	17c12e1f-ba5e-0d7d-5d23-e8f22e679a14	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10t1x77k["AAAAApyxgDM","m-217","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	218	1792879200000	a3197e79-c618-2071-8b38-79160c9e821c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10b0f904["AAAAAanU7tI","m-218","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	219	1792879200000	4a484bc4-0cd3-4a60-c91a-fffd0e43b2f8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10bh6tcn["AAAAALoiOfM","m-219","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	220	1792879200000	93ccaf0d-bf19-2c3a-5b07-01ea9284b659	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10viouqi["AAAAAdLFF3A","m-220","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	221	1792879200000	915e7b47-1e7b-35c0-ae43-4f80d0a3d0f7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11tmwclb["AAAAAGBUyEI","m-221","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	222	1792879200000	a3c11a17-eb2e-d7f4-ea1f-f4cedefa9426	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10z5j75z["AAAAAITiHAI","m-222","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	223	1792879200000	605427ff-b00b-c423-dc3c-76075017d102	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11hc5hiu["AAAAALa25eE","m-223","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	224	1792879200000	ed4da7b6-1e0a-b176-d456-4429311339d9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10ss9jgp["AAAAAVm9TFM","m-224","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	225	1792879200000	88c859ee-c95b-eb46-0c1e-4512edfda279	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10y4l1ok["AAAAAUH5MQA","m-225","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	226	1792879200000	24bb3b1e-664a-d5d5-ff7e-d5a449f1d28b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11s50jv7["AAAAAGO1u3I","m-226","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	227	1792879200000	96c3d753-3277-edb0-b43d-f063dfbd11fe	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11czotpf["AAAAAZrGVdA","m-227","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	228	1792879200000	ac039bd5-5a81-eea9-79cf-43ad232f47aa	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10d013np["AAAAAKkjh-A","m-228","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	229	1792879200000	5ce98003-8d14-3aa4-c717-cdd334940578	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10qd1awx["AAAAA_-66lM","m-229","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	230	1792879200000	983674ff-20ce-18c2-a577-106d9daf6782	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10bb74b4["AAAAA470ppM","m-230","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	231	1792879200000	2d91ced2-63f2-d7c2-4b63-7a290e88dc58	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	110marng["AAAAA1sjhtE","m-231","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	232	1792879200000	524c555a-eca9-ec6d-2be7-5954f1d4dbdd	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	114g7kyz["AAAAA5Iw68A","m-232","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	233	1792879200000	ee8b144d-ccf6-51b7-35c8-c74c7fa4d864	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10z0vke3["AAAAArMzaYI","m-233","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	234	1792879200000	b615a4a7-ce70-b281-3f0e-0c834d981723	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	113986nr["AAAAAs1fLMA","m-234","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	235	1792879200000	a5a5ca99-1b59-8829-4ede-17d14c2d0a97	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11gu44y0["AAAAAqYzXnE","m-235","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	236	1792879200000	a89a15c0-2a9a-0b41-963e-3d350763d06c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11qzlrtl["AAAAAFwH04M","m-236","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	237	1792879200000	73c93780-aa09-75b2-6782-8fe746e628f7	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10u6q10k["AAAAArEB0YA","m-237","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	238	1792879200000	b3c11526-59a6-a973-6028-9f4b13049740	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	119xfn15["AAAAA4CT6lI","m-238","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	239	1792879200000	be01de87-e6cd-12b8-fbe5-480ec5ff7b21	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11r74f7k["AAAAAMglPFA","m-239","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	240	1792879200000	25bd05f7-3141-00f8-cad8-9f1cdddeee7e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11hmd9c3["AAAAAlVt7ME","m-240","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	241	1792879200000	e363a719-7e41-4a84-e14f-1d075769b32c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	111mhvym["AAAAA_GuxGA","m-241","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	242	1792879200000	13fb2dff-5989-d83f-7d93-376608cd8c14	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11op8349["AAAAA1bssrM","m-242","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	243	1792879200000	d8711edb-d52f-3f86-f715-ebc5c9913346	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11uaqzht["AAAAAcXcsFE","m-243","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	244	1792879200000	532f28e6-e068-263e-8ca6-3a657c14663d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10hglh7k["AAAAAarncCI","m-244","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	245	1792879200000	74c69cdb-d8a9-db20-42ff-f77a27d54484	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11v77hvw["AAAAA8z4FnE","m-245","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	246	1792879200000	9f4f4b5d-4520-3ede-d4ac-0c3664901c6a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10bwq3gu["AAAAAFu77EM","m-246","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	247	1792879200000	8cebcaf8-ed9d-69ff-d154-4091cd7b18d1	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	114r45on["AAAAAgs3cvM","m-247","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	248	1792879200000	e00cba07-5687-b3fe-dcc6-f2a53bc3cceb	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	111ang66["AAAAAfxJIUE","m-248","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	249	1792879200000	f4af426a-d14b-c5b6-c123-0e36bb776961	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	101gpmx5["AAAAABwQiDI","m-249","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	250	1792879200000	38d974c1-f171-bf52-4339-2591900c4e0d	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10t6lbhy["AAAAAhdJDxA","m-250","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	251	1792879200000	c3b0cd1b-87ce-ad26-5384-0394c475764a	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1178x17k["AAAAA73BgUE","m-251","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	252	1792879200000	6ed6085e-a679-6a9b-89e6-bad1e05bc27f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11n4e0an["AAAAAw0WxHE","m-252","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	253	1792879200000	a123fc4a-48d8-0d03-a94e-1bf5d55a00c1	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10i1rwdc["AAAAAn2x0lM","m-253","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	254	1792879200000	afa16a88-6db2-cd3f-01ab-e4b5ceee860f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11ows7d3["AAAAAyCfT9A","m-254","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	255	1792879200000	f101458c-7a24-50f2-cb1a-9c5852125a17	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	1109qqto["AAAAAF3Cu-I","m-255","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	256	1792879200000	184f394c-be02-ab3a-b128-898afaddff00	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10nd92bf["AAAAAyUjn7E","m-256","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	257	1792879200000	d5859fc0-3f49-1b93-2f18-e2b160a923a9	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11p2u4im["AAAAA0gj2aE","m-257","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	258	1792879200000	801dbcff-20a0-8626-7dd1-6c0fa7b4e42f	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10zvbrsa["AAAAAcaTJzA","m-258","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	259	1792879200000	f5c39b18-a4ed-9f0b-60c4-c7bfd7e580d3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10xylggq["AAAAApx0IAI","m-259","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	260	1792879200000	3fabfbc8-2b76-ddb3-e493-1b447eb248e8	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11giawod["AAAAAX9877I","m-260","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	261	1792879200000	72ebdb61-fa73-6ca8-7d3e-d7e0a59ce1e6	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	103601iu["AAAAAa8W3TM","m-261","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	262	1792879200000	bdc8d706-6a5d-6d88-82a7-40c0b1d37594	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	113q49yf["AAAAApIVygE","m-262","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	263	1792879200000	f4cb5a16-197d-5fd1-b8c0-5ad91aef327c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108ivb8s["AAAAA2LcaZM","m-263","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	264	1792879200000	28aaac27-1292-9377-c222-25ea57148d9b	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10spzftc["AAAAAPMVqTM","m-264","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	265	1792879200000	6341979e-dac4-f8c8-98c7-130523f6e06c	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10f9ky1f["AAAAASk98SE","m-265","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	266	1792879200000	b81be953-ac12-a41e-ec24-08151356ac92	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10t7mv5q["AAAAAlpAf2M","m-266","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	267	1792879200000	98fb8c53-3050-b3f8-1176-4fb4f533e59e	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10dwvcnm["AAAAAohJpsE","m-267","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	268	1792879200000	34895fbe-2e15-fea0-6492-9ae3d0f2c719	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11u1c29v["AAAAAonY52E","m-268","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	269	1792879200000	1a866b9d-312a-6e1f-49a1-cab8d13c0a23	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10lki704["AAAAAguu8II","m-269","add"]
ede12803-b94e-50be-afb5-bbef0f7bbc6b	270	1792879200000	1e87f9e0-16ca-581d-3e0b-764c8e2d6552	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11cc18m3["AAAAAl_s2qE","m-270","add"]
e0783072-6dc0-0eff-3ddf-6a15b094341f	1	1792879200000	c6aed7fe-6952-da09-d89e-c6b604d290d3	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	10kht6sb["AAAAA-iEZqM","m-1","note","{\\"name\\":\\"Zoë 😀 \\\\\\"quoted\\\\\\"\\\\n\\",\\"big\\":{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"},\\"at\\":{\\"$\\":\\"date\\",\\"v\\":0}}",0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
e0783072-6dc0-0eff-3ddf-6a15b094341f	2	1792879200000	2c77fe94-d2b5-5de0-d47c-737e21213855	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	101nkelc["AAAAA2yIFWI","m-2","note","{\\"name\\":\\"nul \\\\u0000 and half \\\\ud800\\",\\"zero\\":{\\"$\\":\\"number\\",\\"v\\":\\"-0\\"},\\"seen\\":{\\"$\\":\\"map\\",\\"v\\":[1,{\\"$\\":\\"set\\",\\"v\\":[{\\"$\\":\\"number\\",\\"v\\":\\"NaN\\"}]}]}}"]
d51f4073-8429-e4fa-5116-3ec75330385c	1	1792879200000	6491ae87-82fa-f63a-dd4d-93eb7d6bbd07	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	11kfnwvq["AAAAA-16ApE","m-1","stamp",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
d51f4073-8429-e4fa-5116-3ec75330385c	2	1792879200000	8394341b-36d3-3a0c-e658-7717f051e230	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	111hmr37["AAAAA-16ApE","m-2","unknown","[1]"]
d51f4073-8429-e4fa-5116-3ec75330385c	3	1792879200000	bd493159-2444-277d-41be-97ae0dad92f5	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	10fc3kg6["AAAAA2PhL7A","m-3","free"]
d51f4073-8429-e4fa-5116-3ec75330385c	4	1792879200000	b6495873-1e17-6aa1-dbdb-7740ce8f03ce	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	10cdn10e["AAAAA2PhL7A","urn:vertep:redrive:m-1","stamp"]
7ad9fb8c-5498-beec-02a6-15b4d0382a0f	1	1792879200000	f91c6398-94bb-f1d0-0d26-24149eb44969	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	11gbh8qt["AAAAA2PhL7A","m-1","free",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
7ad9fb8c-5498-beec-02a6-15b4d0382a0f	2	1792879200000	babcc8e4-819b-a541-68da-72cb58ba4302	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	11tcagh7["AAAAAii7ubM","m-2","close"]
ff3ecdad-edb0-4258-cdcf-83c52ecc90d0	1	1792879200000	a5a40def-002f-82d3-f12d-c56e3219d447	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11siqycz["AAAAA6L9nuA","m-1","stray",0,0,{"s":[["urn:example:nobody","lost",0,0]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
e9e0c9f4-2a2c-f222-8234-9b74f6e8d7e2	1	1792879200000	c4e447ee-a98f-36ca-e1d7-ee8df63d03ba	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	1084asgd["AAAAAaAVNrA","m-1","hurry",0,0,{"s":[["https://example.org/charts/pricer/p","price.get",0,0,"https://example.org/charts/caller/late/request/1.0"]],"t":[["1/timer/0","error.timeout",1792879260000]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
ff3ecdad-edb0-4258-cdcf-83c52ecc90d0	2	1792879200000	b64f42af-a02c-6ec6-b0e1-917988693c71	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	10t8cb3f["AAAAARt74LE","https://example.org/charts/caller/stray/entry/1/send/0/result","error.communication","{\\"message\\":\\"No chart type is registered for urn:example:nobody. Call registerType first.\\"}",0,{"m":{"platform":true}}]
47069897-6ba7-18ee-66ce-0a7b06fa2f44	1	1792879200000	7eafae3b-fcb3-62d5-29f4-debb6b958a2e	urn:vertep:chart:sha256:d46783aebd04935b30f95cba933982964e77b264efa94f9d62fe078ce47861f6	11uf6uwd["AAAAAV_OwrI","https://example.org/charts/caller/late/entry/1/send/0","price.get",0,38,{"m":{"correlationId":"https://example.org/charts/caller/late/request/1.0"},"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
e9e0c9f4-2a2c-f222-8234-9b74f6e8d7e2	2	1792879260000	1eea44ab-4279-2201-385f-185d033573c1	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	10c4re06["AAAAANPvQ3A","https://example.org/charts/caller/late/entry/1/timer/0","error.timeout",0,0,{"m":{"answers":"https://example.org/charts/caller/late/request/1.0","platform":true}}]
47069897-6ba7-18ee-66ce-0a7b06fa2f44	2	1792879320000	aee058f2-3e72-9f24-6aee-58c40d9ba614	urn:vertep:chart:sha256:d46783aebd04935b30f95cba933982964e77b264efa94f9d62fe078ce47861f6	11icu4w7["AAAAAOe6aFM","m-1","price.set","7",0,{"s":[["https://example.org/charts/caller/late/request/1.0","vt:reply","7",0]]}]
011dfa47-0aff-ee61-21e1-27ec1e8fba60	1	1792879320000	\N	urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251	10v21l9w["AAAAAeugHNE",0,0,0,0,{"k":"start","t":[["1/timer/0","after.trial.1",1792882920000],["1/timer/1","after.trial.2",1793052120000]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
8fda1e79-35be-9d28-e6c7-5b262f50464d	1	1792879320000	\N	urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251	10eumxvd["AAAAAfBhsZM",0,0,0,0,{"k":"start","t":[["1/timer/0","after.trial.1",1792882920000],["1/timer/1","after.trial.2",1793052120000]],"d":"{\\"data\\":\\"{\\\\\\"price\\\\\\":25}\\",\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
8fda1e79-35be-9d28-e6c7-5b262f50464d	2	1792879320000	\N	urn:vertep:chart:sha256:d0495f3b4e15524033f78d181cc405165aaa404f993828c9c041b2c15eb4d955	10vkk0t4["AAAAA-A9VFE",0,0,0,0,{"k":"migration","t":[["2/timer/0","after.evaluating.1",1792882920000],["2/timer/1","after.evaluating.2",1793052120000]],"c":["1/timer/0","1/timer/1"],"d":"{\\"migration\\":\\"urn:example:cents\\",\\"before\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251\\\\\\",\\\\\\"time\\\\\\":1792879320000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/plan/migrated\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"trial\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"price\\\\\\":25,\\\\\\"charged\\\\\\":0,\\\\\\"VAT\\\\\\":19},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"1/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1792882920000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"after.trial.1\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":\\\\\\"after.trial.1\\\\\\"}},{\\\\\\"id\\\\\\":\\\\\\"1/timer/1\\\\\\",\\\\\\"dueAtMs\\\\\\":1793052120000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"after.trial.2\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":\\\\\\"after.trial.2\\\\\\"}}],\\\\\\"surroundings\\\\\\":{\\\\\\"processors\\\\\\":[{\\\\\\"types\\\\\\":[\\\\\\"queue\\\\\\"],\\\\\\"location\\\\\\":\\\\\\"{address}\\\\\\"}],\\\\\\"limits\\\\\\":{\\\\\\"microsteps\\\\\\":100000,\\\\\\"scriptSteps\\\\\\":10000000,\\\\\\"payloadBytes\\\\\\":4194304,\\\\\\"payloadNesting\\\\\\":200,\\\\\\"chartNesting\\\\\\":200}}}\\",\\"after\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:d0495f3b4e15524033f78d181cc405165aaa404f993828c9c041b2c15eb4d955\\\\\\",\\\\\\"time\\\\\\":1792879320000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/plan/migrated\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"evaluating\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"price\\\\\\":2500,\\\\\\"charged\\\\\\":0,\\\\\\"VAT\\\\\\":19},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"1/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1792882920000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"after.evaluating.1\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":\\\\\\"after.evaluating.1\\\\\\"}},{\\\\\\"id\\\\\\":\\\\\\"1/timer/1\\\\\\",\\\\\\"dueAtMs\\\\\\":1793052120000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"after.evaluating.2\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":\\\\\\"after.evaluating.2\\\\\\"}}],\\\\\\"surroundings\\\\\\":{\\\\\\"processors\\\\\\":[{\\\\\\"types\\\\\\":[\\\\\\"queue\\\\\\"],\\\\\\"location\\\\\\":\\\\\\"{address}\\\\\\"}],\\\\\\"limits\\\\\\":{\\\\\\"microsteps\\\\\\":100000,\\\\\\"scriptSteps\\\\\\":10000000,\\\\\\"payloadBytes\\\\\\":4194304,\\\\\\"payloadNesting\\\\\\":200,\\\\\\"chartNesting\\\\\\":200}}}\\",\\"kept\\":[[\\"evaluating\\",\\"trial\\"]]}"}]
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	1	1792879320000	0e0d451f-5071-9ddb-0bf1-95e94a5b53bd	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	117ul184["AAAAA4mYKpI","m-1","pack",0,0,{"t":[["1/timer/0","picked",1792965720000]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	2	1792879320000	182bc620-450d-19e2-f72d-b63bedeaed77	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11igqbmi["AAAAAwnmBCI","m-2","step",0,0,{"s":[["https://example.org/charts/caller/packing/invoke/warehouse","step",0,0]]}]
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	3	1792879320000	cd026d4e-67f5-9d0d-b3d7-ad0ad3e14f6d	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	113kgflf["AAAAAXD5cfM","https://example.org/charts/caller/packing/entry/2/send/0","step",0,41,{"m":{"child":"invoke/warehouse"}}]
06619512-fbc6-7ca6-3c1e-18fc2ab9d7c0	1	1792879320000	\N	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	113xg3e0["AAAAA0WoxUA",0,0,0,0,{"k":"fork","t":[["1/timer/0","picked",1792965720000]],"d":"{\\"source\\":{\\"actor\\":\\"https://example.org/charts/caller/packing\\",\\"position\\":2},\\"after\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d\\\\\\",\\\\\\"time\\\\\\":1792879320000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/caller/packing\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"packing\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"result\\\\\\":null},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[{\\\\\\"invokeId\\\\\\":\\\\\\"warehouse\\\\\\",\\\\\\"stateId\\\\\\":\\\\\\"packing\\\\\\",\\\\\\"index\\\\\\":0}],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[{\\\\\\"path\\\\\\":\\\\\\"invoke/warehouse\\\\\\",\\\\\\"parent\\\\\\":\\\\\\"\\\\\\",\\\\\\"invokeId\\\\\\":\\\\\\"warehouse\\\\\\",\\\\\\"stateId\\\\\\":\\\\\\"packing\\\\\\",\\\\\\"index\\\\\\":0,\\\\\\"source\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"inline\\\\\\"},\\\\\\"data\\\\\\":\\\\\\"{}\\\\\\",\\\\\\"policy\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"startedAt\\\\\\":1,\\\\\\"run\\\\\\":\\\\\\"1/invoke/0\\\\\\",\\\\\\"key\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"items\\\\\\":0,\\\\\\"restartTimesMs\\\\\\":[],\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/caller/packing/invoke/warehouse\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":true,\\\\\\"states\\\\\\":[\\\\\\"picking\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"steps\\\\\\":0},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0}}],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"2/send/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1792879320000,\\\\\\"delayed\\\\\\":false,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"invoke/warehouse\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"step\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}},{\\\\\\"id\\\\\\":\\\\\\"1/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1792965720000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"invoke/warehouse\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"invoke/warehouse\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"picked\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}}],\\\\\\"surroundings\\\\\\":{\\\\\\"processors\\\\\\":[{\\\\\\"types\\\\\\":[\\\\\\"queue\\\\\\"],\\\\\\"location\\\\\\":\\\\\\"{address}\\\\\\"}],\\\\\\"limits\\\\\\":{\\\\\\"microsteps\\\\\\":100000,\\\\\\"scriptSteps\\\\\\":10000000,\\\\\\"payloadBytes\\\\\\":4194304,\\\\\\"payloadNesting\\\\\\":200,\\\\\\"chartNesting\\\\\\":200}}}\\",\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
06619512-fbc6-7ca6-3c1e-18fc2ab9d7c0	2	1792879320000	e09858ea-8330-7f3a-2c59-7dd6822e0ed4	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	119xofqu["AAAAAXD5cfM","https://example.org/charts/caller/fork/entry/1/inherited/1","step",0,38,{"m":{"child":"invoke/warehouse"}}]
1e831394-40b7-e356-48da-0554cdabe57f	1	1792879320000	\N	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	11pexhm3["AAAAAfBSc0A",0,0,0,0,{"k":"fork","d":"{\\"source\\":{\\"actor\\":\\"https://example.org/charts/counter/long\\",\\"position\\":260},\\"after\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182\\\\\\",\\\\\\"time\\\\\\":1792879200000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/counter/long\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"counting\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"count\\\\\\":260,\\\\\\"name\\\\\\":\\\\\\"\\\\\\",\\\\\\"open\\\\\\":true,\\\\\\"since\\\\\\":null,\\\\\\"nested\\\\\\":{\\\\\\"lines\\\\\\":[]}},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[],\\\\\\"surroundings\\\\\\":{\\\\\\"processors\\\\\\":[{\\\\\\"types\\\\\\":[\\\\\\"queue\\\\\\"],\\\\\\"location\\\\\\":\\\\\\"{address}\\\\\\"}],\\\\\\"limits\\\\\\":{\\\\\\"microsteps\\\\\\":100000,\\\\\\"scriptSteps\\\\\\":10000000,\\\\\\"payloadBytes\\\\\\":4194304,\\\\\\"payloadNesting\\\\\\":200,\\\\\\"chartNesting\\\\\\":200}}}\\",\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	4	1792879320000	1abb9c59-46ff-8fc4-9921-b54a60c6b92c	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	10sl5an7["AAAAAwnmBCI","m-3","step",0,0,{"s":[["https://example.org/charts/caller/packing/invoke/warehouse","step",0,0]]}]
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	5	1792879320000	8f0f6a50-f156-bbe9-0b71-b181ed31055f	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11o85a6f["AAAAAXD5cfM","https://example.org/charts/caller/packing/entry/4/send/0","step",0,41,{"m":{"child":"invoke/warehouse"}}]
011dfa47-0aff-ee61-21e1-27ec1e8fba60	2	1792882920000	f9157ea8-fa0b-f955-8ad9-2ce5a4459368	urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251	10rdueg5["AAAAAl4mqFA","https://example.org/charts/plan/pinned/entry/1/timer/0","after.trial.1",0,38,{"m":{"sendId":"after.trial.1"}}]
f0453668-5d40-4ab2-e639-4c9370a66205	4	1792890900000	eace7608-7e8c-3abc-7005-4d22f48518bd	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	1071i82g["AAAAAhCy2fE","https://example.org/charts/cron/one/entry/3/timer/0","tick",0,35,{"t":[["4/timer/0","tick",1792891800000]]}]
a826fa57-954b-8a06-6398-3eca5f9a6663	2	1792893600000	5f55780a-6fd8-2e2c-3ee8-8aa01c2b55a5	urn:vertep:chart:sha256:6ff2e26d989e1056aa906b1af943d85306fd095530487f3d1764ed05d1c7a055	11vodwit["AAAAAia1JFA","https://example.org/charts/clock/trial/entry/1/timer/2","poll",0,38,{"t":[["2/timer/0","poll",1792908000000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	7	1792893600000	e8c1720a-41ae-b6e5-2066-712413f87f38	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	10sd3x43["AAAAAjIXT2A","https://example.org/charts/cron/one/entry/6/timer/0","tick",0,35,{"t":[["7/timer/0","tick",1792894500000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	10	1792896300000	def256bb-655b-efd9-58a6-1aa7aff95fbf	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	10e59rig["AAAAAr9A4QM","https://example.org/charts/cron/one/entry/9/timer/0","tick",0,35,{"t":[["10/timer/0","tick",1824422400000]]}]
e0783072-6dc0-0eff-3ddf-6a15b094341f	3	1792900920000	402bf4b5-24a7-acba-0aaa-775f4778b4d0	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	108l8n0m["AAAAAwN7dOA","m-3","note","{\\"name\\":\\"later\\"}"]
752bc110-7b50-c644-b4b2-b7bc27e50bfc	1	1792900920000	\N	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	1153jsk5["AAAAA-16ApE",0,0,0,0,{"k":"start","d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
8fda1e79-35be-9d28-e6c7-5b262f50464d	3	1792882920000	2f9bcda3-a685-6f42-fa7e-761aa5e30820	urn:vertep:chart:sha256:d0495f3b4e15524033f78d181cc405165aaa404f993828c9c041b2c15eb4d955	10pmhc6o["AAAAAuJKB-M","https://example.org/charts/plan/migrated/entry/2/timer/0","after.evaluating.1",0,40,{"m":{"sendId":"after.evaluating.1"}}]
f0453668-5d40-4ab2-e639-4c9370a66205	3	1792890000000	96860419-1d1b-374e-0ed0-e0f12fa2458f	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	104sl31d["AAAAAy8AgBA","https://example.org/charts/cron/one/entry/1/timer/0","tick",0,35,{"t":[["3/timer/0","tick",1792890900000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	5	1792891800000	1c4bd7a0-a6bf-9919-9594-34be0e3c97b8	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	10u7uejn["AAAAAQHAbnM","https://example.org/charts/cron/one/entry/4/timer/0","tick",0,35,{"t":[["5/timer/0","tick",1792892700000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	6	1792892700000	8df07d71-4def-2b29-8a38-7b17d680d8c5	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	11jzxn60["AAAAAUIiodI","https://example.org/charts/cron/one/entry/5/timer/0","tick",0,35,{"t":[["6/timer/0","tick",1792893600000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	8	1792894500000	368532e6-befd-8cff-27b4-ddd5f5e4f916	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	118dxi1i["AAAAAh2_U8M","https://example.org/charts/cron/one/entry/7/timer/0","tick",0,35,{"t":[["8/timer/0","tick",1792895400000]]}]
f0453668-5d40-4ab2-e639-4c9370a66205	9	1792895400000	ba6620fd-a172-0b57-2fa1-c7fdedab670e	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	11hfslry["AAAAA8k42GI","https://example.org/charts/cron/one/entry/8/timer/0","tick",0,35,{"t":[["9/timer/0","tick",1792896300000]]}]
47069897-6ba7-18ee-66ce-0a7b06fa2f44	3	1792900920000	b14f3ee3-e614-84c1-3b4f-a2da6fd0657b	urn:vertep:chart:sha256:d46783aebd04935b30f95cba933982964e77b264efa94f9d62fe078ce47861f6	10n8ovyt["AAAAAV_OwrI","https://example.org/charts/caller/quoting/entry/1/send/0","price.get",0,41,{"m":{"correlationId":"https://example.org/charts/caller/quoting/request/1.0"}}]
b4693b87-03fc-29d0-d47c-936458005791	1	1792900920000	8c6978a1-fe2b-eb7d-94fc-a4399bf9f5f1	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11vjpdlv["AAAAAHNN5AM","m-1","quote",0,0,{"s":[["https://example.org/charts/pricer/p","price.get",0,0,"https://example.org/charts/caller/quoting/request/1.0"]],"t":[["1/timer/0","error.timeout",1795492920000]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
76435fba-0a6a-8570-3d5a-b540e7fae4e8	1	1792900920000	4ac84988-3d14-0ee9-f89b-6af0c57274e8	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11y8hjrz["AAAAA5GE7QM","m-1","charge",0,0,{"s":[["urn:example:payments","charge","{\\"cents\\":1250}",0,"https://example.org/charts/caller/charging/request/1.0"]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
3d41071e-9e2d-e1c3-351a-f022d289c888	1	1792900920000	647e6103-ff08-0ba9-9507-4358481b77d3	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11tmamdj["AAAAAOLX0oA","m-1","render",0,0,{"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
4ebef39e-c157-455c-293e-a646d151c1d7	1	1792900920000	17990df1-b1ba-2b02-fe9b-0dfc37a04657	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	11qhhiog["AAAAAfJiFUA","m-1","notify","\\"first\\"",0,{"s":[["urn:example:payments","notice","\\"first\\"",0]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
4ebef39e-c157-455c-293e-a646d151c1d7	2	1792900920000	7bf2e24c-a1f6-0468-e3a2-09d433bd1fc4	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	1009hg97["AAAAAqKISWM","m-2","notify","\\"second\\"",0,{"s":[["urn:example:payments","notice","\\"second\\"",0]]}]
ecc08d6e-e0d9-302e-43cd-1a84db311c27	1	1792900920000	17fb7997-b50e-2658-427f-1bb87166a74e	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	10qk3i6m["AAAAAbh3KAA","m-1","publish","\\"first\\"",0,{"s":[["queue:news","news","\\"first\\"",0]],"d":"{\\"surroundings\\":{\\"processors\\":[{\\"types\\":[\\"queue\\"],\\"location\\":\\"{address}\\"}],\\"limits\\":{\\"microsteps\\":100000,\\"scriptSteps\\":10000000,\\"payloadBytes\\":4194304,\\"payloadNesting\\":200,\\"chartNesting\\":200}}}"}]
ecc08d6e-e0d9-302e-43cd-1a84db311c27	2	1792900920000	e17fb78b-2c5d-a5a2-c145-3c5b6edaf09f	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	10hdzp24["AAAAAxEQNlI","m-2","publish","\\"second\\"",0,{"s":[["queue:news","news","\\"second\\"",0]]}]
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.leases (key, epoch, revision, scope, holder, note) FROM stdin;
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.members (id, renewed_at_ms, expires_at_ms, card) FROM stdin;
\.


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.snapshots (actor, "position", body) FROM stdin;
39def257-c969-9309-dff3-0b4292278c67	12	s1AAAAAbAw6RE{"version":"urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155","time":1792879200000,"session":{"sessionId":"https://example.org/charts/our-errors/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[["error.execution",{"message":"undeclared is not declared. Declare it with <data> or var.","state":"top"},"{\\"message\\":\\"undeclared is not declared. Declare it with <data> or var.\\",\\"state\\":\\"top\\"}"],["ReferenceError","ReferenceError: undeclared is not declared. Declare it with <data> or var.","ReferenceError: undeclared is not declared. Declare it with <data> or var.",[]],["error.execution",{"message":"_event is read-only. Copy what you need into a variable of your own.","state":"top"},"{\\"message\\":\\"_event is read-only. Copy what you need into a variable of your own.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: _event is read-only. Copy what you need into a variable of your own.","TypeError: _event is read-only. Copy what you need into a variable of your own.",[]],["error.execution",{"message":"Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.","state":"top"},"{\\"message\\":\\"Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.","TypeError: Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.",[]],["error.execution",{"message":"toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.","state":"top"},"{\\"message\\":\\"toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.","TypeError: toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.",[]],["error.execution",{"message":"localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.","state":"top"},"{\\"message\\":\\"localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.","TypeError: localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.",[]],["error.execution",{"message":"Intl is not declared. Declare it with <data> or var.","state":"top"},"{\\"message\\":\\"Intl is not declared. Declare it with <data> or var.\\",\\"state\\":\\"top\\"}"],["ReferenceError","ReferenceError: Intl is not declared. Declare it with <data> or var.","ReferenceError: Intl is not declared. Declare it with <data> or var.",[]]],"last":"Intl is not declared. Declare it with <data> or var."},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
39def257-c969-9309-dff3-0b4292278c67	16	s1AAAAA0O0voA{"version":"urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155","time":1792879200000,"session":{"sessionId":"https://example.org/charts/our-errors/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[["error.execution",{"message":"undeclared is not declared. Declare it with <data> or var.","state":"top"},"{\\"message\\":\\"undeclared is not declared. Declare it with <data> or var.\\",\\"state\\":\\"top\\"}"],["ReferenceError","ReferenceError: undeclared is not declared. Declare it with <data> or var.","ReferenceError: undeclared is not declared. Declare it with <data> or var.",[]],["error.execution",{"message":"_event is read-only. Copy what you need into a variable of your own.","state":"top"},"{\\"message\\":\\"_event is read-only. Copy what you need into a variable of your own.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: _event is read-only. Copy what you need into a variable of your own.","TypeError: _event is read-only. Copy what you need into a variable of your own.",[]],["error.execution",{"message":"Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.","state":"top"},"{\\"message\\":\\"Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.","TypeError: Built-in objects are read-only, because every actor shares them. Use a variable or a function of your own.",[]],["error.execution",{"message":"toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.","state":"top"},"{\\"message\\":\\"toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.","TypeError: toLocaleString depends on the machine, so a chart cannot use it. Use toString or toFixed.",[]],["error.execution",{"message":"localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.","state":"top"},"{\\"message\\":\\"localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.","TypeError: localeCompare with a locale depends on the machine, so a chart cannot use it. Leave it out, or pass 'en'.",[]],["error.execution",{"message":"Intl is not declared. Declare it with <data> or var.","state":"top"},"{\\"message\\":\\"Intl is not declared. Declare it with <data> or var.\\",\\"state\\":\\"top\\"}"],["ReferenceError","ReferenceError: Intl is not declared. Declare it with <data> or var.","ReferenceError: Intl is not declared. Declare it with <data> or var.",[]],["error.execution",{"message":"Too much.","state":"top"},"{\\"message\\":\\"Too much.\\",\\"state\\":\\"top\\"}"],["error.execution",{"message":"nowhere is not declared. Declare it with <data> or var.","state":"top"},"{\\"message\\":\\"nowhere is not declared. Declare it with <data> or var.\\",\\"state\\":\\"top\\"}"],["error.execution",{"message":"<foreach> needs an array; `pings` is not one","state":"top"},"{\\"message\\":\\"<foreach> needs an array; `pings` is not one\\",\\"state\\":\\"top\\"}"],["error.execution",{"message":"no Event I/O Processor has the type `urn:example:no-such-type`; use one of scxml, queue","state":"top"},"{\\"message\\":\\"no Event I/O Processor has the type `urn:example:no-such-type`; use one of scxml, queue\\",\\"state\\":\\"top\\"}"]],"last":"no Event I/O Processor has the type `urn:example:no-such-type`; use one of scxml, queue"},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
ede12803-b94e-50be-afb5-bbef0f7bbc6b	264	s1AAAAARjdp0M{"version":"urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182","time":1792879200000,"session":{"sessionId":"https://example.org/charts/counter/long","status":"running","invoked":false,"states":["counting"],"history":[],"data":{"count":264,"name":"","open":true,"since":null,"nested":{"lines":[]}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
ede12803-b94e-50be-afb5-bbef0f7bbc6b	268	s1AAAAAacczgE{"version":"urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182","time":1792879200000,"session":{"sessionId":"https://example.org/charts/counter/long","status":"running","invoked":false,"states":["counting"],"history":[],"data":{"count":268,"name":"","open":true,"since":null,"nested":{"lines":[]}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
d51f4073-8429-e4fa-5116-3ec75330385c	4	s1AAAAA9qyEQA{"version":"urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278","time":1792879200000,"session":{"sessionId":"https://example.org/charts/desk/letters","status":"running","invoked":false,"states":["idle"],"history":[],"data":{"taken":[]},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	4	s1AAAAAHOFPfM{"version":"urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d","time":1792879320000,"session":{"sessionId":"https://example.org/charts/caller/packing","status":"running","invoked":false,"states":["packing"],"history":[],"data":{"result":null},"bound":[],"invocations":[{"invokeId":"warehouse","stateId":"packing","index":0}],"requests":[],"invokeCount":0},"children":[{"path":"invoke/warehouse","parent":"","invokeId":"warehouse","stateId":"packing","index":0,"source":{"kind":"inline"},"data":"{}","policy":{"$":"undefined"},"startedAt":1,"run":"1/invoke/0","key":{"$":"undefined"},"items":0,"restartTimesMs":[],"session":{"sessionId":"https://example.org/charts/caller/packing/invoke/warehouse","status":"running","invoked":true,"states":["picking"],"history":[],"data":{"steps":1},"bound":[],"invocations":[],"requests":[],"invokeCount":0}}],"agenda":[{"id":"4/send/0","dueAtMs":1792879320000,"delayed":false,"owner":"","action":{"kind":"deliver","path":"invoke/warehouse"},"message":{"name":"step","payload":{"$":"undefined"},"sendId":{"$":"undefined"}}},{"id":"1/timer/0","dueAtMs":1792965720000,"delayed":true,"owner":"invoke/warehouse","action":{"kind":"deliver","path":"invoke/warehouse"},"message":{"name":"picked","payload":{"$":"undefined"},"sendId":{"$":"undefined"}}}],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
f0453668-5d40-4ab2-e639-4c9370a66205	4	s1AAAAAkGm0nM{"version":"urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1","time":1792890900000,"session":{"sessionId":"https://example.org/charts/cron/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[1792890000000,1792890900000],"last":1792890900000},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[{"id":"4/timer/0","dueAtMs":1792891800000,"delayed":true,"owner":"","action":{"kind":"remind","name":"quarter","schedule":{"cron":"*/15 2-3 25 10 *","timezone":"Europe/Berlin"}},"message":{"name":"tick"}},{"id":"2/timer/0","dueAtMs":1793102400000,"delayed":true,"owner":"","action":{"kind":"remind","name":"noon","schedule":{"cron":"0 0 12 * * ?","timezone":"UTC"}},"message":{"name":"tick"}}],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
2b92fda4-6588-3876-ca92-0cbcdad0af39	8	s1AAAAAeB641A{"version":"urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577","time":1792879200000,"session":{"sessionId":"https://example.org/charts/engine-errors/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[["error.execution",{"message":"Expected property name or '}' in JSON at position 1","state":"top"},"{\\"message\\":\\"Expected property name or '}' in JSON at position 1\\",\\"state\\":\\"top\\"}"],["SyntaxError","SyntaxError: Expected property name or '}' in JSON at position 1","SyntaxError: Expected property name or '}' in JSON at position 1",[]],["error.execution",{"message":"Cannot read properties of undefined (reading 'missing')","state":"top"},"{\\"message\\":\\"Cannot read properties of undefined (reading 'missing')\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Cannot read properties of undefined (reading 'missing')","TypeError: Cannot read properties of undefined (reading 'missing')",[]],["error.execution",{"message":"Invalid array length","state":"top"},"{\\"message\\":\\"Invalid array length\\",\\"state\\":\\"top\\"}"],["RangeError","RangeError: Invalid array length","RangeError: Invalid array length",[]],["error.execution",{"message":"Cannot mix BigInt and other types, use explicit conversions","state":"top"},"{\\"message\\":\\"Cannot mix BigInt and other types, use explicit conversions\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Cannot mix BigInt and other types, use explicit conversions","TypeError: Cannot mix BigInt and other types, use explicit conversions",[]]],"last":"Cannot mix BigInt and other types, use explicit conversions"},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
2b92fda4-6588-3876-ca92-0cbcdad0af39	12	s1AAAAAwQJsUA{"version":"urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577","time":1792879200000,"session":{"sessionId":"https://example.org/charts/engine-errors/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[["error.execution",{"message":"Expected property name or '}' in JSON at position 1","state":"top"},"{\\"message\\":\\"Expected property name or '}' in JSON at position 1\\",\\"state\\":\\"top\\"}"],["SyntaxError","SyntaxError: Expected property name or '}' in JSON at position 1","SyntaxError: Expected property name or '}' in JSON at position 1",[]],["error.execution",{"message":"Cannot read properties of undefined (reading 'missing')","state":"top"},"{\\"message\\":\\"Cannot read properties of undefined (reading 'missing')\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Cannot read properties of undefined (reading 'missing')","TypeError: Cannot read properties of undefined (reading 'missing')",[]],["error.execution",{"message":"Invalid array length","state":"top"},"{\\"message\\":\\"Invalid array length\\",\\"state\\":\\"top\\"}"],["RangeError","RangeError: Invalid array length","RangeError: Invalid array length",[]],["error.execution",{"message":"Cannot mix BigInt and other types, use explicit conversions","state":"top"},"{\\"message\\":\\"Cannot mix BigInt and other types, use explicit conversions\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: Cannot mix BigInt and other types, use explicit conversions","TypeError: Cannot mix BigInt and other types, use explicit conversions",[]],["error.execution",{"message":"($vtRunning.scope.data.word ?? $vtSupport.nullish(...)) is not a function","state":"top"},"{\\"message\\":\\"($vtRunning.scope.data.word ?? $vtSupport.nullish(...)) is not a function\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: ($vtRunning.scope.data.word ?? $vtSupport.nullish(...)) is not a function","TypeError: ($vtRunning.scope.data.word ?? $vtSupport.nullish(...)) is not a function",[]],["error.execution",{"message":"($vtRunning.scope.data.out ?? $vtSupport.nullish(...)).nothing is not a function","state":"top"},"{\\"message\\":\\"($vtRunning.scope.data.out ?? $vtSupport.nullish(...)).nothing is not a function\\",\\"state\\":\\"top\\"}"],["TypeError","TypeError: ($vtRunning.scope.data.out ?? $vtSupport.nullish(...)).nothing is not a function","TypeError: ($vtRunning.scope.data.out ?? $vtSupport.nullish(...)).nothing is not a function",[]]],"last":"($vtRunning.scope.data.out ?? $vtSupport.nullish(...)).nothing is not a function","word":"text"},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
9a2a4ece-5b82-d9d8-59b8-506aaf691817	4	s1AAAAA_DuafE{"version":"urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb","time":1792879200000,"session":{"sessionId":"https://example.org/charts/engine-numbers/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[1191.0160000000003,{"owed":1191.0160000000003},1.9487171000000012,-0.34999350217129294],"last":-0.34999350217129294},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
5a8b4cac-9722-c171-8a29-9d579f62d918	4	s1AAAAAAESbIE{"version":"urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36","time":1792879200000,"session":{"sessionId":"https://example.org/charts/dates/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":["On Sat Oct 24 2026 22:00:00 GMT+0000 (Coordinated Universal Time)","Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)","Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)","2026-10-24T22:00:00.000Z"],"last":"2026-10-24T22:00:00.000Z"},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	4	s1AAAAA3H9N9M{"version":"urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce","time":1792879200000,"session":{"sessionId":"https://example.org/charts/constants/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[19,100,["error.execution",{"message":"VAT is read-only. Copy what you need into a variable of your own.","state":"top"},"{\\"message\\":\\"VAT is read-only. Copy what you need into a variable of your own.\\",\\"state\\":\\"top\\"}"],7],"last":7,"VAT":19,"RATES":{"low":7}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
f6bb6820-12fb-f157-ab44-daa527cc7065	4	s1AAAAAXt9uXM{"version":"urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37","time":1792879200000,"session":{"sessionId":"https://example.org/charts/lossy-values/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[3,true,3],"last":3,"m":{"$":"map","v":[]},"frozen":{"n":1}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
f0453668-5d40-4ab2-e639-4c9370a66205	8	s1AAAAAIxCpzE{"version":"urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1","time":1792894500000,"session":{"sessionId":"https://example.org/charts/cron/one","status":"running","invoked":false,"states":["top"],"history":[],"data":{"pings":0,"out":[1792890000000,1792890900000,1792891800000,1792892700000,1792893600000,1792894500000],"last":1792894500000},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[{"id":"8/timer/0","dueAtMs":1792895400000,"delayed":true,"owner":"","action":{"kind":"remind","name":"quarter","schedule":{"cron":"*/15 2-3 25 10 *","timezone":"Europe/Berlin"}},"message":{"name":"tick"}},{"id":"2/timer/0","dueAtMs":1793102400000,"delayed":true,"owner":"","action":{"kind":"remind","name":"noon","schedule":{"cron":"0 0 12 * * ?","timezone":"UTC"}},"message":{"name":"tick"}}],"surroundings":{"processors":[{"types":["queue"],"location":"{address}"}],"limits":{"microsteps":100000,"scriptSteps":10000000,"payloadBytes":4194304,"payloadNesting":200,"chartNesting":200}}}
\.


--
-- Data for Name: states; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.states (actor, state, entered_at_ms, id) FROM stdin;
39def257-c969-9309-dff3-0b4292278c67	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
2b92fda4-6588-3876-ca92-0cbcdad0af39	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
9a2a4ece-5b82-d9d8-59b8-506aaf691817	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
5a8b4cac-9722-c171-8a29-9d579f62d918	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
00ac729d-5be0-26ce-5206-504e350cf513	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
fab87e2d-56fe-4d66-8706-ba627df40ffa	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
adecec17-1e7d-3756-d3f6-6cfee14299a1	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
f6bb6820-12fb-f157-ab44-daa527cc7065	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
f16ff141-afb8-375b-3413-d8b749bd30e5	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
51dc1512-fe2a-482a-1a5d-694cd399e3a9	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
51dc1512-fe2a-482a-1a5d-694cd399e3a9	284d1e8c-4918-2482-33df-17642bbb940c	1792879200000	passed
ca6e3296-4acd-5295-167e-9dd9367e87a3	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
ca6e3296-4acd-5295-167e-9dd9367e87a3	560e3e12-b1e0-dafa-161e-62fb3327ad65	1792879200000	outer
ca6e3296-4acd-5295-167e-9dd9367e87a3	ca978112-ca1b-bdca-fac2-31b39a23dc4d	1792879200000	a
ca6e3296-4acd-5295-167e-9dd9367e87a3	2c3a4249-d770-7005-8649-dbd822dcaf79	1792879200000	a2
ca6e3296-4acd-5295-167e-9dd9367e87a3	33bf6fbd-7cd8-3797-85a2-1e233d8e09f8	1792879200000	inner
ca6e3296-4acd-5295-167e-9dd9367e87a3	3e23e816-0039-594a-3389-4f6564e1b134	1792879200000	b
ca6e3296-4acd-5295-167e-9dd9367e87a3	2e7d2c03-a950-7ae2-65ec-f5b5356885a5	1792879200000	c
ca6e3296-4acd-5295-167e-9dd9367e87a3	4814d920-93ac-8a0f-4a21-63ab87dee509	1792879200000	b2
ca6e3296-4acd-5295-167e-9dd9367e87a3	9c0abe51-c6e6-655d-81de-2d044d4fb194	1792879200000	c2
f0453668-5d40-4ab2-e639-4c9370a66205	28720365-c5e7-476a-011e-4f43ac003ee5	1792879200000	top
a826fa57-954b-8a06-6398-3eca5f9a6663	79891e98-0747-ffbd-21e6-90297394efe7	1792879200000	trial
ede12803-b94e-50be-afb5-bbef0f7bbc6b	d7dcbffa-fdb8-ebc6-8639-93170334005f	1792879200000	counting
e0783072-6dc0-0eff-3ddf-6a15b094341f	d7dcbffa-fdb8-ebc6-8639-93170334005f	1792879200000	counting
d51f4073-8429-e4fa-5116-3ec75330385c	4fb62348-858c-2f6f-bd6d-b27fa4c11edd	1792879200000	idle
7ad9fb8c-5498-beec-02a6-15b4d0382a0f	c3eefb58-d7c4-2440-a9d4-abec51d62954	1792879200000	closed
ff3ecdad-edb0-4258-cdcf-83c52ecc90d0	b24d6d33-736e-cd56-04a4-b17bc9c64810	1792879200000	ready
47069897-6ba7-18ee-66ce-0a7b06fa2f44	8560878b-8782-af43-a43a-bf7108cd07c0	1792879200000	listening
e9e0c9f4-2a2c-f222-8234-9b74f6e8d7e2	089001a3-5679-a33e-f3db-0ca350db9b9a	1792879260000	late
011dfa47-0aff-ee61-21e1-27ec1e8fba60	79891e98-0747-ffbd-21e6-90297394efe7	1792879320000	trial
8fda1e79-35be-9d28-e6c7-5b262f50464d	f655913a-97ba-34a5-d813-80d70eb744a2	1792879320000	evaluating
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	7c6e059c-91d8-6331-d068-79929b56905c	1792879320000	packing
06619512-fbc6-7ca6-3c1e-18fc2ab9d7c0	7c6e059c-91d8-6331-d068-79929b56905c	1792879320000	packing
1e831394-40b7-e356-48da-0554cdabe57f	d7dcbffa-fdb8-ebc6-8639-93170334005f	1792879320000	counting
752bc110-7b50-c644-b4b2-b7bc27e50bfc	c9bc072f-4fa8-1894-66c2-a8f2c36a56a4	1792900920000	busy
b4693b87-03fc-29d0-d47c-936458005791	878decf4-e545-b404-7653-5ea7f2e6264d	1792900920000	quoting
76435fba-0a6a-8570-3d5a-b540e7fae4e8	36b3161d-ab7f-0f1b-69ab-d5b4c4d46b2b	1792900920000	charging
3d41071e-9e2d-e1c3-351a-f022d289c888	f748f8d9-0516-c1ce-cee8-3006e3c9de6c	1792900920000	rendering
4ebef39e-c157-455c-293e-a646d151c1d7	b24d6d33-736e-cd56-04a4-b17bc9c64810	1792900920000	ready
ecc08d6e-e0d9-302e-43cd-1a84db311c27	b24d6d33-736e-cd56-04a4-b17bc9c64810	1792900920000	ready
\.


--
-- Data for Name: store; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.store (schema_version, id, shard_count, lease_revision) FROM stdin;
1	\N	\N	0
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.tasks (actor, task, sequence, due_at_ms, kind, address, id, body) FROM stdin;
f0453668-5d40-4ab2-e639-4c9370a66205	0c3c4cd6-b7ff-d58c-33d2-6be2e2569e6f	2	1793102400000	timer	https://example.org/charts/cron/one	2/timer/0	{"name":"tick"}
a826fa57-954b-8a06-6398-3eca5f9a6663	c00410e4-3d7e-d7cf-a9c4-82cfef947eee	3	1793052000000	timer	https://example.org/charts/clock/trial	1/timer/0	{"name":"end","sendId":"end"}
a826fa57-954b-8a06-6398-3eca5f9a6663	7ddb74a8-947d-a25f-17c9-3f8f5e0438a2	5	1792915200000	timer	https://example.org/charts/clock/trial	1/timer/3	{"name":"bill"}
011dfa47-0aff-ee61-21e1-27ec1e8fba60	8b9035bf-3180-f8b8-e233-02e901052631	13	1793052120000	timer	https://example.org/charts/plan/pinned	1/timer/1	{"name":"after.trial.2","sendId":"after.trial.2"}
8fda1e79-35be-9d28-e6c7-5b262f50464d	85dadb1c-5119-f373-f97e-ece98d3bfa65	17	1793052120000	timer	https://example.org/charts/plan/migrated	2/timer/1	{"name":"after.evaluating.2","sendId":"after.evaluating.2"}
23ea1f9c-78bc-9b8d-25db-b6a847a2949d	8cbab724-8da4-1476-7167-c140bcfc095b	18	1792965720000	timer	https://example.org/charts/caller/packing	1/timer/0	{"name":"picked"}
06619512-fbc6-7ca6-3c1e-18fc2ab9d7c0	e014d850-deac-0a9e-0138-28b3faa07b14	19	1792965720000	timer	https://example.org/charts/caller/fork	1/timer/0	{"name":"picked"}
a826fa57-954b-8a06-6398-3eca5f9a6663	6c2a7940-2101-95c9-282a-9933ad8507c8	24	1792908000000	timer	https://example.org/charts/clock/trial	2/timer/0	{"name":"poll"}
f0453668-5d40-4ab2-e639-4c9370a66205	847e8c7b-76ff-529e-30bd-bdec53e38877	28	1824422400000	timer	https://example.org/charts/cron/one	10/timer/0	{"name":"tick"}
752bc110-7b50-c644-b4b2-b7bc27e50bfc	3e0754f7-5ea4-f2b6-06fc-0a3596d632f3	29	\N	mail	https://example.org/charts/desk/deferring	m-1	{"message":{"messageId":"m-1","name":"file","payload":"\\"first\\""},"arrivedAtMs":1792900920000}
752bc110-7b50-c644-b4b2-b7bc27e50bfc	5e80aa1f-42a7-e808-241b-3228a0551317	30	\N	mail	https://example.org/charts/desk/deferring	m-2	{"message":{"messageId":"m-2","name":"file","payload":"\\"second\\""},"arrivedAtMs":1792900920000}
752bc110-7b50-c644-b4b2-b7bc27e50bfc	9aea7d0a-c57b-a40e-8046-4613f715e7ad	31	\N	work	https://example.org/charts/desk/deferring	parked/dkmnJBdiUj3.00000/0	{}
b4693b87-03fc-29d0-d47c-936458005791	86910540-4ac5-5cb1-51b4-7ce0af9871ff	32	1795492920000	timer	https://example.org/charts/caller/quoting	1/timer/0	{"name":"error.timeout"}
76435fba-0a6a-8570-3d5a-b540e7fae4e8	3696fd9d-d0e9-4ca5-b631-51879e5d8473	34	1792900920000	send	https://example.org/charts/caller/charging	1/send/0	{"to":"urn:example:payments","message":{"name":"charge","payload":"{\\"cents\\":1250}","correlationId":"https://example.org/charts/caller/charging/request/1.0"}}
3d41071e-9e2d-e1c3-351a-f022d289c888	7ead0165-df52-6257-9d82-f5717daf1e34	35	1792900920000	work	https://example.org/charts/caller/rendering	1/invoke/0	{}
4ebef39e-c157-455c-293e-a646d151c1d7	12f7fa21-819f-2e79-686f-1044247b78c7	36	1792900920000	send	https://example.org/charts/caller/notifying	1/send/0	{"to":"urn:example:payments","fromContent":true,"message":{"name":"notice","payload":"\\"first\\""}}
4ebef39e-c157-455c-293e-a646d151c1d7	8c19eb1f-66b6-cf7c-84cb-de4f6958e3e7	37	1792900920000	send	https://example.org/charts/caller/notifying	2/send/0	{"to":"urn:example:payments","fromContent":true,"message":{"name":"notice","payload":"\\"second\\""}}
ecc08d6e-e0d9-302e-43cd-1a84db311c27	eb896120-d93a-dd08-e533-e3eb310623a0	38	1792900920000	send	https://example.org/charts/caller/publishing	1/send/0	{"to":"queue:news","fromContent":true,"message":{"name":"news","payload":"\\"first\\""}}
ecc08d6e-e0d9-302e-43cd-1a84db311c27	0dd7002f-808b-4ae9-0569-8fa9bd38b33c	39	1792900920000	send	https://example.org/charts/caller/publishing	2/send/0	{"to":"queue:news","fromContent":true,"message":{"name":"news","payload":"\\"second\\""}}
ede12803-b94e-50be-afb5-bbef0f7bbc6b	f01ecc48-cfdd-dd84-9ed8-9ca220adb425	40	1792900921000	mail	https://example.org/charts/counter/long	stored	{"message":{"messageId":"stored","name":"add"},"arrivedAtMs":1792900921000}
ae6aee6f-5734-1ce6-4ba5-15a1ba107213	fb85e77c-3b58-8c94-936c-50b7bc6c683f	41	1792900921000	mail	https://example.org/charts/counter/unborn	stored	{"message":{"messageId":"stored","name":"add"},"arrivedAtMs":1792900921000}
\.


--
-- Data for Name: variables; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.variables (actor, variable, name, value) FROM stdin;
39def257-c969-9309-dff3-0b4292278c67	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
39def257-c969-9309-dff3-0b4292278c67	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	"no invocation `nobody` is running"
2b92fda4-6588-3876-ca92-0cbcdad0af39	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
2b92fda4-6588-3876-ca92-0cbcdad0af39	98c1eb4e-e934-7674-3763-878fcb96a25f	word	"text"
2b92fda4-6588-3876-ca92-0cbcdad0af39	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	"number 0 is not iterable (cannot read property Symbol(Symbol.iterator))"
9a2a4ece-5b82-d9d8-59b8-506aaf691817	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
9a2a4ece-5b82-d9d8-59b8-506aaf691817	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	-0.34999350217129294
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
49d3b0a6-4ed1-407a-3ad7-6bd74f0bd9bb	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	1772877600000
5a8b4cac-9722-c171-8a29-9d579f62d918	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
5a8b4cac-9722-c171-8a29-9d579f62d918	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	0.727762875291398
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	f46f5990-ebfa-dcab-1991-07258b9dadd8	calls	1
b7b3fc63-68b8-f3c6-329a-0d6a99ffe7b3	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	1
00ac729d-5be0-26ce-5206-504e350cf513	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
00ac729d-5be0-26ce-5206-504e350cf513	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	91
fab87e2d-56fe-4d66-8706-ba627df40ffa	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
fab87e2d-56fe-4d66-8706-ba627df40ffa	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	"the delay `'-5ms'` is not a duration; give milliseconds, or text such as 1.5s or 10min"
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	4885a173-83f9-49c7-b456-50abce647498	VAT	19
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
011dfa47-0aff-ee61-21e1-27ec1e8fba60	683b531f-41ec-88a2-f345-b727afe59757	price	20
3f4537c0-8c5f-d3dc-eeb5-497ff2388eb7	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	20
adecec17-1e7d-3756-d3f6-6cfee14299a1	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
adecec17-1e7d-3756-d3f6-6cfee14299a1	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	12
f6bb6820-12fb-f157-ab44-daa527cc7065	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
a826fa57-954b-8a06-6398-3eca5f9a6663	77f48a05-05bd-94e4-a9ec-44b4e1d1b1a3	polls	1
f6bb6820-12fb-f157-ab44-daa527cc7065	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	3
f16ff141-afb8-375b-3413-d8b749bd30e5	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	"approved"
f16ff141-afb8-375b-3413-d8b749bd30e5	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
51dc1512-fe2a-482a-1a5d-694cd399e3a9	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
ca6e3296-4acd-5295-167e-9dd9367e87a3	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
ca6e3296-4acd-5295-167e-9dd9367e87a3	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	"done.state.inner"
f0453668-5d40-4ab2-e639-4c9370a66205	3fcd9715-fed1-ecad-26dd-da2648eb6170	pings	0
a826fa57-954b-8a06-6398-3eca5f9a6663	a652518c-696b-409e-f981-0c3f35303dbc	bills	0
ede12803-b94e-50be-afb5-bbef0f7bbc6b	82a3537f-f0db-ce7e-ec35-d69edc3a189e	name	""
ede12803-b94e-50be-afb5-bbef0f7bbc6b	2348f998-7442-1257-5d85-959674f9607a	open	true
f0453668-5d40-4ab2-e639-4c9370a66205	3547cb11-2ac4-489a-f231-0c0626cdba6f	last	1792896300000
e0783072-6dc0-0eff-3ddf-6a15b094341f	82a3537f-f0db-ce7e-ec35-d69edc3a189e	name	"later"
ede12803-b94e-50be-afb5-bbef0f7bbc6b	6c35493a-2b93-7829-c981-5c39e23af964	count	270
e0783072-6dc0-0eff-3ddf-6a15b094341f	6c35493a-2b93-7829-c981-5c39e23af964	count	0
011dfa47-0aff-ee61-21e1-27ec1e8fba60	4885a173-83f9-49c7-b456-50abce647498	VAT	19
011dfa47-0aff-ee61-21e1-27ec1e8fba60	dd523503-463f-ecf3-4a95-c42a566eaadb	charged	0
8fda1e79-35be-9d28-e6c7-5b262f50464d	4885a173-83f9-49c7-b456-50abce647498	VAT	19
8fda1e79-35be-9d28-e6c7-5b262f50464d	dd523503-463f-ecf3-4a95-c42a566eaadb	charged	0
1e831394-40b7-e356-48da-0554cdabe57f	6c35493a-2b93-7829-c981-5c39e23af964	count	260
1e831394-40b7-e356-48da-0554cdabe57f	82a3537f-f0db-ce7e-ec35-d69edc3a189e	name	""
1e831394-40b7-e356-48da-0554cdabe57f	2348f998-7442-1257-5d85-959674f9607a	open	true
8fda1e79-35be-9d28-e6c7-5b262f50464d	683b531f-41ec-88a2-f345-b727afe59757	price	5000
e0783072-6dc0-0eff-3ddf-6a15b094341f	2348f998-7442-1257-5d85-959674f9607a	open	false
e0783072-6dc0-0eff-3ddf-6a15b094341f	6b5a3ded-016a-b782-6989-8c6e38d09f71	since	{"$":"date","v":1792900920000}
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.versions (key, sequence, retired, type, version, chart) FROM stdin;
f1a94f11-81b3-7a88-deec-5c104aea3721	1	f	https://example.org/charts/counter	urn:vertep:chart:sha256:dedd891e78b461bd529a08bf4fd25dad9ddc387df5c71c210b11880be3489182	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"count","expr":"0"},{"id":"name","expr":"''"},{"id":"open","expr":"true"},{"id":"since","expr":"null"},{"id":"nested","expr":"({ lines: [] })"}],"scripts":[],"states":[{"kind":"state","id":"counting","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["add"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"count","expr":"count + 1"}]},{"events":["note"],"targets":[],"type":"external","actions":[{"kind":"script","source":"name = _event.data.name; open = !open; since = new Date(); nested.lines.push(_event.data)"}]}],"invokes":[],"requests":[],"states":[]}]}
376a0aec-e1d2-1bf0-02c7-908f2e04e964	2	f	https://example.org/charts/desk	urn:vertep:chart:sha256:8132afea505c0a73f3a7a8345065934332c6081bf0d6ebf1951d1d7ac6f24278	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"taken","expr":"[]"}],"scripts":[],"states":[{"kind":"state","id":"busy","defer":["file"],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["free"],"targets":["idle"],"type":"external","actions":[]},{"events":["spin"],"targets":["spinning"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"idle","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["file"],"targets":[],"type":"external","actions":[{"kind":"script","source":"taken.push(_event.data)"}]},{"events":["stamp"],"targets":[],"type":"external","actions":[]},{"events":["close"],"targets":["closed"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"spinning","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":[],"targets":["spinning"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"closed","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
b526ae77-5299-0213-3398-9b1515902b04	3	f	https://example.org/charts/clock	urn:vertep:chart:sha256:6ff2e26d989e1056aa906b1af943d85306fd095530487f3d1764ed05d1c7a055	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"polls","expr":"0"},{"id":"bills","expr":"0"}],"scripts":[],"states":[{"kind":"state","id":"trial","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"end","namelist":[],"params":[],"id":"end","delay":"2d"},{"kind":"send","event":"nudge","namelist":[],"params":[],"id":"nudge","delay":"1d"},{"kind":"reminder","name":"poll","event":"poll","period":"4h","cancel":false},{"kind":"reminder","name":"bill","event":"bill","cron":"0 9 * * *","timezone":"Europe/Berlin","cancel":false}]],"onExit":[],"transitions":[{"events":["poll"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"polls","expr":"polls + 1"}]},{"events":["bill"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"bills","expr":"bills + 1"}]},{"events":["mute"],"targets":[],"type":"external","actions":[{"kind":"cancel","sendId":"nudge"}]},{"events":["end"],"targets":["ended"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"ended","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
de0ab7bd-584e-ca1f-df8c-24e661c1b07f	4	f	https://example.org/charts/pricer	urn:vertep:chart:sha256:d46783aebd04935b30f95cba933982964e77b264efa94f9d62fe078ce47861f6	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"waiting","expr":"[]"}],"scripts":[],"states":[{"kind":"state","id":"listening","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["price.get"],"targets":[],"type":"external","actions":[{"kind":"script","source":"waiting.push(_event.correlationid)"}]},{"events":["price.set"],"targets":[],"type":"external","actions":[{"kind":"send","event":"vt:reply","targetExpr":"waiting.shift()","namelist":[],"params":[],"content":{"expr":"_event.data"}}]}],"invokes":[],"requests":[],"states":[]}]}
3f618fa4-a7f2-225e-9f76-a0aad64df01b	5	f	https://example.org/charts/caller	urn:vertep:chart:sha256:e15aea9db8f23670a9abf3f9cffc54f43805d252c4f70357efda5b2f0122591d	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"result","expr":"null"}],"scripts":[],"states":[{"kind":"state","id":"ready","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["quote"],"targets":["quoting"],"type":"external","actions":[]},{"events":["hurry"],"targets":["hurrying"],"type":"external","actions":[]},{"events":["charge"],"targets":["charging"],"type":"external","actions":[]},{"events":["render"],"targets":["rendering"],"type":"external","actions":[]},{"events":["pack"],"targets":["packing"],"type":"external","actions":[]},{"events":["notify"],"targets":[],"type":"external","actions":[{"kind":"send","event":"notice","target":"urn:example:payments","namelist":[],"params":[],"content":{"expr":"_event.data"}}]},{"events":["publish"],"targets":[],"type":"external","actions":[{"kind":"send","event":"news","target":"queue:news","namelist":[],"params":[],"content":{"expr":"_event.data"}}]},{"events":["stray"],"targets":[],"type":"external","actions":[{"kind":"send","event":"lost","target":"urn:example:nobody","namelist":[],"params":[]}]},{"events":["vt:reply","error.communication"],"targets":[],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"quoting","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["vt:reply"],"targets":["served"],"type":"external","actions":[{"kind":"assign","location":"result","expr":"_event.data"}]}],"invokes":[],"requests":[{"event":"price.get","target":"https://example.org/charts/pricer/p","namelist":[],"params":[],"timeout":"30d","onTimeout":"late"}],"states":[]},{"kind":"state","id":"hurrying","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[{"event":"price.get","target":"https://example.org/charts/pricer/p","namelist":[],"params":[],"timeout":"1min","onTimeout":"late"}],"states":[]},{"kind":"state","id":"charging","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["vt:reply"],"targets":["served"],"type":"external","actions":[{"kind":"assign","location":"result","expr":"_event.data"}]}],"invokes":[],"requests":[{"event":"charge","target":"urn:example:payments","namelist":[],"params":[{"name":"cents","expr":"1250"}]}],"states":[]},{"kind":"state","id":"rendering","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["done.invoke.page"],"targets":["served"],"type":"external","actions":[{"kind":"assign","location":"result","expr":"_event.data"}]}],"invokes":[{"type":"render","id":"page","namelist":[],"autoforward":false,"params":[{"name":"title","expr":"'Invoice'"}]}],"requests":[],"states":[]},{"kind":"state","id":"packing","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["step"],"targets":[],"type":"external","actions":[{"kind":"send","event":"step","target":"#_warehouse","namelist":[],"params":[]}]},{"events":["done.invoke.warehouse"],"targets":["served"],"type":"external","actions":[{"kind":"assign","location":"result","expr":"_event.data"}]}],"invokes":[{"id":"warehouse","namelist":[],"autoforward":false,"params":[],"chart":{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"steps","expr":"0"}],"scripts":[],"states":[{"kind":"state","id":"picking","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"picked","namelist":[],"params":[],"delay":"1d"}]],"onExit":[],"transitions":[{"events":["step"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"steps","expr":"steps + 1"}]},{"events":["picked"],"targets":["packed"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"packed","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"doneData":{"params":[{"name":"steps","expr":"steps"}]},"states":[]}]}}],"requests":[],"states":[]},{"kind":"state","id":"late","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"served","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
aa75f744-f40c-9981-31ed-8492ef870d97	6	f	https://example.org/charts/our-errors	urn:vertep:chart:sha256:c010a85f16fbdf0f9f1dfcbede2a4eda0fd17a3d8ad1da851e41a04718e04155	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"undeclared + 1"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { undeclared + 1 } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"_event.name = 1"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { _event.name = 1 } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e4"],"targets":[],"type":"external","actions":[{"kind":"script","source":"Array.prototype.last = 1"}]},{"events":["e5"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { Array.prototype.last = 1 } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e6"],"targets":[],"type":"external","actions":[{"kind":"script","source":"(1).toLocaleString()"}]},{"events":["e7"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { (1).toLocaleString() } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e8"],"targets":[],"type":"external","actions":[{"kind":"script","source":"'a'.localeCompare('b', 'sv')"}]},{"events":["e9"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { 'a'.localeCompare('b', 'sv') } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e10"],"targets":[],"type":"external","actions":[{"kind":"script","source":"new Intl.NumberFormat()"}]},{"events":["e11"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { new Intl.NumberFormat() } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e12"],"targets":[],"type":"external","actions":[{"kind":"script","source":"throw new RangeError('Too much.')"}]},{"events":["e13"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"nowhere","expr":"1"}]},{"events":["e14"],"targets":[],"type":"external","actions":[{"kind":"foreach","array":"pings","item":"item","actions":[]}]},{"events":["e15"],"targets":[],"type":"external","actions":[{"kind":"send","event":"x","target":"urn:example:a","type":"urn:example:no-such-type","namelist":[],"params":[]}]},{"events":["e16"],"targets":[],"type":"external","actions":[{"kind":"send","event":"x","delayExpr":"'soon'","namelist":[],"params":[]}]},{"events":["e17"],"targets":[],"type":"external","actions":[{"kind":"send","event":"x","target":"#_nobody","namelist":[],"params":[]}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
06b8405c-fd5f-6fee-1f44-0547fa32d253	7	f	https://example.org/charts/engine-errors	urn:vertep:chart:sha256:844cc11bd0deb402646b6947673ed4b9d89c7d7325b3417dcd4f4c138785a577	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"JSON.parse('{oops')"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { JSON.parse('{oops') } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"_event.data.missing.deeper"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { _event.data.missing.deeper } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e4"],"targets":[],"type":"external","actions":[{"kind":"script","source":"new Array(-1)"}]},{"events":["e5"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { new Array(-1) } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e6"],"targets":[],"type":"external","actions":[{"kind":"script","source":"1n + 1"}]},{"events":["e7"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { 1n + 1 } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e8"],"targets":[],"type":"external","actions":[{"kind":"script","source":"var word = 'text'; word()"}]},{"events":["e9"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { var word = 'text'; word() } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e10"],"targets":[],"type":"external","actions":[{"kind":"script","source":"out.nothing(1)"}]},{"events":["e11"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { out.nothing(1) } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["e12"],"targets":[],"type":"external","actions":[{"kind":"script","source":"const [first] = pings"}]},{"events":["e13"],"targets":[],"type":"external","actions":[{"kind":"script","source":"try { const [first] = pings } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
50be7861-3150-ad98-1016-bd69a3e30828	8	f	https://example.org/charts/engine-numbers	urn:vertep:chart:sha256:afe7c33569d74a6d32f99722ed987cca50c9a9c9559e0bb63ef21714f21ed7eb	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = 1000 * 1.06 ** 3; out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = ({ owed: 1000 * 1.06 ** 3 }); out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Math.pow(1.1, 7); out.push(last)"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Math.sin(1e6); out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
e616e74d-abbf-f1c5-b26d-210bff2323af	9	f	https://example.org/charts/host-dates	urn:vertep:chart:sha256:74174c1a7e731fa1039406cff843b871e4ad73282347810f08ef6e01be26d629	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = 'Due {d}'.replace('{d}', new Date()); out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Object.keys({ [new Date(0)]: 1 })[0]; out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Date.parse('March 7, 2026 10:00'); out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
8f6414f2-93d2-28ca-85f8-ec3af4c1c03e	10	f	https://example.org/charts/dates	urn:vertep:chart:sha256:e17d61ea01f04e7f746f2451c3a5786d20173f4378a7f12d17a30c424c771f36	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = 'On ' + new Date(); out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = `${new Date(0)}`; out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = [new Date(0)].join(); out.push(last)"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = new Date().toISOString(); out.push(last)"}]},{"events":["e4"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Math.random(); out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
4191ad5d-4940-832f-8408-e49f30b15db0	11	f	https://example.org/charts/optional-chains	urn:vertep:chart:sha256:7effde5cd5cb9cca98afaa0b18258dbf421a0c0a60d7d822769da98d2d6fca9e	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = ({})?.items.join(','); out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data?.items.join(); out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"var o = null; var calls = 0; o?.[(calls += 1)](); last = calls"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
6a9abaec-30a9-21f1-3990-b392548475f0	12	f	https://example.org/charts/half-way	urn:vertep:chart:sha256:624c375914bdc73697f0e82ee044d44feac1c0f5fe785bfec3e83b17a2972902	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"last","expr":"90"},{"kind":"assign","location":"out","expr":"[_event.data.n]"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = last + 1; out.push(last)"}]}],"invokes":[],"requests":[],"states":[]}]}
8780693c-c282-95e8-7907-023d0ab5f4f5	13	f	https://example.org/charts/negative-delay	urn:vertep:chart:sha256:d3112d672144aafc888aca9eee0ae696a06c8745248f6d08c2890949e31cd0f4	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"send","event":"due","delayExpr":"-5","namelist":[],"params":[]}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"send","event":"due","delayExpr":"'-5ms'","namelist":[],"params":[]}]},{"events":["due"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = 'due'; out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
1d9da0cc-f2dc-a494-d190-fb82bb96b14b	14	f	https://example.org/charts/constants	urn:vertep:chart:sha256:9c836a815b964a1dde3357f92d4800b7899b22126645859d1cc838097e4f14ce	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[{"kind":"script","source":"const VAT = 19; const RATES = { low: 7 }; function net(gross) { return (gross * 100) / (100 + VAT); }"}],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = VAT; out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = net(119); out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"VAT = 21"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = RATES.low; out.push(last)"}]},{"events":["e4"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = VAT + 1; out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
53091d10-55fd-707b-d0d4-58378ce2e42a	15	f	https://example.org/charts/helpers	urn:vertep:chart:sha256:04df014f3e65444c3acc0e81864deb76ccc81d71d28bb4b90024ff7cd0a5c0ae	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[{"kind":"script","source":"const money = { add: (a, b) => a + b };"}],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = money.add(1, 2); out.push(last)"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = money.add(last, 2); out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = money.add(last, 3); out.push(last)"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = money.add(last, 4); out.push(last)"}]}],"invokes":[],"requests":[],"states":[]}]}
9b5e0793-ddee-2e8f-f769-84639251b1e0	16	f	https://example.org/charts/lossy-values	urn:vertep:chart:sha256:49ce86e26467a9b7c96040d1912190970671e6475d7a6efc7638ca0758310d37	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"script","source":"var m = new Map(); m['a'] = 3; var frozen = Object.freeze({ n: 1 })"}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = m['a']; out.push(last)"}]},{"events":["e2"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Object.isFrozen(frozen); out.push(last)"}]},{"events":["e3"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = m['a']; out.push(last)"}]},{"events":["error"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])"}]}],"invokes":[],"requests":[],"states":[]}]}
13bc8518-7b73-9b41-319a-c389e6f1d299	17	f	https://example.org/charts/unparsed	urn:vertep:chart:sha256:243523b6bd4ea01af4171c5a98ad7561ef0152c2eb15658e4f8b29488112da21	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["pay"],"cond":"(pings as number) > 100","targets":[],"type":"external","actions":[{"kind":"script","source":"last = 'review'; out.push(last)"}]},{"events":["pay"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = 'approved'; out.push(last)"}]},{"events":["run"],"targets":[],"type":"external","actions":[{"kind":"script","source":"let let = ;"}]}],"invokes":[],"requests":[],"states":[]}]}
f56bc196-cbb0-6c7a-e9f2-4ccafec47e6f	18	f	https://example.org/charts/empty-guard	urn:vertep:chart:sha256:01ad6d84505fb7c873ae91ab4abd45841386b6acc339bd152404a00783a22d3d	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]}],"invokes":[],"requests":[],"states":[{"kind":"state","id":"first","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["go"],"cond":"","targets":["taken"],"type":"external","actions":[]},{"events":["go"],"targets":["passed"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"taken","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"passed","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["back"],"targets":["first"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]}]}]}
ae124de4-a948-da29-5a67-e62044db207c	19	f	https://example.org/charts/nested-parallels	urn:vertep:chart:sha256:ebdec5268fcb834f4335b0f1a7316e811b1df1e977043a467e9572c2a6ee8f0d	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]}],"invokes":[],"requests":[],"states":[{"kind":"parallel","id":"outer","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["done.state"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = _event.name; out.push(last)"}]}],"invokes":[],"requests":[],"states":[{"kind":"state","id":"a","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[{"kind":"state","id":"a1","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["a"],"targets":["a2"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"a2","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]},{"kind":"parallel","id":"inner","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[{"kind":"state","id":"b","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[{"kind":"state","id":"b1","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["b"],"targets":["b2"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"b2","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]},{"kind":"state","id":"c","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[{"kind":"state","id":"c1","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["c"],"targets":["c2"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"c2","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}]}]}]}]}
2cfcb91e-e49f-9cd7-7352-bd5117e482b0	20	f	https://example.org/charts/cron	urn:vertep:chart:sha256:f83de5e040a9c22ca4e7534ab8512bad474aae70d60d963f077bc02a022bc0b1	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"pings","expr":"0"},{"id":"out","expr":"[]"},{"id":"last"}],"scripts":[],"states":[{"kind":"state","id":"top","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["ping"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"pings","expr":"pings + 1"}]},{"events":["e0"],"targets":[],"type":"external","actions":[{"kind":"reminder","name":"quarter","event":"tick","cron":"*/15 2-3 25 10 *","timezone":"Europe/Berlin","cancel":false}]},{"events":["e1"],"targets":[],"type":"external","actions":[{"kind":"reminder","name":"noon","event":"tick","cron":"0 0 12 * * ?","cancel":false}]},{"events":["tick"],"targets":[],"type":"external","actions":[{"kind":"script","source":"last = Date.now(); out.push(last)"}]}],"invokes":[],"requests":[],"states":[]}]}
0b72adbb-994a-3193-0907-d8fb47e31c07	21	f	https://example.org/charts/plan	urn:vertep:chart:sha256:65cf9984e54be36332fcf933e81797fce3d72e23831ba4149fc9220b5b251251	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"price","expr":"10"},{"id":"charged","expr":"0"}],"scripts":[{"kind":"script","source":"const VAT = 19; const gross = (net) => net + (net * VAT) / 100;"}],"states":[{"kind":"state","id":"trial","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"after.trial.1","id":"after.trial.1","delay":"1h","namelist":[],"params":[]},{"kind":"send","event":"after.trial.2","id":"after.trial.2","delay":"2d","namelist":[],"params":[]}]],"onExit":[[{"kind":"cancel","sendId":"after.trial.1"},{"kind":"cancel","sendId":"after.trial.2"}]],"transitions":[{"events":["after.trial.1"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"price","expr":"price * 2"}]},{"events":["after.trial.2"],"targets":["paying"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"paying","defer":[],"data":[],"onEntry":[[{"kind":"assign","location":"charged","expr":"gross(price)"}]],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
3f44710a-d083-f975-b293-b39e941c9da8	22	f	https://example.org/charts/plan	urn:vertep:chart:sha256:d0495f3b4e15524033f78d181cc405165aaa404f993828c9c041b2c15eb4d955	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"price","expr":"1000"},{"id":"charged","expr":"0"}],"scripts":[{"kind":"script","source":"const VAT = 19; const gross = (net) => net + (net * VAT) / 100;"}],"states":[{"kind":"state","id":"evaluating","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"after.evaluating.1","id":"after.evaluating.1","delay":"1h","namelist":[],"params":[]},{"kind":"send","event":"after.evaluating.2","id":"after.evaluating.2","delay":"2d","namelist":[],"params":[]}]],"onExit":[[{"kind":"cancel","sendId":"after.evaluating.1"},{"kind":"cancel","sendId":"after.evaluating.2"}]],"transitions":[{"events":["after.evaluating.1"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"price","expr":"price * 2"}]},{"events":["after.evaluating.2"],"targets":["paying"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"paying","defer":[],"data":[],"onEntry":[[{"kind":"assign","location":"charged","expr":"gross(price)"}]],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
\.


--
-- Name: dead_letters_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.dead_letters_sequence_seq', 6, true);


--
-- Name: tasks_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.tasks_sequence_seq', 41, true);


--
-- Name: version_order; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.version_order', 22, true);


--
-- Name: actors actors_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.actors
    ADD CONSTRAINT actors_pkey PRIMARY KEY (actor);


--
-- Name: dead_letters dead_letters_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (actor, message);


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (actor, "position");


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (key);


--
-- Name: members members_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (actor, "position");


--
-- Name: states states_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.states
    ADD CONSTRAINT states_pkey PRIMARY KEY (actor, state);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (actor, kind, task);


--
-- Name: variables variables_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.variables
    ADD CONSTRAINT variables_pkey PRIMARY KEY (actor, variable);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: vertep; Owner: -
--

ALTER TABLE ONLY vertep.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (key);


--
-- Name: actors_by_type; Type: INDEX; Schema: vertep; Owner: -
--

CREATE INDEX actors_by_type ON vertep.actors USING btree (hashtextextended(type, (0)::bigint), actor);


--
-- Name: entries_by_message; Type: INDEX; Schema: vertep; Owner: -
--

CREATE INDEX entries_by_message ON vertep.entries USING btree (message) WHERE (message IS NOT NULL);


--
-- Name: leases_by_revision; Type: INDEX; Schema: vertep; Owner: -
--

CREATE INDEX leases_by_revision ON vertep.leases USING btree (revision);


--
-- Name: states_by_state; Type: INDEX; Schema: vertep; Owner: -
--

CREATE INDEX states_by_state ON vertep.states USING btree (state, actor);


--
-- Name: tasks_by_due_time; Type: INDEX; Schema: vertep; Owner: -
--

CREATE INDEX tasks_by_due_time ON vertep.tasks USING btree (due_at_ms, actor, kind, task) WHERE (due_at_ms IS NOT NULL);


--
-- PostgreSQL database dump complete
--


