import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as portalTest } from './test.ts';

/** A body, a status, or the promise of either for a publisher that takes its time. */
type Answer = string | number | Promise<string | number>;

/** Sets what a path answers from now on, and gives its address. Other paths answer 404. */
export type Publish = (path: string, answer: Answer) => string;

/** Adds `publish`: a stand-in for the sites that sources read, on loopback. */
export const test = portalTest.extend<{ publish: Publish }>({
  publish: async ({ playwright: _ }, use) => {
    const answers = new Map<string | undefined, Answer>();
    const site = createServer(async (request, response) => {
      const answer = (await answers.get(request.url)) ?? 404;
      if (typeof answer === 'number') response.writeHead(answer).end();
      else response.end(answer);
    }).listen(0, '127.0.0.1');
    await once(site, 'listening');

    await use((path, answer) => {
      answers.set(path, answer);
      return `http://127.0.0.1:${(site.address() as AddressInfo).port}${path}`;
    });
    site.close().closeAllConnections();
  },
});
