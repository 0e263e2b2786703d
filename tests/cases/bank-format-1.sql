-- A bank as format 1 stores it. Never edit this: later versions must open it as it is.
BEGIN TRANSACTION;
CREATE TABLE puzzle (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            text TEXT NOT NULL,
            action TEXT NOT NULL,
            n INTEGER,          -- NULL until the fewest moves that work are known
            rules TEXT NOT NULL,    -- JSON
            mine INTEGER NOT NULL,
            already_true INTEGER,   -- NULL until graded
            solvable INTEGER,   -- NULL also if the search was cut short
            difficulty TEXT,
            level INTEGER,
            served INTEGER NOT NULL DEFAULT 0,  -- rises with each random draw
            UNIQUE (text, rules, action, n)
        );
INSERT INTO "puzzle" VALUES(1,'6-5=3','move',1,'["standard", [], false, "+-*", 99]',0,0,1,'hard',1,0);
INSERT INTO "puzzle" VALUES(301,'08+1=3','add',2,'["classic", ["open-9"], true, "+-*/", null]',1,0,0,NULL,NULL,0);
INSERT INTO "puzzle" VALUES(302,'5+7=9','move',NULL,'["standard", [], false, "+-*/", null]',1,NULL,NULL,NULL,NULL,0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzle',302);
COMMIT;
PRAGMA application_id = 1299473256;
PRAGMA user_version = 1;
