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
