-- What the example takes the app to have already. chatplan makes its own tables beside these.
CREATE TABLE sessions (id text PRIMARY KEY, user_id text NOT NULL);
CREATE TABLE chats (id text PRIMARY KEY, user_id text NOT NULL);
