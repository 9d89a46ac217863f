import type { BrowserContext } from '@playwright/test';

export interface Problems {
  /** Declares console errors that this test provokes. The pattern sees the text, then the address. */
  allow(...patterns: RegExp[]): void;
  unexpected(): string[];
}

/** For a test that ends a session: requests that are still on their way at that moment get 401. */
export const SIGNED_OUT = /status of 401/;

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/**
 * Collects console errors, uncaught exceptions and requests that try to leave the machine. A test that
 * needs an outside address answers it with its own `route`, which takes precedence over the one here.
 */
export async function watchForProblems(context: BrowserContext): Promise<Problems> {
  const consoleErrors: string[] = [];
  const neverAllowed: string[] = [];
  const allowed: RegExp[] = [];

  context.on('console', (message) => {
    if (message.type() === 'error') consoleErrors.push(`${message.text()} (${message.location().url})`);
  });
  context.on('weberror', (event) => neverAllowed.push(`Uncaught: ${event.error().stack ?? event.error()}`));
  await context.route(
    (url) => url.protocol.startsWith('http') && !LOOPBACK.includes(url.hostname),
    (route) => {
      neverAllowed.push(`A request tried to leave the machine: ${route.request().url()}`);
      return route.abort();
    },
  );

  return {
    allow: (...patterns) => void allowed.push(...patterns),
    unexpected: () => [
      ...neverAllowed,
      ...consoleErrors.filter((error) => !allowed.some((pattern) => pattern.test(error))),
    ],
  };
}
