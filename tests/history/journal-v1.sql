-- A journal in format version 1. It is frozen: every release must open it.
PRAGMA auto_vacuum = INCREMENTAL;
PRAGMA application_id = 1802658937;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
    object INTEGER NOT NULL, uid TEXT NOT NULL, count INTEGER NOT NULL, time REAL NOT NULL, first_time REAL,
    type TEXT NOT NULL, reason TEXT NOT NULL, message TEXT NOT NULL,
    UNIQUE (object, uid, count));
INSERT INTO "events" VALUES(1,'uid-logs.Updating',1,1773295500.0,1773295500.0,'Normal','Updating','it is Updating');
CREATE TABLE journal (cluster TEXT NOT NULL, horizon REAL);
INSERT INTO "journal" VALUES('https://cluster.test',1772690702.0);
CREATE TABLE objects (
    id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE,
    api_version TEXT NOT NULL, kind TEXT NOT NULL, namespace TEXT, name TEXT NOT NULL, labels TEXT NOT NULL,
    created REAL, gone REAL, departure TEXT,
    era INTEGER NOT NULL DEFAULT 0, version TEXT NOT NULL, seen REAL NOT NULL, state BLOB NOT NULL);
INSERT INTO "objects" VALUES(1,'uid-logs','example.test/v1','Bucket','shop','logs','{"lease-expiration":"320"}',1773208800.0,1773295520.0,'deleted',0,'16',1773295520.0,X'7801758FC16EC3200C86DFC5E72425748D34CE7B822ABDF446C0EB504940E04CDBAABCFB1CA65495A65E6DFFDFF7FB069F98B20B1328683BA8E0DDA1B719D40D46246D35E9C6EB017D6E3CEA8C357E459734FD25F65270E47E78C109B79DAC2047344D763F084A2E15983059B7060BFD88DA7EAF9A4C9A661E419F66645A624DA9738A7D78D3B4CEB29B0C53400AD9D5625FB7B2179D120725E499D797102C28E2FCC21E068EB138AEF38086FCEE14F90FDC3D02DA02104A881530CCE68A5473434AC17B4C5BE45EEE89F969F0D1B59595C5F5817EDCF0FFAF5ED4E1F50CCBF20B80097CE1');
CREATE TABLE observations (
    id INTEGER PRIMARY KEY, object INTEGER NOT NULL, era INTEGER NOT NULL, version TEXT NOT NULL,
    arrival TEXT NOT NULL, time REAL NOT NULL, drops INTEGER NOT NULL, transitions TEXT NOT NULL, changes TEXT NOT NULL,
    UNIQUE (object, era, version, arrival));
INSERT INTO "observations" VALUES(1,1,0,'3','first',1773295200.0,0,'[{"condition":"Ready","from":null,"to":{"status":"True","reason":"UpToDate","since":"2026-03-11T06:00:00Z","good":true}}]','[]');
INSERT INTO "observations" VALUES(2,1,0,'4','watched',1773295209.0,0,'[]','[{"path":"metadata.labels.lease-expiration","old":null,"new":"9","manager":"bucket-controller","time":"2026-03-12T06:00:09Z","values":"shown"}]');
INSERT INTO "observations" VALUES(3,1,0,'5','watched',1773295210.0,1,'[{"condition":"Ready","from":"True","to":{"status":"False","reason":"Updating","since":"2026-03-12T06:00:10Z","good":false},"drop":true}]','[]');
INSERT INTO "observations" VALUES(4,1,0,'6','watched',1773295212.0,0,'[{"condition":"Ready","from":"False","to":{"status":"True","reason":"UpToDate","since":"2026-03-12T06:00:12Z","good":true}}]','[]');
INSERT INTO "observations" VALUES(5,1,0,'7','watched',1773295309.0,0,'[]','[{"path":"metadata.labels.lease-expiration","old":"9","new":"109","manager":"bucket-controller","time":"2026-03-12T06:01:49Z","values":"shown"}]');
INSERT INTO "observations" VALUES(6,1,0,'8','watched',1773295310.0,1,'[{"condition":"Ready","from":"True","to":{"status":"False","reason":"Updating","since":"2026-03-12T06:01:50Z","good":false},"drop":true}]','[]');
INSERT INTO "observations" VALUES(7,1,0,'9','watched',1773295312.0,0,'[{"condition":"Ready","from":"False","to":{"status":"True","reason":"UpToDate","since":"2026-03-12T06:01:52Z","good":true}}]','[]');
INSERT INTO "observations" VALUES(8,1,0,'10','watched',1773295409.0,0,'[]','[{"path":"metadata.labels.lease-expiration","old":"109","new":"209","manager":"bucket-controller","time":"2026-03-12T06:03:29Z","values":"shown"}]');
INSERT INTO "observations" VALUES(9,1,0,'11','watched',1773295410.0,1,'[{"condition":"Ready","from":"True","to":{"status":"False","reason":"Updating","since":"2026-03-12T06:03:30Z","good":false},"drop":true}]','[]');
INSERT INTO "observations" VALUES(10,1,0,'12','watched',1773295412.0,0,'[{"condition":"Ready","from":"False","to":{"status":"True","reason":"UpToDate","since":"2026-03-12T06:03:32Z","good":true}}]','[]');
INSERT INTO "observations" VALUES(11,1,0,'13','watched',1773295499.0,0,'[]','[{"path":"spec.size","old":1,"new":2,"manager":"helm","time":"2026-03-12T06:04:59Z","values":"shown"}]');
INSERT INTO "observations" VALUES(12,1,0,'14','watched',1773295500.0,1,'[{"condition":"Ready","from":"True","to":{"status":"False","reason":"Updating","since":"2026-03-12T06:05:00Z","good":false},"drop":true}]','[]');
INSERT INTO "observations" VALUES(13,1,0,'15','watched',1773295502.0,0,'[{"condition":"Ready","from":"False","to":{"status":"True","reason":"UpToDate","since":"2026-03-12T06:05:02Z","good":true}}]','[]');
INSERT INTO "observations" VALUES(14,1,0,'16','watched',1773295520.0,0,'[]','[{"path":"metadata.labels.lease-expiration","old":"209","new":"320","manager":"bucket-controller","time":"2026-03-12T06:05:20Z","values":"shown"}]');
CREATE TABLE outages (watch INTEGER NOT NULL, start REAL NOT NULL, until REAL NOT NULL, reason TEXT NOT NULL);
INSERT INTO "outages" VALUES(1,1773295450.0,1773295460.0,'the watch was down: connection reset');
CREATE TABLE sightings (object INTEGER NOT NULL, watch INTEGER NOT NULL, start REAL NOT NULL, until REAL);
INSERT INTO "sightings" VALUES(1,1,1773295200.0,1773295520.0);
CREATE TABLE watches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, start REAL NOT NULL, until REAL NOT NULL, ending TEXT NOT NULL DEFAULT '');
INSERT INTO "watches" VALUES(1,1773295200.0,1773295530.0,'the recorder was stopped');
CREATE INDEX objects_by_kind ON objects (kind, namespace, name);
CREATE INDEX observations_by_time ON observations (time);
CREATE INDEX drops_by_time ON observations (time, object) WHERE drops > 0;
CREATE INDEX lists_by_object ON observations (object) WHERE arrival = 'listed';
CREATE INDEX events_by_time ON events (time);
CREATE INDEX sightings_by_object ON sightings (object, watch);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('watches',1);
INSERT INTO "sqlite_sequence" VALUES('objects',1);
COMMIT;
