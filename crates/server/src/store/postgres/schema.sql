CREATE TABLE photovore_format (version bigint NOT NULL);

-- A transaction locks the rows of the contexts that it uses.
CREATE TABLE photovore_contexts (
    name text PRIMARY KEY,
    -- Rises with every commit that changes the context.
    revision bigint NOT NULL DEFAULT 0,
    -- The last revision that removed rows. A replica from before it reads the whole context again.
    removal_revision bigint NOT NULL DEFAULT 0
);

-- Room in each page, and no index on `revision`, let PostgreSQL update a row without touching an index.
CREATE TABLE photovore_rows (
    context text NOT NULL,
    key bytea NOT NULL,
    value bytea NOT NULL,
    revision bigint NOT NULL,
    PRIMARY KEY (context, key)
) WITH (fillfactor = 50);
