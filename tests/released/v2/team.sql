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
CREATE SCHEMA prism_team;
CREATE DOMAIN prism_team.score AS double precision
	CONSTRAINT score_check CHECK (((VALUE >= (0)::double precision) AND (VALUE <= (10)::double precision)));
CREATE FUNCTION prism_team.add_member(org text, developer text, verifier text) RETURNS name
    LANGUAGE plpgsql
    AS $$
DECLARE
    login name := (
        SELECT m.role FROM prism_team.members m JOIN pg_roles r ON r.rolname = m.role
        WHERE m.org_id = org AND m.developer_id = developer
    );
BEGIN
    IF login IS NOT NULL THEN
        EXECUTE format('ALTER ROLE %I PASSWORD %L', login, verifier);
        RETURN login;
    END IF;
    -- Roles belong to the whole server. The random end keeps this one from being anybody else's.
    login := format(
        'prism_%s_%s', left(regexp_replace(lower(developer), '[^a-z0-9]+', '_', 'g'), 40), left(gen_random_uuid()::text, 8)
    );
    EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L', login, verifier);
    INSERT INTO prism_team.members VALUES (org, developer, login)
    ON CONFLICT (org_id, developer_id) DO UPDATE SET role = excluded.role;
    RETURN login;
END
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE prism_team.prism_scores (
    org_id text NOT NULL,
    developer_id text NOT NULL,
    session_id text NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    turns integer NOT NULL,
    specificity prism_team.score,
    decomposition prism_team.score,
    convergence prism_team.score,
    recovery prism_team.score,
    review prism_team.score,
    validation prism_team.score,
    selection prism_team.score,
    context prism_team.score,
    delegation prism_team.score,
    configuration prism_team.score,
    pq prism_team.score,
    ie prism_team.score,
    vd prism_team.score,
    tu prism_team.score,
    af prism_team.score,
    composite prism_team.score NOT NULL,
    method text NOT NULL,
    scorer_version integer NOT NULL,
    anti_patterns jsonb NOT NULL,
    project text,
    coaching_notes text,
    CONSTRAINT prism_scores_anti_patterns_check CHECK (((anti_patterns)::text ~ '^\[("[a-z_]{1,40}"(, )?){0,32}\]$'::text)),
    CONSTRAINT prism_scores_ended_at_check CHECK (isfinite(ended_at)),
    CONSTRAINT prism_scores_method_check CHECK ((method = ANY (ARRAY['llm'::text, 'heuristic'::text])))
);
CREATE FUNCTION prism_team.figures_of(s prism_team.prism_scores) RETURNS TABLE(figure text, value numeric)
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT figure, value::numeric
    FROM (VALUES
        ('composite', s.composite), ('specificity', s.specificity), ('decomposition', s.decomposition),
        ('convergence', s.convergence), ('recovery', s.recovery), ('review', s.review), ('validation', s.validation),
        ('selection', s.selection), ('context', s.context), ('delegation', s.delegation),
        ('configuration', s.configuration), ('pq', s.pq), ('ie', s.ie), ('vd', s.vd), ('tu', s.tu), ('af', s.af)
    ) AS scores (figure, value)
    WHERE value IS NOT NULL
    UNION ALL
    SELECT DISTINCT 'anti_pattern:' || name, 1 FROM jsonb_array_elements_text(s.anti_patterns) AS name
$$;
CREATE FUNCTION prism_team.keep_tally() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        PERFORM prism_team.tally(array_agg(ROW(s.*)::prism_team.prism_scores), -1) FROM removed s;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        PERFORM prism_team.tally(array_agg(ROW(s.*)::prism_team.prism_scores), 1) FROM added s;
    END IF;
    RETURN NULL;
