-- scores.sqlite in format 1. This file never changes.
PRAGMA application_id = 1380084834;
PRAGMA user_version = 1;
CREATE TABLE scores(hash INTEGER, dialect INTEGER, mode TEXT, difficulty INTEGER, part INTEGER, points INTEGER,
                    accuracy INTEGER, combo INTEGER, rank TEXT, cleared INTEGER, replay BLOB,
                    UNIQUE(hash, dialect, mode, difficulty, part));
CREATE TABLE favourites(hash INTEGER, dialect INTEGER, PRIMARY KEY(hash, dialect)) WITHOUT ROWID;
INSERT INTO scores VALUES(0xFEDCBA9876543210, 1, 'ride', 2, -1, 48000, 9100, 77, 'A', 1, x''),
                         (0xFEDCBA9876543210, 1, 'ride', 2, 3, 10, 100, 1, 'F', 0, x'');
INSERT INTO favourites VALUES(0xFEDCBA9876543210, 1);
