PRAGMA application_id = 1195724112;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        token TEXT PRIMARY KEY, player TEXT NOT NULL, chart TEXT NOT NULL, pin TEXT NOT NULL,
        started REAL NOT NULL, spoiled TEXT, log TEXT, millis INTEGER, record INTEGER
    );
INSERT INTO "attempts" VALUES('4588cedfcf2202212e2678dedefffacb8c263d66fb7cb4a8a43f8c3f3a532002','a27f1ceaf162af67916460b242178bf470c778d3bd6a034b520163ff67cb0589','moss-marker-4x4-001','86709c917d48e4b126aaf13eb8183ffe370ec799c66beaa263a07ad8237b4467',1000000.0,NULL,'b7153a70738bf21c3160d496ddd14e505564294075e3c0345ca4fbb0f3f9fe00',12500,1);
CREATE TABLE opened (
        player TEXT NOT NULL, chart TEXT NOT NULL, pin TEXT NOT NULL, PRIMARY KEY (player, chart, pin)
    ) WITHOUT ROWID;
INSERT INTO "opened" VALUES('a27f1ceaf162af67916460b242178bf470c778d3bd6a034b520163ff67cb0589','moss-marker-4x4-001','86709c917d48e4b126aaf13eb8183ffe370ec799c66beaa263a07ad8237b4467');
CREATE TABLE records (
        number INTEGER PRIMARY KEY AUTOINCREMENT, chart TEXT NOT NULL, pin TEXT NOT NULL,
        millis INTEGER NOT NULL, name TEXT, finished REAL NOT NULL
    );
INSERT INTO "records" VALUES(1,'moss-marker-4x4-001','86709c917d48e4b126aaf13eb8183ffe370ec799c66beaa263a07ad8237b4467',12500,'Quartz',1000012.5);
CREATE INDEX attempts_by_player ON attempts (player, chart, pin);
CREATE INDEX attempts_by_age ON attempts (started);
CREATE INDEX records_by_time ON records (chart, pin, millis, finished);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('records',1);
COMMIT;
