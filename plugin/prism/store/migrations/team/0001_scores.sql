-- The owner of this schema is the team's administrator. What a developer may do follows from their row in `members`.
CREATE SCHEMA IF NOT EXISTS prism_team;

CREATE TABLE prism_team.migrations (
    version integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE prism_team.members (
    org_id text NOT NULL,
    developer_id text NOT NULL,
    role name UNIQUE, -- NULL for one who has left
    PRIMARY KEY (org_id, developer_id)
);

CREATE DOMAIN prism_team.score AS double precision CHECK (VALUE BETWEEN 0 AND 10);

CREATE TABLE prism_team.prism_scores (
    org_id text NOT NULL,
    developer_id text NOT NULL,
    session_id text NOT NULL,
    ended_at timestamptz NOT NULL CHECK (isfinite(ended_at)),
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
    method text NOT NULL CHECK (method IN ('llm', 'heuristic')),
    scorer_version integer NOT NULL,
    -- Names only: the whole org sees them counted.
    anti_patterns jsonb NOT NULL CHECK (anti_patterns::text ~ '^\[("[a-z_]{1,40}"(, )?){0,32}\]$'),
    -- NULL unless the developer opts in.
    project text,
    coaching_notes text,
    PRIMARY KEY (org_id, developer_id, session_id),
    FOREIGN KEY (org_id, developer_id) REFERENCES prism_team.members
);

-- A developer's rows lie scattered among everyone else's, so their own figures are read from the index alone.
CREATE INDEX ON prism_team.prism_scores (org_id, developer_id, ended_at) INCLUDE (
    specificity, decomposition, convergence, recovery, review, validation, selection, context, delegation,
    configuration, pq, ie, vd, tu, af, composite, anti_patterns
);

-- Running sums, so that the org's figures cost the same however many sessions there are. No developer can read these.
CREATE TABLE prism_team.weekly (
    org_id text NOT NULL,
    week date NOT NULL,
    figure text NOT NULL, -- 'composite', a dimension, a metric, 'anti_pattern:' and a name, or 'developers'
    total numeric NOT NULL,
    count bigint NOT NULL,
    PRIMARY KEY (org_id, week, figure)
);

CREATE TABLE prism_team.activity (
    org_id text NOT NULL,
    week date NOT NULL,
    developer_id text NOT NULL,
    sessions bigint NOT NULL,
    PRIMARY KEY (org_id, week, developer_id)
);

CREATE FUNCTION prism_team.week_of(moment timestamptz) RETURNS date LANGUAGE sql IMMUTABLE
RETURN date_trunc('week', moment AT TIME ZONE 'UTC')::date;

-- What sessions add to each figure.
CREATE FUNCTION prism_team.figures_of(s prism_team.prism_scores) RETURNS TABLE (figure text, value numeric)
LANGUAGE sql IMMUTABLE AS $$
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

CREATE FUNCTION prism_team.tally(sessions prism_team.prism_scores[], sign integer) RETURNS void
LANGUAGE sql AS $$
    -- Writers of one org take turns, since they all update the same few rows.
    SELECT pg_advisory_xact_lock(1, hashtext(org_id))
    FROM (SELECT DISTINCT org_id FROM unnest(sessions) ORDER BY org_id) AS orgs;

    WITH change AS (
        SELECT org_id, prism_team.week_of(ended_at) AS week, developer_id, sign * count(*) AS sessions
        FROM unnest(tally.sessions)
        GROUP BY 1, 2, 3
    ), active AS (
        INSERT INTO prism_team.activity AS a TABLE change
        ON CONFLICT (org_id, week, developer_id) DO UPDATE SET sessions = a.sessions + excluded.sessions
        RETURNING *
    )
    INSERT INTO prism_team.weekly AS w
    SELECT org_id, week, 'developers', 0, sum((active.sessions > 0)::int - (active.sessions > change.sessions)::int)
    FROM active JOIN change USING (org_id, week, developer_id)
    GROUP BY 1, 2
    UNION ALL
    SELECT s.org_id, prism_team.week_of(s.ended_at), f.figure, sign * sum(f.value), sign * count(*)
    FROM unnest(tally.sessions) AS s, prism_team.figures_of(s) AS f
    GROUP BY 1, 2, 3
    ON CONFLICT (org_id, week, figure) DO UPDATE SET total = w.total + excluded.total, count = w.count + excluded.count;
$$;

CREATE FUNCTION prism_team.keep_tally() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

CREATE TRIGGER tally_inserts AFTER INSERT ON prism_team.prism_scores
REFERENCING NEW TABLE AS added EXECUTE FUNCTION prism_team.keep_tally();
CREATE TRIGGER tally_updates AFTER UPDATE ON prism_team.prism_scores
REFERENCING OLD TABLE AS removed NEW TABLE AS added EXECUTE FUNCTION prism_team.keep_tally();
CREATE TRIGGER tally_deletes AFTER DELETE ON prism_team.prism_scores
REFERENCING OLD TABLE AS removed EXECUTE FUNCTION prism_team.keep_tally();

-- The caller's org, period by period. A period is a week, or as many weeks as it takes to hold three developers.
-- Periods do not depend on `since`, so the difference between two answers is never less than a whole period.
CREATE FUNCTION prism_team.org_figures(since timestamptz)
RETURNS TABLE (first_day date, last_day date, figure text, total double precision, count bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

-- Gives the developer a role, or their role a new password. `verifier` is the password's SCRAM hash.
CREATE FUNCTION prism_team.add_member(org text, developer text, verifier text) RETURNS name LANGUAGE plpgsql AS $$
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

CREATE FUNCTION prism_team.remove_member(org text, developer text, with_scores boolean) RETURNS boolean
LANGUAGE plpgsql AS $$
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

-- session_user is who logged in, and cannot be changed with SET ROLE. A role that is no member matches no row.
ALTER TABLE prism_team.members ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.prism_scores ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.weekly ENABLE ROW LEVEL SECURITY;
ALTER TABLE prism_team.activity ENABLE ROW LEVEL SECURITY;

CREATE POLICY oneself ON prism_team.members FOR SELECT USING (role = session_user);
CREATE POLICY own_rows ON prism_team.prism_scores USING (
    org_id = (SELECT m.org_id FROM prism_team.members m WHERE m.role = session_user)
    AND developer_id = (SELECT m.developer_id FROM prism_team.members m WHERE m.role = session_user)
);

GRANT USAGE ON SCHEMA prism_team TO PUBLIC;
GRANT SELECT ON prism_team.migrations, prism_team.members TO PUBLIC;
GRANT SELECT, INSERT, UPDATE, DELETE ON prism_team.prism_scores TO PUBLIC;
REVOKE ALL ON FUNCTION prism_team.tally, prism_team.keep_tally, prism_team.add_member, prism_team.remove_member FROM PUBLIC;
