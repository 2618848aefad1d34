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
f1933e59-9ae4-2728-7219-88febfa01fbc	urn:example:value/a	1	urn:example:value	a	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	running
4a069a9e-4082-7af7-d151-99080d4b3b68	urn:example:value/b	1	urn:example:value	b	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	running
3dab246f-cb50-3384-410f-8029fbe7e52d	urn:example:value/c	1	urn:example:value	c	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	running
9674a650-d1ec-1a68-38bd-ed3dbeb4b5c5	urn:example:value/d	1	urn:example:value	d	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	running
0b500e77-93dc-7590-baaa-982daa7a1b98	urn:example:value/e	1	urn:example:value	e	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	running
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.dead_letters (actor, message, sequence, retired, body) FROM stdin;
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.entries (actor, "position", "time", message, version, body) FROM stdin;
f1933e59-9ae4-2728-7219-88febfa01fbc	1	1798570582889	b4b224cc-ef3c-d5cd-a0ff-dc897c960acd	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	109862zs["AAAAAipWVaM","DlhMWso3tyS.00000","set","{\\"$\\":\\"bigint\\",\\"v\\":\\"5\\"}"]
4a069a9e-4082-7af7-d151-99080d4b3b68	1	1798570582902	3cd78644-2662-3490-3d9e-32abb7174182	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	10vif64f["AAAAAbD8TzI","DlhMWso3tyS.00001","set","7"]
3dab246f-cb50-3384-410f-8029fbe7e52d	1	1798570582905	8830d73f-99ab-46df-94bf-a91420c74a9a	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	10g05xsc["AAAAAipWVaM","DlhMWso3tyS.00002","set","\\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\\""]
9674a650-d1ec-1a68-38bd-ed3dbeb4b5c5	1	1798570582907	8a784e25-df36-f890-8451-e0e0fb42392a	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	105emqor["AAAAAipWVaM","DlhMWso3tyS.00003","set","{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"}"]
0b500e77-93dc-7590-baaa-982daa7a1b98	1	1798570582909	e669a2a5-c27b-039b-cf6b-2c06f4ecdef4	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	11dc5pk5["AAAAAipWVaM","DlhMWso3tyS.00004","set","null"]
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
\.


--
-- Data for Name: states; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.states (actor, state, entered_at_ms, id) FROM stdin;
f1933e59-9ae4-2728-7219-88febfa01fbc	043a7187-74c5-72bd-8a25-adbeb1bfcd5c	1798570582889	s
4a069a9e-4082-7af7-d151-99080d4b3b68	043a7187-74c5-72bd-8a25-adbeb1bfcd5c	1798570582902	s
3dab246f-cb50-3384-410f-8029fbe7e52d	043a7187-74c5-72bd-8a25-adbeb1bfcd5c	1798570582905	s
9674a650-d1ec-1a68-38bd-ed3dbeb4b5c5	043a7187-74c5-72bd-8a25-adbeb1bfcd5c	1798570582907	s
0b500e77-93dc-7590-baaa-982daa7a1b98	043a7187-74c5-72bd-8a25-adbeb1bfcd5c	1798570582909	s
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
\.


--
-- Data for Name: variables; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.variables (actor, variable, name, value) FROM stdin;
4a069a9e-4082-7af7-d151-99080d4b3b68	4c94485e-0c21-ae6c-41ce-1dfe7b6bface	v	7
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.versions (key, sequence, retired, type, version, chart) FROM stdin;
d854f33f-e0d6-ee08-aa51-52ca26fac29b	1	f	urn:example:value	urn:vertep:chart:sha256:e9814d7f7faa223b61f0cefeb325071351432fae6967dd3d4bd50a3c948631d7	{"datamodel":"ecmascript","binding":"early","initial":[],"data":[{"id":"v","expr":"null"}],"scripts":[],"states":[{"kind":"state","id":"s","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["set"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"v","expr":"_event.data"}]}],"invokes":[],"requests":[],"states":[]}]}
\.


--
-- Name: dead_letters_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.dead_letters_sequence_seq', 1, false);


--
-- Name: tasks_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.tasks_sequence_seq', 1, false);


--
-- Name: version_order; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.version_order', 1, true);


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


