-- The tables of chatplan, in format 1. Text cannot hold NUL, so in a chat's id and an agent's name a
-- backslash is stored as \\ and NUL as \0.

CREATE TABLE chatplan_format (version integer NOT NULL);
INSERT INTO chatplan_format VALUES (1);

CREATE TABLE chatplan_records (
  chat  text COLLATE "C",
  key   text COLLATE "C",
  value text NOT NULL,
  PRIMARY KEY (chat, key)
);

CREATE TABLE chatplan_leases (
  chat     text COLLATE "C",
  agent    text COLLATE "C", -- '' for the lead
  activity text NOT NULL,
  expires  bigint NOT NULL, -- milliseconds since 1970
  PRIMARY KEY (chat, agent)
);

INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'call/1', E'{"key":"call/1","n":1,"id":"8wbeadwqmo6o","what":"udm9k7xgnrnr","result":"{\\"ok\\":true,\\"text\\":\\"gs964w \\\\\\"Build\\\\\\" is in_progress.\\",\\"hints\\":[],\\"item\\":{\\"id\\":\\"gs964w\\",\\"title\\":\\"Build\\",\\"status\\":\\"in_progress\\",\\"origin\\":\\"agent\\",\\"agent\\":\\"scout\\",\\"createdAt\\":\\"2026-12-25T20:18:21.362Z\\",\\"updatedAt\\":\\"2026-12-25T20:18:21.379Z\\"}}"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'head', '{"key":"head","format":2,"stamp":"s21lqlzr2e98c8","records":24,"updatedAt":"2026-12-25T20:18:21.397Z","revision":10,"nodes":9,"total":6,"current":"Build","untold":5,"born":1798229901362,"lastId":190352299,"calls":1,"lastMark":1,"review":true,"epoch":"e3tfnb0mt0wjek","version":10,"tag":"t3jvs6m9e88lck"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'mark/1', '{"key":"mark/1","n":1,"name":"m1","at":"2026-12-25T20:18:21.382Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/cwlh2s', '{"key":"node/cwlh2s","kind":"step","id":"cwlh2s","group":"qg7fgx","rank":"a3","title":"Tweet","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z","removal":1,"barred":true}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/gs964w', '{"key":"node/gs964w","kind":"step","id":"gs964w","group":"qg7fgx","rank":"a0","title":"Build","status":"in_progress","agent":"scout","links":[{"title":"Run 7","url":"https://ci.example/7"}],"createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.381Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/jmr3bq', '{"key":"node/jmr3bq","kind":"group","id":"jmr3bq","rank":"a1","title":"Announce","held":true}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/mkhqdt', '{"key":"node/mkhqdt","kind":"step","id":"mkhqdt","group":"qg7fgx","rank":"a0a0","title":"Test on staging","status":"pending","pinned":true,"createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.386Z","former":"Test","moves":1}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/pczlln', '{"key":"node/pczlln","kind":"step","id":"pczlln","group":"qg7fgx","rank":"a2","title":"Back up","status":"pending","origin":"user","pinned":true,"createdAt":"2026-12-25T20:18:21.393Z","updatedAt":"2026-12-25T20:18:21.393Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/qg7fgx', '{"key":"node/qg7fgx","kind":"group","id":"qg7fgx","rank":"a0","title":"Ship","ordered":true}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/r9n9nr', '{"key":"node/r9n9nr","kind":"step","id":"r9n9nr","group":"qg7fgx","rank":"a4","title":"Deploy","status":"pending","pinned":true,"held":true,"createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.396Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/v7dxqv', '{"key":"node/v7dxqv","kind":"step","id":"v7dxqv","group":"qg7fgx","rank":"a1","title":"Lint","status":"pending","userNote":"Only the new files","pinned":true,"createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.395Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'node/xzvsxp', '{"key":"node/xzvsxp","kind":"step","id":"xzvsxp","group":"jmr3bq","rank":"a0","title":"Write the post","status":"pending","createdAt":"2026-12-25T20:18:21.384Z","updatedAt":"2026-12-25T20:18:21.384Z"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/cwlh2s', '{"key":"saved/1/cwlh2s","node":{"kind":"step","id":"cwlh2s","group":"qg7fgx","rank":"a3","title":"Tweet","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/jmr3bq', '{"key":"saved/1/jmr3bq"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/mkhqdt', '{"key":"saved/1/mkhqdt","node":{"kind":"step","id":"mkhqdt","group":"qg7fgx","rank":"a2","title":"Test","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/pczlln', '{"key":"saved/1/pczlln"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/qg7fgx', '{"key":"saved/1/qg7fgx","node":{"kind":"group","id":"qg7fgx","rank":"a0","title":"Ship"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/r9n9nr', '{"key":"saved/1/r9n9nr","node":{"kind":"step","id":"r9n9nr","group":"qg7fgx","rank":"a4","title":"Deploy","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/v7dxqv', '{"key":"saved/1/v7dxqv","node":{"kind":"step","id":"v7dxqv","group":"qg7fgx","rank":"a1","title":"Lint","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'saved/1/xzvsxp', '{"key":"saved/1/xzvsxp"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'untold/cwlh2s', '{"key":"untold/cwlh2s","node":{"kind":"step","id":"cwlh2s","group":"qg7fgx","rank":"a3","title":"Tweet","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'untold/mkhqdt', '{"key":"untold/mkhqdt","node":{"kind":"step","id":"mkhqdt","group":"qg7fgx","rank":"a2","title":"Test","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'untold/pczlln', '{"key":"untold/pczlln"}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'untold/r9n9nr', '{"key":"untold/r9n9nr","node":{"kind":"step","id":"r9n9nr","group":"qg7fgx","rank":"a4","title":"Deploy","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
INSERT INTO chatplan_records VALUES (E'team\\\\ñandú', 'untold/v7dxqv', '{"key":"untold/v7dxqv","node":{"kind":"step","id":"v7dxqv","group":"qg7fgx","rank":"a1","title":"Lint","status":"pending","createdAt":"2026-12-25T20:18:21.362Z","updatedAt":"2026-12-25T20:18:21.362Z"}}');
