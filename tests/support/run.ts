import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Gives what the command printed. A failure's message holds all of it. */
export async function run(cwd, [command, ...args], env = process.env) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 29 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
