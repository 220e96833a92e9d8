-- A room as format 1 stores it. Every later release must open this.
CREATE TABLE rooms (name TEXT PRIMARY KEY, state TEXT NOT NULL, changed REAL NOT NULL);
INSERT INTO rooms VALUES ('algebra', '{"name":"Algebra","size":2,"seats":[{"name":"Player 1","key":"hash","left":false,"drawn":"5h"},{"name":"Computer 1","key":null,"left":false,"drawn":null}],"dealer":0,"shuffle":"(1 52)","game":{"hands":[["Qs","5h"],["5s"]],"discards":[[["As","Ah"]],[]],"holder":0,"offered":true},"events":["Player 1 dealt."],"turn_began":0.0,"version":7}', 0.0);
PRAGMA user_version = 1;
