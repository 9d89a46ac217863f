import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Upstream {
  url: string;
  server: Server;
  requests: IncomingMessage[];
  /** Sets what a path answers from now on, and gives its address. Other paths answer 404. */
  serve(path: string, answer: string | Uint8Array | RequestListener): string;
}

/** A stand-in for an outside service, on loopback, closed when the test ends. */
export async function startUpstream(): Promise<Upstream> {
  const answers = new Map<string, Parameters<Upstream['serve']>[1]>();
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const answer = answers.get(request.url ?? '');
    if (typeof answer === 'function') answer(request, response);
    else response.writeHead(answer === undefined ? 404 : 200).end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    server,
    requests,
    serve(path, answer) {
      answers.set(path, answer);
      return `${url}${path}`;
    },
  };
}