END
$$;
CREATE FUNCTION prism_team.org_figures(since timestamp with time zone) RETURNS TABLE(first_day date, last_day date, figure text, total double precision, count bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    fewest CONSTANT integer := 3;
    org CONSTANT text := (SELECT org_id FROM prism_team.members WHERE role = session_user);
    wanted CONSTANT date := coalesce(prism_team.week_of(since), '-infinity');
    -- A week with enough developers ends a period whatever came before it.
    boundary CONSTANT date := (
        SELECT coalesce(max(w.week), '-infinity') FROM prism_team.weekly w
        WHERE w.org_id = org AND w.week < wanted AND w.figure = 'developers' AND w.count >= fewest
    );
    this record;
    opened date;
    seen text[] := '{}';
BEGIN
    FOR this IN
        SELECT w.week, w.count AS developers FROM prism_team.weekly w
        WHERE w.org_id = org AND w.week > boundary AND w.week <= current_date + 1
            AND w.figure = 'developers' AND w.count > 0
        ORDER BY w.week
    LOOP
        opened := coalesce(opened, this.week);
        IF this.developers < fewest THEN
            seen := ARRAY(
                SELECT a.developer_id FROM prism_team.activity a
                WHERE a.org_id = org AND a.week = this.week AND a.sessions > 0
                UNION SELECT unnest(seen)
            );
            CONTINUE WHEN cardinality(seen) < fewest;
        END IF;
        IF this.week >= wanted THEN
            RETURN QUERY
            SELECT opened, this.week + 6, w.figure, sum(w.total)::float8,
                CASE w.figure WHEN 'developers' THEN greatest(this.developers, cardinality(seen)) ELSE sum(w.count)::bigint END
            FROM prism_team.weekly w
            WHERE w.org_id = org AND w.week BETWEEN opened AND this.week AND w.count > 0
            GROUP BY w.figure;
        END IF;
        opened := NULL;
        seen := '{}';
    END LOOP;
END
$$;
CREATE FUNCTION prism_team.remove_member(org text, developer text, with_scores boolean) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    login name;
BEGIN
    SELECT role INTO login FROM prism_team.members WHERE org_id = org AND developer_id = developer FOR UPDATE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    IF login IS NOT NULL THEN
        EXECUTE format('DROP ROLE IF EXISTS %I', login);
    END IF;
    UPDATE prism_team.members SET role = NULL WHERE org_id = org AND developer_id = developer;
    IF with_scores THEN
        DELETE FROM prism_team.prism_scores WHERE org_id = org AND developer_id = developer;
        DELETE FROM prism_team.activity WHERE org_id = org AND developer_id = developer;
        DELETE FROM prism_team.members WHERE org_id = org AND developer_id = developer;
    END IF;
    RETURN true;
END
$$;
CREATE FUNCTION prism_team.tally(sessions prism_team.prism_scores[], sign integer) RETURNS void
    LANGUAGE sql
    AS $$
    WITH change AS (
        SELECT org_id, prism_team.week_of(ended_at) AS week, developer_id, sign * count(*) AS sessions
        FROM unnest(tally.sessions)
        GROUP BY 1, 2, 3
    ), active AS (
        INSERT INTO prism_team.activity AS a TABLE change
        ON CONFLICT (org_id, week, developer_id) DO UPDATE SET sessions = a.sessions + excluded.sessions
        RETURNING *
    )
    INSERT INTO prism_team.weekly_changes
    SELECT org_id, week, 'developers', 0, sum((active.sessions > 0)::int - (active.sessions > change.sessions)::int)
    FROM active JOIN change USING (org_id, week, developer_id)
    GROUP BY 1, 2
    UNION ALL
    SELECT s.org_id, prism_team.week_of(s.ended_at), f.figure, sign * sum(f.value), sign * count(*)
    FROM unnest(tally.sessions) AS s, prism_team.figures_of(s) AS f
    GROUP BY 1, 2, 3;
    WITH free AS MATERIALIZED (
        SELECT org_id FROM (SELECT DISTINCT org_id FROM unnest(tally.sessions)) AS orgs
        WHERE pg_try_advisory_xact_lock(1, hashtext(org_id))
    ), moved AS (
        DELETE FROM prism_team.weekly_changes WHERE org_id IN (TABLE free) RETURNING *
    )
    INSERT INTO prism_team.weekly_sums AS w
    SELECT org_id, week, figure, sum(total), sum(count) FROM moved GROUP BY 1, 2, 3
    ON CONFLICT (org_id, week, figure) DO UPDATE SET total = w.total + excluded.total, count = w.count + excluded.count;
$$;
CREATE FUNCTION prism_team.week_of(moment timestamp with time zone) RETURNS date
    LANGUAGE sql IMMUTABLE
    RETURN (date_trunc('week'::text, (moment AT TIME ZONE 'UTC'::text)))::date;
CREATE TABLE prism_team.activity (
    org_id text NOT NULL,
    week date NOT NULL,
    developer_id text NOT NULL,
    sessions bigint NOT NULL
);
CREATE TABLE prism_team.members (
    org_id text NOT NULL,
    developer_id text NOT NULL,
    role name
);
CREATE TABLE prism_team.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE prism_team.weekly_changes (
    org_id text NOT NULL,
    week date NOT NULL,
    figure text NOT NULL,
    total numeric NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE prism_team.weekly_sums (
    org_id text NOT NULL,
    week date NOT NULL,
    figure text NOT NULL,
    total numeric NOT NULL,
    count bigint NOT NULL
);
CREATE VIEW prism_team.weekly WITH (security_invoker='true') AS
 SELECT parts.org_id,
    parts.week,
    parts.figure,
    sum(parts.total) AS total,
    (sum(parts.count))::bigint AS count
   FROM ( SELECT weekly_sums.org_id,
            weekly_sums.week,
            weekly_sums.figure,
            weekly_sums.total,
            weekly_sums.count
           FROM prism_team.weekly_sums
        UNION ALL
         SELECT weekly_changes.org_id,
            weekly_changes.week,
            weekly_changes.figure,
            weekly_changes.total,
            weekly_changes.count
           FROM prism_team.weekly_changes) parts
  GROUP BY parts.org_id, parts.week, parts.figure;
INSERT INTO prism_team.activity VALUES ('acme', '2026-12-21', 'dev1', 3);
INSERT INTO prism_team.activity VALUES ('acme', '2026-12-14', 'dev1', 2);
INSERT INTO prism_team.activity VALUES ('acme', '2026-12-28', 'dev1', 4);
INSERT INTO prism_team.activity VALUES ('acme', '2026-12-07', 'dev1', 2);
INSERT INTO prism_team.activity VALUES ('acme', '2026-11-02', 'dev1', 15);
INSERT INTO prism_team.members VALUES ('acme', 'dev1', 'prism_dev1_4b147875');
INSERT INTO prism_team.migrations VALUES (1, '2026-12-31 07:40:36.055184+00');
INSERT INTO prism_team.migrations VALUES (2, '2026-12-31 07:40:36.055184+00');
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '6b922e43-66f3-49d5-aa35-be41d1dfa0f4', '2026-11-02 03:00:15+00', 1, 7.1, 9.3, 9.9, NULL, NULL, NULL, 7, 9, NULL, 2, 8.2, 9.9, NULL, 8, 2, 7.74, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'd74dafbc-ae81-4b91-b5ee-2c00cecd0e03', '2026-11-02 03:00:30+00', 1, 7.9, 9.3, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 2, 8.600000000000001, 9.9, NULL, 8.55, 2, 7.98, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'b43a4347-b623-47a4-b3bf-28e51a30e24d', '2026-11-02 03:00:30+00', 1, 6.3, 7.7, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 3, 7, 9.9, NULL, 8.55, 3, 7.52, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'dc8beaec-d6f6-4887-b9a5-83b4025d36f4', '2026-11-02 03:00:15+00', 1, 7.1, 9.3, 9.9, NULL, NULL, NULL, 7, 9, NULL, 2, 8.2, 9.9, NULL, 8, 2, 7.74, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'aebca516-ece5-4b81-8ed3-ba5e7e098d0d', '2026-11-02 03:00:30+00', 1, 7.9, 9.3, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 2, 8.600000000000001, 9.9, NULL, 8.55, 2, 7.98, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'fdf89a1a-c0f8-44fa-886d-884ba7886222', '2026-11-02 03:00:30+00', 1, 6.3, 7.7, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 3, 7, 9.9, NULL, 8.55, 3, 7.52, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'ebc57645-875b-4a3c-87fb-6e0a6a2ae100', '2026-11-02 03:00:15+00', 1, 7.1, 9.3, 9.9, NULL, NULL, NULL, 7, 9, NULL, 2, 8.2, 9.9, NULL, 8, 2, 7.74, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '998f9719-79bf-422c-9cd4-5f4bbd802654', '2026-11-02 03:00:30+00', 1, 7.9, 9.3, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 2, 8.600000000000001, 9.9, NULL, 8.55, 2, 7.98, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'c6a59c14-c4cc-4407-aae3-9831481861b1', '2026-11-02 03:00:30+00', 1, 6.3, 7.7, 9.9, NULL, NULL, NULL, 8.1, 9, NULL, 3, 7, 9.9, NULL, 8.55, 3, 7.52, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'leaky', '2026-11-02 03:01:20+00', 3, 7.5, 8.9, 5.4, 5.9, 4.5, 5.9, 8.1, 8.7, NULL, 2, 8.2, 5.65, 5.2, 8.399999999999999, 2, 6.19, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'chinese', '2026-11-02 03:00:30+00', 1, 8.2, 9.6, 9.9, NULL, 2.9, 6.9, 8.6, 9, NULL, 2, 8.899999999999999, 9.9, 4.9, 8.8, 2, 7.37, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'unpriced', '2026-11-02 03:00:30+00', 1, 8.4, 9.6, 9.9, NULL, 2.9, 6.9, 8.6, 9, NULL, 2, 9, 9.9, 4.9, 8.8, 2, 7.4, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'worktree', '2026-11-02 03:00:30+00', 1, 8.4, 9.6, 9.9, NULL, 2.9, 6.9, 8.6, 9, NULL, 2, 9, 9.9, 4.9, 8.8, 2, 7.4, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'fork', '2026-11-02 03:00:50+00', 2, 7.7, 9, 8.4, NULL, 4.2, 5.7, 8.5, 8.8, NULL, 2, 8.35, 8.4, 4.95, 8.65, 2, 6.85, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'original', '2026-11-02 03:00:30+00', 1, 8.4, 9.6, 9.9, NULL, 2.9, 6.9, 8.6, 9, NULL, 2, 9, 9.9, 4.9, 8.8, 2, 7.4, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', 'c2f9039b-e4c5-492c-9984-9d5b436e5252', '2026-12-31 05:41:43.795+00', 2, 8.9, 9.4, 9.4, NULL, 7, 8, 8.5, 8.8, NULL, 4.7, 9.15, 9.4, 7.5, 8.65, 4.7, 8.24, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '2d7aa808-e72e-451f-bdf8-1490b3c1481d', '2026-12-31 05:41:38.795+00', 2, 8.5, 9.2, 8.4, NULL, 4.5, 5.7, 8.5, 8.8, NULL, 2, 8.85, 8.4, 5.1, 8.65, 2, 7.03, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '6f8964fa-9338-4377-ba8a-b308a378b381', '2026-12-31 05:43:18.795+00', 4, 6, 8.1, 1.9, 3.25, 4.5, 7.1, 8.4, 8.6, NULL, 2, 7.05, 2.575, 5.8, 8.5, 2, 5.28, 'heuristic', 2, '["retry_storm", "correction_cascade"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000007-demo', '2026-12-28 19:48:43.786+00', 5, 5.9, 8.1, 2.2, 3.15, 6.1, 8, 8.3, 8.5, NULL, 4.7, 7, 2.675, 7.05, 8.4, 4.7, 5.89, 'heuristic', 2, '["retry_storm", "correction_cascade"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000005-demo', '2026-12-23 19:41:18.786+00', 1, 9.3, 10, 9.9, NULL, 2.9, 6.9, 8.5, 9, NULL, 2, 9.65, 9.9, 4.9, 8.75, 2, 7.59, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000006-demo', '2026-12-26 07:43:53.786+00', 1, 8.1, 9.7, 9.9, NULL, 2.9, 1.6, 8.4, 9, NULL, 4.7, 8.899999999999999, 9.9, 2.25, 8.7, 4.7, 7.05, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000004-demo', '2026-12-21 07:43:48.786+00', 3, 7.3, 8.8, 9.4, NULL, 5.6, 7.8, 8.4, 8.5, NULL, 2, 8.05, 9.4, 6.699999999999999, 8.45, 2, 7.39, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000002-demo', '2026-12-16 07:43:08.786+00', 1, 8.3, 9.7, 9.9, NULL, 2.9, 1.6, 8.4, 9, NULL, 2, 9, 9.9, 2.25, 8.7, 2, 6.76, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000003-demo', '2026-12-18 19:46:48.786+00', 4, 5.4, 8, 2.4, 3.15, 4.5, 5.7, 8.3, 8.6, NULL, 2, 6.7, 2.775, 5.1, 8.45, 2, 5.05, 'heuristic', 2, '["retry_storm", "correction_cascade", "no_verification"]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000001-demo', '2026-12-13 19:42:38.786+00', 3, 7.5, 8.9, 9.4, NULL, 5.6, 8.1, 8.5, 8.5, NULL, 2, 8.2, 9.4, 6.85, 8.5, 2, 7.47, 'heuristic', 2, '[]', NULL, NULL);
INSERT INTO prism_team.prism_scores VALUES ('acme', 'dev1', '00000000-demo', '2026-12-11 07:41:38.786+00', 2, 7.7, 9.2, 8.9, NULL, 4.2, 1.6, 8.5, 8.8, NULL, 2, 8.45, 8.9, 2.9000000000000004, 8.65, 2, 6.51, 'heuristic', 2, '["no_verification"]', NULL, NULL);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'context', 17.6, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'review', 9.8, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'convergence', 12.3, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'validation', 9.7, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'composite', 22.03, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'configuration', 33, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'tu', 25.90, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'vd', 25.45, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'composite', 26.44, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'decomposition', 28.5, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'vd', 9.75, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'tu', 17.15, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'vd', 13.85, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'validation', 39.2, 6);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'anti_pattern:no_verification', 1, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'tu', 127.55, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'decomposition', 18.1, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'review', 20.3, 6);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'configuration', 4, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'ie', 18.3, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'af', 13.4, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'validation', 28.8, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'developers', 0, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'convergence', 29.2, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'vd', 29.75, 6);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'validation', 7.3, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'anti_pattern:correction_cascade', 2, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'af', 4, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'convergence', 18.3, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'selection', 33.7, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'developers', 0, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'decomposition', 17.7, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'af', 4, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'developers', 0, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'configuration', 13.4, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'review', 7.4, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'recovery', 6.40, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'specificity', 112.5, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'tu', 34.20, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'anti_pattern:retry_storm', 2, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'ie', 29.2, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'anti_pattern:no_verification', 2, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'composite', 13.98, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'anti_pattern:correction_cascade', 1, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'decomposition', 34.8, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'specificity', 29.3, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'configuration', 8.7, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'selection', 16.7, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'developers', 0, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'pq', 123.85, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'anti_pattern:no_verification', 1, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'review', 11.4, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'composite', 112.33, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'pq', 26.60, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'convergence', 21.9, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'anti_pattern:no_verification', 1, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'ie', 142.75, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'tu', 17.15, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'convergence', 142.5, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'decomposition', 135.2, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'anti_pattern:retry_storm', 1, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'context', 26.5, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'anti_pattern:no_verification', 2, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'ie', 12.675, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'context', 134.5, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'context', 34.7, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'selection', 17.0, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'review', 22.1, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'specificity', 24.7, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'specificity', 13.7, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'configuration', 4, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'recovery', 5.9, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'specificity', 15.2, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'ie', 23.050, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'af', 8.7, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'recovery', 3.15, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'developers', 0, 1);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'pq', 15.7, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'composite', 11.81, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-28', 'pq', 32.05, 4);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'selection', 120.6, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'pq', 16.65, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'validation', 16.3, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-11-02', 'af', 33, 15);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-21', 'selection', 25.3, 3);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-14', 'vd', 7.35, 2);
INSERT INTO prism_team.weekly_sums VALUES ('acme', '2026-12-07', 'context', 17.3, 2);
ALTER TABLE ONLY prism_team.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (org_id, week, developer_id);
ALTER TABLE ONLY prism_team.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (org_id, developer_id);
ALTER TABLE ONLY prism_team.members
    ADD CONSTRAINT members_role_key UNIQUE (role);
