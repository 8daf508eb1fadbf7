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
sample	node/qpdrn3	{"key":"node/qpdrn3","kind":"group","id":"qpdrn3","rank":"a0","title":"Ship it"}
sample	node/g3hkb2	{"key":"node/g3hkb2","kind":"step","id":"g3hkb2","group":"qpdrn3","rank":"a0","title":"Build","status":"pending","createdAt":"2026-12-31T21:15:11.111Z","updatedAt":"2026-12-31T21:15:11.111Z"}
sample	node/wflbxz	{"key":"node/wflbxz","kind":"step","id":"wflbxz","group":"qpdrn3","rank":"a1","title":"Deploy to staging","status":"pending","pinned":true,"createdAt":"2026-12-31T21:15:11.111Z","updatedAt":"2026-12-31T21:15:12.046Z","former":["Deploy","Deploy slowly"]}
sample	node/c5rt8w	{"key":"node/c5rt8w","kind":"step","id":"c5rt8w","group":"qpdrn3","rank":"a3","title":"Tweet","status":"pending","createdAt":"2026-12-31T21:15:11.111Z","updatedAt":"2026-12-31T21:15:11.111Z","removal":1,"barred":true}
sample	node/c5xxx3	{"key":"node/c5xxx3","kind":"group","id":"c5xxx3","rank":"a1","title":"Docs"}
sample	node/jt6h8z	{"key":"node/jt6h8z","kind":"step","id":"jt6h8z","group":"c5xxx3","rank":"a1","title":"Draft","status":"pending","createdAt":"2026-12-31T21:15:12.055Z","updatedAt":"2026-12-31T21:15:12.055Z","removal":3,"withGroup":true,"barred":true}
sample	node/x789vx	{"key":"node/x789vx","kind":"step","id":"x789vx","group":"c5xxx3","rank":"a2","title":"Translate","status":"pending","createdAt":"2026-12-31T21:15:12.055Z","updatedAt":"2026-12-31T21:15:12.055Z","removal":2,"barred":true}
sample	node/plc3jw	{"key":"node/plc3jw","kind":"group","id":"plc3jw","rank":"a2","title":"Manual","holds":1,"replaces":["c5xxx3"]}
sample	node/fxgs6v	{"key":"node/fxgs6v","kind":"step","id":"fxgs6v","group":"plc3jw","rank":"a0","title":"Outline","status":"done","finishedAt":"2026-12-31T21:15:12.225Z","createdAt":"2026-12-31T21:15:12.127Z","updatedAt":"2026-12-31T21:15:12.225Z"}
sample	node/vbklst	{"key":"node/vbklst","kind":"step","id":"vbklst","group":"plc3jw","rank":"a1","title":"Draft","status":"pending","createdAt":"2026-12-31T21:15:12.127Z","updatedAt":"2026-12-31T21:15:12.127Z"}
sample	node/lnndgs	{"key":"node/lnndgs","kind":"group","id":"lnndgs","rank":"a3","title":"Audit"}
sample	node/b2q54r	{"key":"node/b2q54r","kind":"step","id":"b2q54r","group":"lnndgs","rank":"a0","title":"Scan","status":"done","checked":true,"work":[{"tool":"scanner","runs":2,"failures":1}],"lastTool":"scanner","startedAt":"2026-12-31T21:15:12.255Z","finishedAt":"2026-12-31T21:15:12.335Z","createdAt":"2026-12-31T21:15:12.255Z","updatedAt":"2026-12-31T21:15:12.335Z"}
sample	node/rdtwqq	{"key":"node/rdtwqq","kind":"step","id":"rdtwqq","group":"lnndgs","rank":"a1","title":"Patch","status":"done","note":"Nothing was found","skipped":true,"finishedAt":"2026-12-31T21:15:12.348Z","createdAt":"2026-12-31T21:15:12.255Z","updatedAt":"2026-12-31T21:15:12.348Z"}
sample	node/mrt7b4	{"key":"node/mrt7b4","kind":"own","id":"mrt7b4","rank":"a0","title":"Mine","status":"pending","createdAt":"2026-12-31T21:15:11.997Z","updatedAt":"2026-12-31T21:15:11.997Z"}
sample	node/d2obbkwc527dt4	{"key":"node/d2obbkwc527dt4","kind":"dropped","id":"d2obbkwc527dt4","group":"lnndgs","rank":"a2","title":"Archive","status":"pending","createdAt":"2026-12-31T21:15:12.255Z","updatedAt":"2026-12-31T21:15:12.255Z","drop":1,"step":"hqxpdp","task":"Audit"}
sample	client/~1	{"key":"client/~1","lines":"\\n1 t1o7y7v3slviuk \\n0 tjlmcw175i2d0 qpdrn3 g3hkb2 wflbxz mrn4lx c5rt8w \\n0 t2cqpxcn6l5m2s mrt7b4 #i3iiun0atnwnb5 c5rt8w.removal #i1yssd6mxnar1h \\n0 t16o9wg9nbyle5 wflbxz.title wflbxz.pinned #i39313ms801088 wflbxz.title #i2vpjina0p84a6 c5xxx3 sh3ql2 jt6h8z x789vx #i3la6n4yoi400r x789vx.removal #i2s63zelpi8ahc sh3ql2 d32zbra916xlyf #i43ma3ugk2wwv d32zbra916xlyf plc3jw fxgs6v vbklst #i14lv4nzogb8fu \\n0 t25p43xonl33jm plc3jw.held #i36lvcfmhyi1ea jt6h8z.removal #i3bwpam6wnt721 fxgs6v.status #i3vv39fpemjhxy \\n0 t2lsx6izyhb3qx lnndgs b2q54r rdtwqq hqxpdp #i3ller6m852tqs b2q54r.work #i2g2g0wrc6r0kz hqxpdp d2obbkwc527dt4 #i3b31m7c2twfyw \\n0 t3qlsno5908bf5 b2q54r.status #i2qbn8tgizgccr b2q54r.status #i138fqge95gkbn rdtwqq.status rdtwqq.note #i3efjk7xja3u9v "}
deleted	head	{"key":"head","format":3,"stamp":"swiivw4s505tn","revision":1,"deleted":["c1kmzj29d7c5q9","e5fu6geyg8lvl"]}
sample	head	{"key":"head","format":3,"stamp":"s38ujif6o5ou96","records":21,"updatedAt":"2026-12-31T21:15:16.790Z","revision":4,"nodes":18,"done":3,"total":9,"skipped":1,"dropped":1,"next":"g3hkb2","lastId":131978260,"concerns":["mrt7b4","kpvfcw"],"removed":["c5rt8w","jt6h8z","c5xxx3","x789vx","mrn4lx"],"epoch":"epznqe1pmz5c","version":5,"tag":"t1s52nxlfmcx6n","former":["e1f67n2y0fmlah"],"deleted":["e1i5gps16d0mpx"],"founder":["e1f67n2y0fmlah"],"log":"\\n2 t22qoekbkfxv8f #i3pjdxysxcmszf ~qpdrn3 ~g3hkb2 ~wflbxz ~mrn4lx ~c5rt8w ~c5xxx3 ~jt6h8z ~x789vx ~plc3jw ~fxgs6v ~vbklst ~lnndgs ~b2q54r ~rdtwqq ~mrt7b4 ~d2obbkwc527dt4 \\n3 tviep96m72sw3 kpvfcw #ilhwfev1o7tmz \\n4 t2p0o9dhxdb6up mrn4lx.removal \\n5 t1s52nxlfmcx6n kx2fwk ","logPages":1,"trail":"\\ns3sj0txt12wpv4 node/mrn4lx untold/mrn4lx\\nsl9jde35uya1p node/kx2fwk untold/kpvfcw untold/mrn4lx untold/mrt7b4 untold/wflbxz","trailPages":1}
sample	node/kpvfcw	{"key":"node/kpvfcw","kind":"own","id":"kpvfcw","rank":"a1","title":"Unanswered","status":"pending","createdAt":"2026-12-31T21:15:15.497Z","updatedAt":"2026-12-31T21:15:15.497Z"}
sample	client/c34howaqmr1du5	{"key":"client/c34howaqmr1du5","secret":"s14omva7y9rdyz","version":3,"last":19,"lastId":"ilhwfev1o7tmz"}
sample	trail/1	{"key":"trail/1","lines":"\\n\\ns1s5v5vs70yxp1 node/qpdrn3 node/g3hkb2 node/wflbxz node/mrn4lx node/c5rt8w node/c5xxx3 node/jt6h8z node/x789vx node/plc3jw node/fxgs6v node/vbklst node/lnndgs node/b2q54r node/rdtwqq node/mrt7b4 node/d2obbkwc527dt4 untold/wflbxz untold/mrt7b4 client/~1 client/c34howaqmr1du5\\ns1htx0pcyvf1bb node/kpvfcw untold/kpvfcw client/c34howaqmr1du5"}
sample	node/mrn4lx	{"key":"node/mrn4lx","kind":"step","id":"mrn4lx","group":"qpdrn3","rank":"a2","title":"Announce","status":"pending","createdAt":"2026-12-31T21:15:11.111Z","updatedAt":"2026-12-31T21:15:11.111Z","removal":4,"barred":true}
sample	node/kx2fwk	{"key":"node/kx2fwk","kind":"step","id":"kx2fwk","group":"qpdrn3","rank":"a4","title":"Verify","status":"pending","createdAt":"2026-12-31T21:15:16.790Z","updatedAt":"2026-12-31T21:15:16.790Z"}
\.
ALTER TABLE ONLY public.chatplan_leases
    ADD CONSTRAINT chatplan_leases_pkey PRIMARY KEY (chat, agent);
ALTER TABLE ONLY public.chatplan_records
    ADD CONSTRAINT chatplan_records_pkey PRIMARY KEY (chat, key);
