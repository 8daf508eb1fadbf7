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
sample	node/g848dw	{"key":"node/g848dw","kind":"group","id":"g848dw","rank":"a0","title":"Ship it"}
sample	mark/1	{"key":"mark/1","n":1,"name":"planned","at":"2026-12-25T20:22:49.378Z"}
steered	node/bt4njx	{"key":"node/bt4njx","kind":"step","id":"bt4njx","group":"pfpkx4","rank":"a1a0","title":"Proofread","status":"pending","origin":"user","pinned":true,"createdAt":"2026-12-25T20:22:49.953Z","updatedAt":"2026-12-25T20:22:49.953Z"}
sample	node/wl7z2v	{"key":"node/wl7z2v","kind":"step","id":"wl7z2v","group":"g848dw","rank":"a0","title":"Build","status":"done","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:49.417Z"}
sample	saved/1/wl7z2v	{"key":"saved/1/wl7z2v","node":{"kind":"step","id":"wl7z2v","group":"g848dw","rank":"a0","title":"Build","status":"pending","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:48.839Z"}}
steered	untold/bt4njx	{"key":"untold/bt4njx"}
sample	node/mzbrnt	{"key":"node/mzbrnt","kind":"step","id":"mzbrnt","group":"g848dw","rank":"a1","title":"Deploy","status":"pending","note":"Needs a key","blocked":true,"createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:49.467Z"}
sample	saved/1/mzbrnt	{"key":"saved/1/mzbrnt","node":{"kind":"step","id":"mzbrnt","group":"g848dw","rank":"a1","title":"Deploy","status":"pending","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:48.839Z"}}
steered	node/frscl3	{"key":"node/frscl3","kind":"step","id":"frscl3","group":"pfpkx4","rank":"a0","title":"Research","status":"in_progress","agent":"scout","links":[{"title":"Sources","url":"https://example.com/sources"}],"createdAt":"2026-12-25T20:22:49.699Z","updatedAt":"2026-12-25T20:22:49.846Z"}
sample	node/spjbxr	{"key":"node/spjbxr","kind":"step","id":"spjbxr","group":"g848dw","rank":"a3","title":"Verify","status":"pending","createdAt":"2026-12-25T20:22:49.505Z","updatedAt":"2026-12-25T20:22:49.505Z"}
sample	call/1	{"key":"call/1","n":1,"id":"29u6j062441tv","what":"jn48bg8gbjh6","result":"{\\"ok\\":true,\\"text\\":\\"Added spjbxr \\\\\\"Verify\\\\\\" to \\\\\\"Ship it\\\\\\".\\",\\"hints\\":[],\\"item\\":{\\"id\\":\\"spjbxr\\",\\"title\\":\\"Verify\\",\\"status\\":\\"pending\\",\\"origin\\":\\"agent\\",\\"createdAt\\":\\"2026-12-25T20:22:49.505Z\\",\\"updatedAt\\":\\"2026-12-25T20:22:49.505Z\\"}}"}
sample	saved/1/spjbxr	{"key":"saved/1/spjbxr"}
steered	head	{"key":"head","format":2,"stamp":"s3rzihdum49us3","records":8,"updatedAt":"2026-12-25T20:22:49.992Z","revision":7,"nodes":5,"total":4,"current":"Research","untold":3,"born":1798230169699,"lastId":9710811,"concerns":" pfpkx4/3aaq52c0eb1q4 ","epoch":"e2h84bcd4qxwmb","version":7,"tag":"tkfojkzu8b2g"}
sample	node/dcfkbs	{"key":"node/dcfkbs","kind":"step","id":"dcfkbs","group":"g848dw","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:48.839Z","removal":1,"barred":true}
sample	untold/dcfkbs	{"key":"untold/dcfkbs","node":{"kind":"step","id":"dcfkbs","group":"g848dw","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:48.839Z"}}
sample	saved/1/dcfkbs	{"key":"saved/1/dcfkbs","node":{"kind":"step","id":"dcfkbs","group":"g848dw","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-25T20:22:48.839Z","updatedAt":"2026-12-25T20:22:48.839Z"}}
sample	head	{"key":"head","format":1,"stamp":"s10gagpby4c7m8","records":15,"updatedAt":"2026-12-25T20:22:49.584Z","revision":6,"nodes":6,"done":1,"total":4,"untold":2,"born":1798230168839,"lastId":116363085,"calls":1,"lastMark":1,"concerns":" g848dw ","epoch":"e3odyfogqwi5g8","version":6,"tag":"t3trarcmuxjf03"}
sample	node/j3l4lq	{"key":"node/j3l4lq","kind":"own","id":"j3l4lq","rank":"a0","title":"Café ☕","status":"pending","note":"Two\\nlines","createdAt":"2026-12-25T20:22:49.584Z","updatedAt":"2026-12-25T20:22:49.584Z"}
sample	untold/j3l4lq	{"key":"untold/j3l4lq"}
sample	saved/1/j3l4lq	{"key":"saved/1/j3l4lq"}
steered	node/pfpkx4	{"key":"node/pfpkx4","kind":"group","id":"pfpkx4","rank":"a0","title":"Write it"}
steered	node/lhzvvz	{"key":"node/lhzvvz","kind":"step","id":"lhzvvz","group":"pfpkx4","rank":"a2","title":"Publish","status":"pending","pinned":true,"held":true,"createdAt":"2026-12-25T20:22:49.699Z","updatedAt":"2026-12-25T20:22:49.992Z"}
steered	untold/t5v482	{"key":"untold/t5v482","node":{"kind":"step","id":"t5v482","group":"pfpkx4","rank":"a1","title":"Draft","status":"pending","createdAt":"2026-12-25T20:22:49.699Z","updatedAt":"2026-12-25T20:22:49.699Z"}}
steered	node/t5v482	{"key":"node/t5v482","kind":"step","id":"t5v482","group":"pfpkx4","rank":"a1","title":"Draft in Spanish","status":"pending","userNote":"Keep it short","pinned":true,"createdAt":"2026-12-25T20:22:49.699Z","updatedAt":"2026-12-25T20:22:49.929Z","former":"Draft"}
steered	untold/lhzvvz	{"key":"untold/lhzvvz","node":{"kind":"step","id":"lhzvvz","group":"pfpkx4","rank":"a2","title":"Publish","status":"pending","createdAt":"2026-12-25T20:22:49.699Z","updatedAt":"2026-12-25T20:22:49.699Z"}}
\.
ALTER TABLE ONLY public.chatplan_leases
    ADD CONSTRAINT chatplan_leases_pkey PRIMARY KEY (chat, agent);
ALTER TABLE ONLY public.chatplan_records
    ADD CONSTRAINT chatplan_records_pkey PRIMARY KEY (chat, key);
