-- The app's own table. chatplan makes its tables itself.
CREATE TABLE chats (id text PRIMARY KEY, owner text NOT NULL, messages json NOT NULL DEFAULT '[]');