ALTER TABLE ONLY prism_team.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY prism_team.prism_scores
    ADD CONSTRAINT prism_scores_pkey PRIMARY KEY (org_id, developer_id, session_id);
ALTER TABLE ONLY prism_team.weekly_sums
    ADD CONSTRAINT weekly_pkey PRIMARY KEY (org_id, week, figure);
CREATE INDEX prism_scores_org_id_developer_id_ended_at_specificity_decom_idx ON prism_team.prism_scores USING btree (org_id, developer_id, ended_at) INCLUDE (specificity, decomposition, convergence, recovery, review, validation, selection, context, delegation, configuration, pq, ie, vd, tu, af, composite, anti_patterns);
CREATE INDEX weekly_changes_org_id_week_idx ON prism_team.weekly_changes USING btree (org_id, week);
CREATE TRIGGER tally_deletes AFTER DELETE ON prism_team.prism_scores REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION prism_team.keep_tally();
CREATE TRIGGER tally_inserts AFTER INSERT ON prism_team.prism_scores REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION prism_team.keep_tally();
CREATE TRIGGER tally_updates AFTER UPDATE ON prism_team.prism_scores REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION prism_team.keep_tally();
ALTER TABLE ONLY prism_team.prism_scores
    ADD CONSTRAINT prism_scores_org_id_developer_id_fkey FOREIGN KEY (org_id, developer_id) REFERENCES prism_team.members(org_id, developer_id);
