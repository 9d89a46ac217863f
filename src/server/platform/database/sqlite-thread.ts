import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Statement } from './driver.ts';
import type { Reply } from './sqlite-worker.js';

/**
 * Most statements take microseconds, while a turn of a busy event loop takes milliseconds, and a transaction
 * keeps other writers waiting all that time. So a reply is first awaited by blocking, within these limits.
 */
const BLOCKING_MS = { perStatement: 1, perTurn: 5 };

/** A worker thread with one connection. It is asked one statement at a time. */
export interface SqliteThread {
  ask(statement: Statement): Promise<Reply>;
  hasEnded(): boolean;
  close(): Promise<void>;
}

export function startThread(path: string, readOnly: boolean): SqliteThread {
  const { port1: port, port2 } = new MessageChannel();
  const replied = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(join(import.meta.dirname, 'sqlite-worker.js'), {
    workerData: { path, readOnly, port: port2, replied },
    transferList: [port2],
    // It needs none of this process's loaders, and keeps nothing from one statement to the next.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });

  let deliver: ((reply: Reply) => void) | undefined;
  let lastReply: Reply | undefined;
  let turnBegan = 0;

  function end({ message, code }: NodeJS.ErrnoException): void {
    lastReply ??= { message, code, inTransaction: false };
    deliver?.(lastReply);
  }
  worker.on('error', end).on('exit', () => end(new Error("The database's thread has ended.")));
  const exited = new Promise((resolve) => worker.on('exit', resolve));
  port.on('message', (reply: Reply) => deliver?.(reply)).unref();

  return {
    hasEnded: () => lastReply !== undefined,

    async ask(statement) {
      if (lastReply) return lastReply;
      Atomics.store(replied, 0, 0);
      port.postMessage(statement);
      if (performance.now() - turnBegan < BLOCKING_MS.perTurn) {
        Atomics.wait(replied, 0, 0, BLOCKING_MS.perStatement);
        const received = receiveMessageOnPort(port);
        if (received) return received.message;
      }
      worker.ref();
      const reply = await new Promise<Reply>((resolve) => {
        deliver = resolve;
      });
      worker.unref();
      // Node.js delivers up to a thousand messages in a row before it looks at its sockets again.
      await setImmediate();
      turnBegan = performance.now();
      return reply;
    },

    async close() {
      worker.ref();
      port.close();
      await exited;
    },
  };
}
