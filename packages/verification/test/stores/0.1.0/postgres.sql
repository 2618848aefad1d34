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
d6f66c48-70c1-8a45-2665-12bf7896d5fa	https://example.org/charts/order/timer	6	https://example.org/charts/order	timer	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	running
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	https://example.org/charts/order/done	9	https://example.org/charts/order	done	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	done
79dac552-fb4c-a88d-1e11-9423ec93b118	https://example.org/charts/order/child	7	https://example.org/charts/order	child	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	running
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	https://example.org/charts/order/fork	1	https://example.org/charts/order	fork	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	running
9996213d-e659-1a64-6e00-f1a31e51a2c8	https://example.org/charts/order/migrated	7	https://example.org/charts/order	migrated	urn:vertep:chart:sha256:9bcbf2fabc051bffe3bb5ad8125bc092edebe65eddd1e831ee95ab517d8c3ae4	running
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.dead_letters (actor, message, sequence, retired, body) FROM stdin;
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	670bc509-0bd5-95f9-1ba1-d13b724b49ad	1	f	{"message":{"messageId":"2DIiCMKnmlP.00005","name":"refund"},"reason":"terminated","time":1767236400000}
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.entries (actor, "position", "time", message, version, body) FROM stdin;
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	1	1767225600000	b152fb04-9fc1-8b14-9639-c9ee43bde49c	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	112uuj54["AAAAAUN2IeM","2DIiCMKnmlP.00000","add","{\\"amount\\":1}"]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	2	1767225600000	97a74c49-34c9-8e96-f342-58e1f567719a	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10yimh2n["AAAAAHHbtAA","2DIiCMKnmlP.00001","add","{\\"amount\\":2}"]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	3	1767225600000	27e83000-4e59-1d48-a6ad-1766cf44f791	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11sj4ez0["AAAAAVt62dI","2DIiCMKnmlP.00002","add","{\\"amount\\":3}"]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	4	1767225600000	76f62d19-a6c4-7d47-33ee-5bc926af9236	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10meumkb["AAAAAuZKVXM","2DIiCMKnmlP.00003","add","{\\"amount\\":4}"]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	5	1767225600000	5a5abcae-0d5f-18a2-f424-20c463595cbc	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10ffrpg1["AAAAAUCWRSM","2DIiCMKnmlP.00004","add","{\\"amount\\":5}"]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	6	1767225600000	6ce9c87b-1e48-e7a9-92d1-1ad417d85e57	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	118pfgof["AAAAAHJNI0I","pay-done","pay","{\\"at\\":{\\"$\\":\\"date\\",\\"v\\":1767225600000},\\"cents\\":{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"},\\"lines\\":{\\"$\\":\\"map\\",\\"v\\":[\\"tea\\",{\\"$\\":\\"set\\",\\"v\\":[1,2]}]},\\"token\\":{\\"$\\":\\"bytes\\",\\"v\\":\\"AP8=\\"}}",0,{"t":[["6/timer/0","pack",1767229200000]]}]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	7	1767229200000	30096cba-9974-39bb-740a-c465c1bda4ea	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10e6sajz["AAAAA-OvlwA","https://example.org/charts/order/done/entry/6/timer/0","pack",0,37,{"t":[["7/timer/0","picked",1767236400000]]}]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	8	1767236400000	c3faf33c-e9c0-8c64-f7bb-70db6a75820d	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	1170phuh["AAAAAUnawaA","https://example.org/charts/order/done/entry/7/timer/0","picked",0,"https://example.org/charts/order/done/invoke/warehouse",{"m":{"child":"invoke/warehouse"},"s":[["https://example.org/charts/order/done","done.invoke.warehouse","{\\"parcel\\":\\"P-1\\"}",0]]}]
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	9	1767236400000	20003f12-cbd3-af1f-2fa0-7506452853d5	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11pnehx8["AAAAAXTcLyE","https://example.org/charts/order/done/entry/8/send/0","done.invoke.warehouse","{\\"parcel\\":\\"P-1\\"}",0,{"m":{"invokeId":"warehouse","platform":true}}]
79dac552-fb4c-a88d-1e11-9423ec93b118	1	1767236400000	b5f6e463-29ea-98ba-4db5-05d74aace71d	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10t0sdp6["AAAAAUN2IeM","2DIiCMKnmlP.00006","add","{\\"amount\\":1}"]
79dac552-fb4c-a88d-1e11-9423ec93b118	2	1767236400000	609e68ca-23bd-a49b-054b-f1f5bb333cbc	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	117hwme8["AAAAAHHbtAA","2DIiCMKnmlP.00007","add","{\\"amount\\":2}"]
79dac552-fb4c-a88d-1e11-9423ec93b118	3	1767236400000	669f3aa8-239c-2fdd-60f4-8a694e6b1452	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11ab13ef["AAAAAVt62dI","2DIiCMKnmlP.00008","add","{\\"amount\\":3}"]
79dac552-fb4c-a88d-1e11-9423ec93b118	4	1767236400000	781f1225-8156-05ac-fa12-a27cd2edf823	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10xxlmz8["AAAAAuZKVXM","2DIiCMKnmlP.00009","add","{\\"amount\\":4}"]
79dac552-fb4c-a88d-1e11-9423ec93b118	5	1767236400000	3d42a59f-e41e-7198-0d93-654246dbb4fb	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10dal16h["AAAAAUCWRSM","2DIiCMKnmlP.0000a","add","{\\"amount\\":5}"]
79dac552-fb4c-a88d-1e11-9423ec93b118	6	1767236400000	9d3623f1-dbe4-8236-ea64-2fb5c47f4189	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10r7b16k["AAAAAg8Mx2M","pay-child","pay","{\\"at\\":{\\"$\\":\\"date\\",\\"v\\":1767225600000},\\"cents\\":{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"},\\"lines\\":{\\"$\\":\\"map\\",\\"v\\":[\\"tea\\",{\\"$\\":\\"set\\",\\"v\\":[1,2]}]},\\"token\\":{\\"$\\":\\"bytes\\",\\"v\\":\\"AP8=\\"}}",0,{"t":[["6/timer/0","pack",1767240000000]]}]
79dac552-fb4c-a88d-1e11-9423ec93b118	7	1767240000000	868247c5-c84d-49ad-2189-ca5606301e5f	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11tj0fes["AAAAA4mdCFE","https://example.org/charts/order/child/entry/6/timer/0","pack",0,38,{"t":[["7/timer/0","picked",1767247200000]]}]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	1	1767240000000	be178370-a080-febb-8be8-b58293b048b8	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11apc7lh["AAAAAUN2IeM","2DIiCMKnmlP.0000b","add","{\\"amount\\":1}"]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	2	1767240000000	3e970212-966b-c7ee-8b5c-1edd76384f07	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10o0da5f["AAAAAHHbtAA","2DIiCMKnmlP.0000c","add","{\\"amount\\":2}"]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	3	1767240000000	f255cee0-68bc-664b-c383-ce5900828919	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11qh6b4f["AAAAAVt62dI","2DIiCMKnmlP.0000d","add","{\\"amount\\":3}"]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	4	1767240000000	a31d4a49-c437-8cf9-5214-5a3cf82d4cfd	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11ve83zh["AAAAAuZKVXM","2DIiCMKnmlP.0000e","add","{\\"amount\\":4}"]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	5	1767240000000	2a205547-896b-8093-3b75-33b14a0f4c62	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11m8f2bx["AAAAAUCWRSM","2DIiCMKnmlP.0000f","add","{\\"amount\\":5}"]
d6f66c48-70c1-8a45-2665-12bf7896d5fa	6	1767240000000	918da45d-abef-1c5c-5be8-ffa54826e2da	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	11a9sl80["AAAAAx5TNGE","pay-timer","pay","{\\"at\\":{\\"$\\":\\"date\\",\\"v\\":1767225600000},\\"cents\\":{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"},\\"lines\\":{\\"$\\":\\"map\\",\\"v\\":[\\"tea\\",{\\"$\\":\\"set\\",\\"v\\":[1,2]}]},\\"token\\":{\\"$\\":\\"bytes\\",\\"v\\":\\"AP8=\\"}}",0,{"t":[["6/timer/0","pack",1767243600000]]}]
9996213d-e659-1a64-6e00-f1a31e51a2c8	1	1767240000000	406382e5-ef69-165c-29a5-7873ea4128a1	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10b7jlnp["AAAAAUN2IeM","2DIiCMKnmlP.0000g","add","{\\"amount\\":1}"]
9996213d-e659-1a64-6e00-f1a31e51a2c8	2	1767240000000	93aec932-f2cd-705d-0bf8-97f910ea4a42	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	100f4tu8["AAAAAHHbtAA","2DIiCMKnmlP.0000h","add","{\\"amount\\":2}"]
9996213d-e659-1a64-6e00-f1a31e51a2c8	3	1767240000000	dd675855-38df-bfdc-6e42-d5aff809cc8c	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10ry57hz["AAAAAVt62dI","2DIiCMKnmlP.0000i","add","{\\"amount\\":3}"]
9996213d-e659-1a64-6e00-f1a31e51a2c8	4	1767240000000	5fbb7825-dca3-4fe8-4a6c-057172148888	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10dfpqqv["AAAAAuZKVXM","2DIiCMKnmlP.0000j","add","{\\"amount\\":4}"]
9996213d-e659-1a64-6e00-f1a31e51a2c8	5	1767240000000	db73296f-6674-32d9-582c-76c7fac5ae2c	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10ftvr8o["AAAAAUCWRSM","2DIiCMKnmlP.0000k","add","{\\"amount\\":5}"]
9996213d-e659-1a64-6e00-f1a31e51a2c8	6	1767240000000	63cecf19-40c6-0d3a-4d18-f123b765ee65	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10pak1un["AAAAA4rV0fI","pay-migrated","pay","{\\"at\\":{\\"$\\":\\"date\\",\\"v\\":1767225600000},\\"cents\\":{\\"$\\":\\"bigint\\",\\"v\\":\\"1180591620717411303424\\"},\\"lines\\":{\\"$\\":\\"map\\",\\"v\\":[\\"tea\\",{\\"$\\":\\"set\\",\\"v\\":[1,2]}]},\\"token\\":{\\"$\\":\\"bytes\\",\\"v\\":\\"AP8=\\"}}",0,{"t":[["6/timer/0","pack",1767243600000]]}]
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	1	1767240000000	\N	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	10hplair["AAAAAF9qMsI",0,0,0,0,{"k":"fork","t":[["1/timer/0","pack",1767243600000]],"d":"{\\"source\\":{\\"actor\\":\\"https://example.org/charts/order/timer\\",\\"position\\":6},\\"after\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db\\\\\\",\\\\\\"time\\\\\\":1767240000000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/order/timer\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"paid\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"total\\\\\\":15,\\\\\\"payment\\\\\\":{\\\\\\"at\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"date\\\\\\",\\\\\\"v\\\\\\":1767225600000},\\\\\\"cents\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bigint\\\\\\",\\\\\\"v\\\\\\":\\\\\\"1180591620717411303424\\\\\\"},\\\\\\"lines\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"map\\\\\\",\\\\\\"v\\\\\\":[\\\\\\"tea\\\\\\",{\\\\\\"$\\\\\\":\\\\\\"set\\\\\\",\\\\\\"v\\\\\\":[1,2]}]},\\\\\\"token\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bytes\\\\\\",\\\\\\"v\\\\\\":\\\\\\"AP8=\\\\\\"}},\\\\\\"luck\\\\\\":0.79822580307766,\\\\\\"parcel\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"6/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1767243600000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"pack\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}}],\\\\\\"surroundings\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}\\"}"}]
9996213d-e659-1a64-6e00-f1a31e51a2c8	7	1767240000000	\N	urn:vertep:chart:sha256:9bcbf2fabc051bffe3bb5ad8125bc092edebe65eddd1e831ee95ab517d8c3ae4	104b6t7v["AAAAALcSfmI",0,0,0,0,{"k":"migration","d":"{\\"migration\\":\\"urn:example:settle\\",\\"before\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db\\\\\\",\\\\\\"time\\\\\\":1767240000000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/order/migrated\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"paid\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"total\\\\\\":15,\\\\\\"payment\\\\\\":{\\\\\\"at\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"date\\\\\\",\\\\\\"v\\\\\\":1767225600000},\\\\\\"cents\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bigint\\\\\\",\\\\\\"v\\\\\\":\\\\\\"1180591620717411303424\\\\\\"},\\\\\\"lines\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"map\\\\\\",\\\\\\"v\\\\\\":[\\\\\\"tea\\\\\\",{\\\\\\"$\\\\\\":\\\\\\"set\\\\\\",\\\\\\"v\\\\\\":[1,2]}]},\\\\\\"token\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bytes\\\\\\",\\\\\\"v\\\\\\":\\\\\\"AP8=\\\\\\"}},\\\\\\"luck\\\\\\":0.12239496148069895,\\\\\\"parcel\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"6/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1767243600000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"pack\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}}],\\\\\\"surroundings\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}\\",\\"after\\":\\"{\\\\\\"version\\\\\\":\\\\\\"urn:vertep:chart:sha256:9bcbf2fabc051bffe3bb5ad8125bc092edebe65eddd1e831ee95ab517d8c3ae4\\\\\\",\\\\\\"time\\\\\\":1767240000000,\\\\\\"session\\\\\\":{\\\\\\"sessionId\\\\\\":\\\\\\"https://example.org/charts/order/migrated\\\\\\",\\\\\\"status\\\\\\":\\\\\\"running\\\\\\",\\\\\\"invoked\\\\\\":false,\\\\\\"states\\\\\\":[\\\\\\"settled\\\\\\"],\\\\\\"history\\\\\\":[],\\\\\\"data\\\\\\":{\\\\\\"total\\\\\\":15,\\\\\\"payment\\\\\\":{\\\\\\"at\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"date\\\\\\",\\\\\\"v\\\\\\":1767225600000},\\\\\\"cents\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bigint\\\\\\",\\\\\\"v\\\\\\":\\\\\\"1180591620717411303424\\\\\\"},\\\\\\"lines\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"map\\\\\\",\\\\\\"v\\\\\\":[\\\\\\"tea\\\\\\",{\\\\\\"$\\\\\\":\\\\\\"set\\\\\\",\\\\\\"v\\\\\\":[1,2]}]},\\\\\\"token\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"bytes\\\\\\",\\\\\\"v\\\\\\":\\\\\\"AP8=\\\\\\"}},\\\\\\"luck\\\\\\":0.12239496148069895,\\\\\\"parcel\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}},\\\\\\"bound\\\\\\":[],\\\\\\"invocations\\\\\\":[],\\\\\\"requests\\\\\\":[],\\\\\\"invokeCount\\\\\\":0},\\\\\\"children\\\\\\":[],\\\\\\"agenda\\\\\\":[{\\\\\\"id\\\\\\":\\\\\\"6/timer/0\\\\\\",\\\\\\"dueAtMs\\\\\\":1767243600000,\\\\\\"delayed\\\\\\":true,\\\\\\"owner\\\\\\":\\\\\\"\\\\\\",\\\\\\"action\\\\\\":{\\\\\\"kind\\\\\\":\\\\\\"deliver\\\\\\",\\\\\\"path\\\\\\":\\\\\\"\\\\\\"},\\\\\\"message\\\\\\":{\\\\\\"name\\\\\\":\\\\\\"pack\\\\\\",\\\\\\"payload\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"},\\\\\\"sendId\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}}],\\\\\\"surroundings\\\\\\":{\\\\\\"$\\\\\\":\\\\\\"undefined\\\\\\"}}\\",\\"kept\\":[[\\"settled\\",\\"paid\\"]]}"}]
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
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	4	s1AAAAAcm1WIE{"version":"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db","time":1767225600000,"session":{"sessionId":"https://example.org/charts/order/done","status":"running","invoked":false,"states":["open"],"history":[],"data":{"total":10,"payment":{"$":"undefined"},"luck":{"$":"undefined"},"parcel":{"$":"undefined"}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"$":"undefined"}}
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	8	s1AAAAAmuNSsM{"version":"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db","time":1767236400000,"session":{"sessionId":"https://example.org/charts/order/done","status":"running","invoked":false,"states":["packing"],"history":[],"data":{"total":15,"payment":{"at":{"$":"date","v":1767225600000},"cents":{"$":"bigint","v":"1180591620717411303424"},"lines":{"$":"map","v":["tea",{"$":"set","v":[1,2]}]},"token":{"$":"bytes","v":"AP8="}},"luck":0.5204403086073629,"parcel":{"$":"undefined"}},"bound":[],"invocations":[{"invokeId":"warehouse","stateId":"packing","index":0}],"requests":[],"invokeCount":0},"children":[],"agenda":[{"id":"8/send/0","dueAtMs":1767236400000,"delayed":false,"owner":"invoke/warehouse","action":{"kind":"deliver","path":""},"message":{"name":"done.invoke.warehouse","payload":"{\\"parcel\\":\\"P-1\\"}","invokeId":"warehouse","platform":true}}],"surroundings":{"$":"undefined"}}
79dac552-fb4c-a88d-1e11-9423ec93b118	4	s1AAAAAxsfJtM{"version":"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db","time":1767236400000,"session":{"sessionId":"https://example.org/charts/order/child","status":"running","invoked":false,"states":["open"],"history":[],"data":{"total":10,"payment":{"$":"undefined"},"luck":{"$":"undefined"},"parcel":{"$":"undefined"}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"$":"undefined"}}
d6f66c48-70c1-8a45-2665-12bf7896d5fa	4	s1AAAAAP2YayE{"version":"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db","time":1767240000000,"session":{"sessionId":"https://example.org/charts/order/timer","status":"running","invoked":false,"states":["open"],"history":[],"data":{"total":10,"payment":{"$":"undefined"},"luck":{"$":"undefined"},"parcel":{"$":"undefined"}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"$":"undefined"}}
9996213d-e659-1a64-6e00-f1a31e51a2c8	4	s1AAAAAJfzqjI{"version":"urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db","time":1767240000000,"session":{"sessionId":"https://example.org/charts/order/migrated","status":"running","invoked":false,"states":["open"],"history":[],"data":{"total":10,"payment":{"$":"undefined"},"luck":{"$":"undefined"},"parcel":{"$":"undefined"}},"bound":[],"invocations":[],"requests":[],"invokeCount":0},"children":[],"agenda":[],"surroundings":{"$":"undefined"}}
\.


--
-- Data for Name: states; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.states (actor, state, entered_at_ms, id) FROM stdin;
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	698310fa-dbfa-5275-b3cb-493120be0584	1767236400000	shipped
79dac552-fb4c-a88d-1e11-9423ec93b118	7c6e059c-91d8-6331-d068-79929b56905c	1767240000000	packing
d6f66c48-70c1-8a45-2665-12bf7896d5fa	268ad70e-b5bc-4737-a2ae-28162cbca301	1767240000000	paid
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	268ad70e-b5bc-4737-a2ae-28162cbca301	1767240000000	paid
9996213d-e659-1a64-6e00-f1a31e51a2c8	d31e0148-08ec-dd2a-f298-adba9ed7b502	1767240000000	settled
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
79dac552-fb4c-a88d-1e11-9423ec93b118	2141e652-9517-80e9-5e3a-d4fe7e65c59d	4	1767247200000	timer	https://example.org/charts/order/child	7/timer/0	{"name":"picked"}
d6f66c48-70c1-8a45-2665-12bf7896d5fa	b60d064f-8d44-300f-e72d-6d01e4c7b57f	5	1767243600000	timer	https://example.org/charts/order/timer	6/timer/0	{"name":"pack"}
9996213d-e659-1a64-6e00-f1a31e51a2c8	19867852-fbb9-d969-0983-6214f35ffa4b	6	1767243600000	timer	https://example.org/charts/order/migrated	6/timer/0	{"name":"pack"}
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	45f2a833-877f-5714-bc3a-9629482c8155	7	1767243600000	timer	https://example.org/charts/order/fork	1/timer/0	{"name":"pack"}
\.


--
-- Data for Name: variables; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.variables (actor, variable, name, value) FROM stdin;
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	11239872-d178-729a-cc9e-5aeaf7fc001a	total	15
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	a7a45ea9-23c6-229b-341e-2d21ff8fde3a	luck	0.5204403086073629
a18d3fcb-2b18-1b6b-21f0-18140c89ac49	550a49ea-d28c-8f62-6c70-26d5fad7b537	parcel	"P-1"
79dac552-fb4c-a88d-1e11-9423ec93b118	11239872-d178-729a-cc9e-5aeaf7fc001a	total	15
79dac552-fb4c-a88d-1e11-9423ec93b118	a7a45ea9-23c6-229b-341e-2d21ff8fde3a	luck	0.4501558675759809
d6f66c48-70c1-8a45-2665-12bf7896d5fa	11239872-d178-729a-cc9e-5aeaf7fc001a	total	15
d6f66c48-70c1-8a45-2665-12bf7896d5fa	a7a45ea9-23c6-229b-341e-2d21ff8fde3a	luck	0.79822580307766
9996213d-e659-1a64-6e00-f1a31e51a2c8	11239872-d178-729a-cc9e-5aeaf7fc001a	total	15
9996213d-e659-1a64-6e00-f1a31e51a2c8	a7a45ea9-23c6-229b-341e-2d21ff8fde3a	luck	0.12239496148069895
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	a7a45ea9-23c6-229b-341e-2d21ff8fde3a	luck	0.79822580307766
6c1f4cd5-acee-8fa8-1a68-957e68dfa49a	11239872-d178-729a-cc9e-5aeaf7fc001a	total	15
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: vertep; Owner: -
--

COPY vertep.versions (key, sequence, retired, type, version, chart) FROM stdin;
25929fe4-efb1-02be-f9fe-2a127cb49ff2	1	f	https://example.org/charts/order	urn:vertep:chart:sha256:3939e1f1cefb07a3d3dcd2ab67eb5ff6bf475afbfb87148df0afd584d0d517db	{"datamodel":"ecmascript","binding":"early","initial":["open"],"data":[{"id":"total","expr":"0"},{"id":"payment"},{"id":"luck"},{"id":"parcel"}],"scripts":[],"states":[{"kind":"state","id":"open","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["add"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"total","expr":"total + _event.data.amount"}]},{"events":["pay"],"targets":["paid"],"type":"external","actions":[{"kind":"assign","location":"payment","expr":"_event.data"},{"kind":"assign","location":"luck","expr":"Math.random()"},{"kind":"send","event":"pack","delay":"3600s","namelist":[],"params":[]}]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"paid","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["pack"],"targets":["packing"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"packing","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["done.invoke.warehouse"],"targets":["shipped"],"type":"external","actions":[{"kind":"assign","location":"parcel","expr":"_event.data.parcel"}]}],"invokes":[{"id":"warehouse","namelist":[],"autoforward":false,"params":[],"chart":{"datamodel":"ecmascript","binding":"early","initial":["picking"],"data":[],"scripts":[],"states":[{"kind":"state","id":"picking","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"picked","delay":"7200s","namelist":[],"params":[]}]],"onExit":[],"transitions":[{"events":["picked"],"targets":["packed"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"packed","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"doneData":{"params":[{"name":"parcel","expr":"'P-1'"}]},"states":[]}]}}],"requests":[],"states":[]},{"kind":"final","id":"shipped","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
e21049ff-d634-591f-81c1-4698589434e1	2	f	https://example.org/charts/order	urn:vertep:chart:sha256:9bcbf2fabc051bffe3bb5ad8125bc092edebe65eddd1e831ee95ab517d8c3ae4	{"datamodel":"ecmascript","binding":"early","initial":["open"],"data":[{"id":"total","expr":"0"},{"id":"payment"},{"id":"luck"},{"id":"parcel"}],"scripts":[],"states":[{"kind":"state","id":"open","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["add"],"targets":[],"type":"external","actions":[{"kind":"assign","location":"total","expr":"total + _event.data.amount"}]},{"events":["pay"],"targets":["settled"],"type":"external","actions":[{"kind":"assign","location":"payment","expr":"_event.data"},{"kind":"assign","location":"luck","expr":"Math.random()"},{"kind":"send","event":"pack","delay":"3600s","namelist":[],"params":[]}]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"settled","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["pack"],"targets":["packing"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"state","id":"packing","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[{"events":["done.invoke.warehouse"],"targets":["shipped"],"type":"external","actions":[{"kind":"assign","location":"parcel","expr":"_event.data.parcel"}]}],"invokes":[{"id":"warehouse","namelist":[],"autoforward":false,"params":[],"chart":{"datamodel":"ecmascript","binding":"early","initial":["picking"],"data":[],"scripts":[],"states":[{"kind":"state","id":"picking","defer":[],"data":[],"onEntry":[[{"kind":"send","event":"picked","delay":"7200s","namelist":[],"params":[]}]],"onExit":[],"transitions":[{"events":["picked"],"targets":["packed"],"type":"external","actions":[]}],"invokes":[],"requests":[],"states":[]},{"kind":"final","id":"packed","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"doneData":{"params":[{"name":"parcel","expr":"'P-1'"}]},"states":[]}]}}],"requests":[],"states":[]},{"kind":"final","id":"shipped","defer":[],"data":[],"onEntry":[],"onExit":[],"transitions":[],"invokes":[],"requests":[],"states":[]}]}
\.


--
-- Name: dead_letters_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.dead_letters_sequence_seq', 1, true);


--
-- Name: tasks_sequence_seq; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.tasks_sequence_seq', 7, true);


--
-- Name: version_order; Type: SEQUENCE SET; Schema: vertep; Owner: -
--

SELECT pg_catalog.setval('vertep.version_order', 2, true);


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


