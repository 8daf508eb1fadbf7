SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.chatplan_format (
    version integer NOT NULL
);
CREATE TABLE public.chatplan_leases (
    chat text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    activity text NOT NULL,
    expires bigint NOT NULL
);
CREATE TABLE public.chatplan_records (
    chat text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
COPY public.chatplan_format (version) FROM stdin;
1
\.
COPY public.chatplan_leases (chat, agent, activity, expires) FROM stdin;
\.
COPY public.chatplan_records (chat, key, value) FROM stdin;
sample	node/lwk2jd	{"key":"node/lwk2jd","kind":"group","id":"lwk2jd","rank":"a0","title":"Ship it"}
sample	mark/1	{"key":"mark/1","n":1,"name":"planned","at":"2026-12-25T20:17:39.493Z"}
sample	node/b9nr6c	{"key":"node/b9nr6c","kind":"step","id":"b9nr6c","group":"lwk2jd","rank":"a0","title":"Build","status":"done","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:39.544Z"}
sample	saved/1/b9nr6c	{"key":"saved/1/b9nr6c","node":{"kind":"step","id":"b9nr6c","group":"lwk2jd","rank":"a0","title":"Build","status":"pending","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:38.843Z"}}
sample	node/rmrksb	{"key":"node/rmrksb","kind":"step","id":"rmrksb","group":"lwk2jd","rank":"a1","title":"Deploy","status":"pending","note":"Needs a key","blocked":true,"createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:39.590Z"}
sample	saved/1/rmrksb	{"key":"saved/1/rmrksb","node":{"kind":"step","id":"rmrksb","group":"lwk2jd","rank":"a1","title":"Deploy","status":"pending","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:38.843Z"}}
sample	node/xcx438	{"key":"node/xcx438","kind":"step","id":"xcx438","group":"lwk2jd","rank":"a3","title":"Verify","status":"pending","createdAt":"2026-12-25T20:17:39.626Z","updatedAt":"2026-12-25T20:17:39.626Z"}
sample	call/1	{"key":"call/1","n":1,"id":"29u6j062441tv","what":"jn48bg8gbjh6","result":"{\\"ok\\":true,\\"text\\":\\"Added xcx438 \\\\\\"Verify\\\\\\" to \\\\\\"Ship it\\\\\\".\\",\\"hints\\":[],\\"item\\":{\\"id\\":\\"xcx438\\",\\"title\\":\\"Verify\\",\\"status\\":\\"pending\\",\\"origin\\":\\"agent\\",\\"createdAt\\":\\"2026-12-25T20:17:39.626Z\\",\\"updatedAt\\":\\"2026-12-25T20:17:39.626Z\\"}}"}
sample	saved/1/xcx438	{"key":"saved/1/xcx438"}
sample	node/hzvcf9	{"key":"node/hzvcf9","kind":"step","id":"hzvcf9","group":"lwk2jd","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:38.843Z","removal":1,"barred":true}
sample	untold/hzvcf9	{"key":"untold/hzvcf9","node":{"kind":"step","id":"hzvcf9","group":"lwk2jd","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:38.843Z"}}
sample	saved/1/hzvcf9	{"key":"saved/1/hzvcf9","node":{"kind":"step","id":"hzvcf9","group":"lwk2jd","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:17:38.843Z","updatedAt":"2026-12-25T20:17:38.843Z"}}
sample	head	{"key":"head","format":1,"stamp":"s2kuq0vn6dtrxy","records":15,"updatedAt":"2026-12-25T20:17:39.726Z","revision":6,"nodes":6,"done":1,"total":4,"untold":2,"born":1798229858843,"lastId":179338766,"calls":1,"lastMark":1,"concerns":" lwk2jd ","epoch":"e4bw505nm2num","version":6,"tag":"t2v0kmls7fwdu0"}
sample	node/np3vp7	{"key":"node/np3vp7","kind":"own","id":"np3vp7","rank":"a0","title":"Café ☕","status":"pending","note":"Two\\nlines","createdAt":"2026-12-25T20:17:39.726Z","updatedAt":"2026-12-25T20:17:39.726Z"}
sample	untold/np3vp7	{"key":"untold/np3vp7"}
sample	saved/1/np3vp7	{"key":"saved/1/np3vp7"}
\.
ALTER TABLE ONLY public.chatplan_leases
    ADD CONSTRAINT chatplan_leases_pkey PRIMARY KEY (chat, agent);
ALTER TABLE ONLY public.chatplan_records
    ADD CONSTRAINT chatplan_records_pkey PRIMARY KEY (chat, key);
