import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';

/** From the terminal without showing it, or the first line of a pipe: an argument would reach shell history. */
export async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) {
    const [line] = (await text(process.stdin)).split(/\r?\n/);
    if (!line) throw new Error('No password was given. Run this in a terminal, or pipe the password in.');
    return line;
  }

  const password = await askHidden('Password: ');
  if (password !== (await askHidden('Again: '))) throw new Error('The two passwords differ.');
  return password;
}

async function askHidden(prompt: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  const interruption = new AbortController();
  // Both Ctrl-C and Ctrl-D close it.
  terminal.on('close', () => interruption.abort());
  process.stderr.write(prompt);
  try {
    return await terminal.question('', { signal: interruption.signal });
  } catch (cause) {
    throw new Error('No password was given.', { cause });
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
