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
sample	head	{"key":"head","format":2,"stamp":"s14nr7gxr4h6da","records":17,"updatedAt":"2026-12-30T06:48:01.052Z","revision":4,"nodes":15,"done":1,"total":7,"born":1798613278427,"lastId":37955114,"concerns":" dw8c9v wwpb4f ","epoch":"et3orc8ilj6gp","version":5,"tag":"t1aeeruybsaffb","former":"e3e88t5gf5pc1s","log":"\\n2 t2mru0uawkd9o9 #ij8deigigkjvt \\n3 t3btg4lyz9geur wwpb4f #i23b3mlcnxkphr \\n4 t1b651aqwewxln ln9nvq.removal \\n5 t1aeeruybsaffb dh3bf3 ","logPages":1}
sample	node/plzcxt	{"key":"node/plzcxt","kind":"group","id":"plzcxt","rank":"a0","title":"Ship it"}
sample	node/fx35ls	{"key":"node/fx35ls","kind":"step","id":"fx35ls","group":"plzcxt","rank":"a0","title":"Build","status":"pending","createdAt":"2026-12-30T06:47:56.230Z","updatedAt":"2026-12-30T06:47:56.230Z"}
sample	node/vb6v8r	{"key":"node/vb6v8r","kind":"step","id":"vb6v8r","group":"plzcxt","rank":"a1","title":"Deploy to staging","status":"pending","pinned":true,"createdAt":"2026-12-30T06:47:56.230Z","updatedAt":"2026-12-30T06:47:57.100Z","former":"Deploy\\nDeploy slowly"}
sample	node/b3dgjp	{"key":"node/b3dgjp","kind":"step","id":"b3dgjp","group":"plzcxt","rank":"a3","title":"Tweet","status":"pending","createdAt":"2026-12-30T06:47:56.230Z","updatedAt":"2026-12-30T06:47:56.230Z","removal":1,"barred":true,"alone":true}
sample	node/tbb5wt	{"key":"node/tbb5wt","kind":"group","id":"tbb5wt","rank":"a1","title":"Docs"}
sample	node/knfwks	{"key":"node/knfwks","kind":"step","id":"knfwks","group":"tbb5wt","rank":"a0","title":"Outline","status":"pending","createdAt":"2026-12-30T06:47:57.109Z","updatedAt":"2026-12-30T06:47:57.109Z","removal":3,"withGroup":true,"barred":true}
sample	node/z2jn7r	{"key":"node/z2jn7r","kind":"step","id":"z2jn7r","group":"tbb5wt","rank":"a1","title":"Draft","status":"pending","createdAt":"2026-12-30T06:47:57.109Z","updatedAt":"2026-12-30T06:47:57.109Z","removal":3,"withGroup":true,"barred":true}
sample	node/qdmgtq	{"key":"node/qdmgtq","kind":"step","id":"qdmgtq","group":"tbb5wt","rank":"a2","title":"Translate","status":"pending","createdAt":"2026-12-30T06:47:57.109Z","updatedAt":"2026-12-30T06:47:57.109Z","removal":2,"barred":true,"alone":true}
sample	node/gqp8hp	{"key":"node/gqp8hp","kind":"group","id":"gqp8hp","rank":"a2","title":"Manual","repeats":"tbb5wt"}
sample	node/v4sz5n	{"key":"node/v4sz5n","kind":"step","id":"v4sz5n","group":"gqp8hp","rank":"a0","title":"Outline","status":"done","createdAt":"2026-12-30T06:47:57.142Z","updatedAt":"2026-12-30T06:47:57.193Z"}
sample	node/mgwrrm	{"key":"node/mgwrrm","kind":"step","id":"mgwrrm","group":"gqp8hp","rank":"a1","title":"Draft","status":"pending","createdAt":"2026-12-30T06:47:57.142Z","updatedAt":"2026-12-30T06:47:57.142Z"}
sample	node/dw8c9v	{"key":"node/dw8c9v","kind":"own","id":"dw8c9v","rank":"a0","title":"Mine","status":"pending","createdAt":"2026-12-30T06:47:57.075Z","updatedAt":"2026-12-30T06:47:57.075Z"}
sample	client/~1	{"key":"client/~1","lines":"\\n1 tee0g1dzifls2 \\n0 t1brpihie30vwf plzcxt fx35ls vb6v8r ln9nvq b3dgjp \\n0 t1y3o57b3tdnfd dw8c9v #i38byck1xsdv9b b3dgjp.removal #i1mgmzpkgxayha \\n0 t268ettn3lfq6t vb6v8r.title vb6v8r.pinned #iiwe305r5v62b vb6v8r.title #i1zmm7gjj1d04h tbb5wt knfwks z2jn7r qdmgtq #i2z658xyit7o1u qdmgtq.removal #ibxjomwb25cyh gqp8hp v4sz5n mgwrrm #i2yua9oleummc9 \\n0 ta9u27lnexqc8 gqp8hp.held #imece7276i1ia knfwks.removal z2jn7r.removal #i2g6rnliedy21t v4sz5n.status #i38obf5zc07uxl "}
deleted	head	{"key":"head","format":1,"stamp":"s39va9v11li2l","revision":2,"deletedAt":1798613278790,"buried":" c39hfexqhmjker e1uv0286hjlcc9"}
sample	node/dh3bf3	{"key":"node/dh3bf3","kind":"step","id":"dh3bf3","group":"plzcxt","rank":"a4","title":"Verify","status":"pending","createdAt":"2026-12-30T06:48:01.052Z","updatedAt":"2026-12-30T06:48:01.052Z"}
sample	node/wwpb4f	{"key":"node/wwpb4f","kind":"own","id":"wwpb4f","rank":"a1","title":"Unanswered","status":"pending","createdAt":"2026-12-30T06:47:59.822Z","updatedAt":"2026-12-30T06:47:59.822Z"}
sample	client/cpacsml6oa2b5	{"key":"client/cpacsml6oa2b5","secret":"s2q56daryjc3ne","version":3,"last":12,"lastId":"i23b3mlcnxkphr"}
sample	node/ln9nvq	{"key":"node/ln9nvq","kind":"step","id":"ln9nvq","group":"plzcxt","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-30T06:47:56.230Z","updatedAt":"2026-12-30T06:47:56.230Z","removal":4,"barred":true,"alone":true}
\.
ALTER TABLE ONLY public.chatplan_leases
    ADD CONSTRAINT chatplan_leases_pkey PRIMARY KEY (chat, agent);
ALTER TABLE ONLY public.chatplan_records
    ADD CONSTRAINT chatplan_records_pkey PRIMARY KEY (chat, key);
