-- A bank as format 2 stores it. Never edit this: later versions must open it as it is.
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
            served INTEGER NOT NULL DEFAULT 0, without_negatives INTEGER,  -- rises with each random draw
            UNIQUE (text, rules, action, n)
        );
INSERT INTO "puzzle" VALUES(1,'6-5=3','move',1,'{"max_number": 99, "ops": "+-*"}',0,0,1,'hard',1,0,NULL);
INSERT INTO "puzzle" VALUES(301,'08+1=3','add',2,'{"leading_zeros": true, "rules": "classic", "shapes": ["open-9"]}',1,0,0,NULL,NULL,0,NULL);
INSERT INTO "puzzle" VALUES(302,'5+7=9','move',NULL,'{}',1,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE removed(
  id INT,
  text TEXT,
  "action" TEXT,
  n INT,
  rules TEXT,
  mine INT,
  already_true INT,
  solvable INT,
  difficulty TEXT,
  level INT,
  served INT,
  without_negatives INT
);
CREATE TABLE stocked (family TEXT PRIMARY KEY, count INTEGER NOT NULL);
INSERT INTO "stocked" VALUES('equations',300);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzle',302);
COMMIT;
PRAGMA application_id = 1299473256;
PRAGMA user_version = 2;
