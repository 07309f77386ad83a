/** The project file's format. docs/reference/project-format.md describes it. */

/** "TISP" in ASCII. */
export const APPLICATION_ID = 0x54495350;

/** Each step brings a file from the format of its index to the next. A released step is never edited. */
export const MIGRATIONS = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE snapshots (id INTEGER PRIMARY KEY, at TEXT NOT NULL, sources TEXT NOT NULL);
  CREATE TABLE skipped (snapshot INTEGER NOT NULL REFERENCES snapshots, file TEXT NOT NULL, reason TEXT NOT NULL);
  CREATE TABLE contents (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    encoding TEXT,
    html BLOB NOT NULL
  );
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    url TEXT,
    capture INTEGER NOT NULL REFERENCES captures DEFERRABLE INITIALLY DEFERRED
  );
  CREATE TABLE captures (
    id INTEGER PRIMARY KEY,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    page INTEGER NOT NULL REFERENCES pages DEFERRABLE INITIALLY DEFERRED,
    content INTEGER NOT NULL REFERENCES contents,
    source TEXT NOT NULL,
    path TEXT NOT NULL
  );
  CREATE INDEX captures_by_content ON captures (content);
  CREATE INDEX captures_by_page ON captures (page);
  CREATE INDEX pages_by_capture ON pages (capture);
  CREATE TABLE readings (
    content INTEGER PRIMARY KEY REFERENCES contents,
    failure TEXT,
    kind TEXT,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    addresses TEXT NOT NULL,
    undecodable INTEGER NOT NULL,
    unmatched INTEGER NOT NULL,
    unread_rows INTEGER NOT NULL,
    tables TEXT NOT NULL
  );
  CREATE TABLE results (
    content INTEGER NOT NULL REFERENCES contents,
    record_set TEXT NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (content, record_set)
  );
  CREATE TABLE sightings (
    element TEXT NOT NULL,
    content INTEGER NOT NULL REFERENCES contents,
    PRIMARY KEY (element, content)
  ) WITHOUT ROWID;
  CREATE INDEX sightings_by_content ON sightings (content);
  CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    version INTEGER UNIQUE,
    at TEXT NOT NULL,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    entry TEXT NOT NULL
  );
  `,
  `
  ALTER TABLE snapshots ADD COLUMN encoding TEXT;
  UPDATE snapshots SET encoding = (
    SELECT contents.encoding FROM captures JOIN contents ON contents.id = content WHERE captures.snapshot = snapshots.id
  );
  ALTER TABLE contents ADD COLUMN charset TEXT;
  ALTER TABLE contents ADD COLUMN address TEXT;
  ALTER TABLE captures ADD COLUMN at TEXT;
  ALTER TABLE captures ADD COLUMN digest TEXT;
  ALTER TABLE readings ADD COLUMN corrections TEXT NOT NULL DEFAULT '[]';
  CREATE TABLE shelf (
    id INTEGER PRIMARY KEY,
    content INTEGER NOT NULL REFERENCES contents,
    corrections TEXT NOT NULL,
    reading TEXT NOT NULL,
    results TEXT NOT NULL,
    sightings TEXT NOT NULL
  );
  CREATE INDEX shelf_by_content ON shelf (content);
  `,
  `
  ALTER TABLE readings ADD COLUMN remark TEXT;
  ALTER TABLE snapshots ADD COLUMN rescan INTEGER NOT NULL DEFAULT 0;
  UPDATE snapshots SET rescan = EXISTS (
    SELECT 1 FROM snapshots AS earlier, json_each(earlier.sources)
    WHERE earlier.id < snapshots.id AND value = snapshots.sources ->> 0
  );
  CREATE TABLE sheet_runs (dataset TEXT, source TEXT, run INTEGER, cells TEXT, PRIMARY KEY (dataset, source, run));
  CREATE TABLE sheet_scan (stamp TEXT NOT NULL, validity TEXT NOT NULL, scan BLOB NOT NULL);
  `,
  `
  ALTER TABLE captures ADD COLUMN found_by TEXT;
  ALTER TABLE captures ADD COLUMN repeats TEXT;
  `,
  `
  CREATE TABLE held_tables (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    origin TEXT NOT NULL,
    rows INTEGER NOT NULL,
    columns TEXT NOT NULL
  );
  CREATE TABLE held_runs (dataset TEXT, source TEXT, run INTEGER, cells TEXT, PRIMARY KEY (dataset, source, run));
  `,
  `
  ALTER TABLE contents ADD COLUMN cut INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE readings ADD COLUMN left_out TEXT;
  CREATE TABLE checksums (part TEXT PRIMARY KEY, sum INTEGER NOT NULL) WITHOUT ROWID;
  `,
  `
  CREATE TABLE parts (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, charset TEXT, named TEXT, bytes BLOB NOT NULL);
  CREATE TABLE crawled_sheets (url TEXT PRIMARY KEY, part INTEGER NOT NULL REFERENCES parts);
  ALTER TABLE contents ADD COLUMN named TEXT;
  CREATE TABLE displaced (snapshot INTEGER NOT NULL REFERENCES snapshots, part TEXT NOT NULL, row TEXT NOT NULL);
  `,
  '-- Long records may be packed.',
  '-- Records may be lists, and a long entry of the log may be deflated.',
];

export const FORMAT_VERSION = MIGRATIONS.length;
