// Stands in for your table of chats. A chat gets its row with its first message.

import type { UIMessage } from "ai";
import { Pool } from "pg";
import { userOf } from "./session";

export const pool = new Pool({ connectionString: process.env.DATABASE_URL });

export async function ownsChat(request: Request, id: string): Promise<boolean> {
  const owner = userOf(request.headers);
  const { rowCount } = await pool.query("SELECT FROM chats WHERE id = $1 AND owner = $2", [id, owner]);
  return rowCount === 1;
}

/** Makes the chat the visitor's if it is new, and says whether it is theirs. */
export async function claimChat(request: Request, id: string): Promise<boolean> {
  const owner = userOf(request.headers);
  if (!owner) return false;
  await pool.query("INSERT INTO chats (id, owner) VALUES ($1, $2) ON CONFLICT DO NOTHING", [id, owner]);
  return ownsChat(request, id);
}

export async function loadMessages(id: string, owner: string): Promise<UIMessage[]> {
  const { rows } = await pool.query("SELECT messages FROM chats WHERE id = $1 AND owner = $2", [id, owner]);
  return rows[0]?.messages ?? [];
}

export async function saveMessages(id: string, messages: UIMessage[]): Promise<void> {
  await pool.query("UPDATE chats SET messages = $2 WHERE id = $1", [id, JSON.stringify(messages)]);
}

export async function deleteChat(id: string): Promise<void> {
  await pool.query("DELETE FROM chats WHERE id = $1", [id]);
}
