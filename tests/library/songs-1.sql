-- songs.sqlite in format 1. This file never changes.
PRAGMA application_id = 1380084834;
PRAGMA user_version = 1;
CREATE TABLE places(path BLOB PRIMARY KEY, url BLOB) WITHOUT ROWID;
CREATE TABLE files(id INTEGER PRIMARY KEY, path BLOB UNIQUE, url BLOB, stamp INTEGER, found INTEGER);
CREATE TABLE findings(file INTEGER, position INTEGER, member BLOB, cause TEXT, hash INTEGER, dialect INTEGER,
                      title TEXT, format TEXT, length INTEGER, rating INTEGER, shape BLOB,
                      PRIMARY KEY(file, position)) WITHOUT ROWID;
INSERT INTO places VALUES(CAST('/p.zip' AS BLOB), x'');
INSERT INTO files VALUES(1, CAST('/p.zip' AS BLOB), x'', 5, 6);
INSERT INTO findings VALUES(1, 0, CAST('a.tkm' AS BLOB), '', 0xFEDCBA9876543210, 1, 'Old Song', 'mod', 96000, 4,
                            CAST(x'0102' || zeroblob(126) AS BLOB)),
                           (1, 1, CAST('b.mid' AS BLOB), 'the file is empty', 0, 0, '', '', 0, 1, zeroblob(128));