ALTER TABLE prism_team.activity ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.members ENABLE ROW LEVEL SECURITY;
CREATE POLICY oneself ON prism_team.members FOR SELECT USING ((role = SESSION_USER));
CREATE POLICY own_rows ON prism_team.prism_scores USING (((org_id = ( SELECT m.org_id
   FROM prism_team.members m
  WHERE (m.role = SESSION_USER))) AND (developer_id = ( SELECT m.developer_id
   FROM prism_team.members m
  WHERE (m.role = SESSION_USER)))));
ALTER TABLE prism_team.prism_scores ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.weekly_changes ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.weekly_sums ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA prism_team TO PUBLIC;
REVOKE ALL ON FUNCTION prism_team.add_member(org text, developer text, verifier text) FROM PUBLIC;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE prism_team.prism_scores TO PUBLIC;
REVOKE ALL ON FUNCTION prism_team.keep_tally() FROM PUBLIC;
REVOKE ALL ON FUNCTION prism_team.remove_member(org text, developer text, with_scores boolean) FROM PUBLIC;
REVOKE ALL ON FUNCTION prism_team.tally(sessions prism_team.prism_scores[], sign integer) FROM PUBLIC;
GRANT SELECT ON TABLE prism_team.members TO PUBLIC;
GRANT SELECT ON TABLE prism_team.migrations TO PUBLIC;
