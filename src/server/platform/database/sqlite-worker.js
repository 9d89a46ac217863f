// The program of a thread that `sqlite-thread.ts` starts. It is an entry of the server's build.
import { workerData } from 'node:worker_threads';
import { openSqlite } from './sqlite-connection.js';

/**
 * @typedef {{ message: string, code?: string, inTransaction: boolean }} Failure
 * @typedef {import('./sqlite-connection.js').Outcome | Failure} Reply
 */

/** @type {{ path: string, readOnly: boolean, port: import('node:worker_threads').MessagePort, replied: Int32Array }} */
const { path, readOnly, port, replied } = workerData;
const connection = openSqlite(path, readOnly);

port.on('close', connection.close);
port.on('message', (statement) => {
  try {
    port.postMessage(connection.run(statement));
  } catch (error) {
    const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
    port.postMessage({ message, code, inTransaction: connection.inTransaction() });
  }
  Atomics.store(replied, 0, 1);
  Atomics.notify(replied, 0);
});
