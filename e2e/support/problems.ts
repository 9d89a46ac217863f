import type { BrowserContext } from '@playwright/test';

export interface Problems {
  /** Declares console errors that this test provokes. The pattern sees the text, then the address. */
  allow(...patterns: RegExp[]): void;
  unexpected(): string[];
}

/** For a test that ends a session: requests that are still on their way at that moment get 401. */
export const SIGNED_OUT = /status of 401/;

/** Chromium is started so that it finds no host but this one. Refusing them by a route would turn its cache off. */
const NO_SUCH_HOST = 'net::ERR_NAME_NOT_RESOLVED';

/**
 * Collects console errors, uncaught exceptions and requests that try to leave the machine. A test that
 * needs an outside address answers it with its own `route`.
 */
export function watchForProblems(context: BrowserContext): Problems {
  const consoleErrors: string[] = [];
  const neverAllowed: string[] = [];
  const allowed: RegExp[] = [];

  context.on('console', (message) => {
    if (message.type() === 'error') consoleErrors.push(`${message.text()} (${message.location().url})`);
  });
  context.on('weberror', (event) => neverAllowed.push(`Uncaught: ${event.error().stack ?? event.error()}`));
  context.on('requestfailed', (request) => {
    if (request.failure()?.errorText === NO_SUCH_HOST)
      neverAllowed.push(`A request tried to leave the machine: ${request.url()}`);
  });

  return {
    allow: (...patterns) => void allowed.push(...patterns),
    unexpected: () => [
      ...neverAllowed,
      ...consoleErrors.filter((error) => !allowed.some((pattern) => pattern.test(error))),
    ],
  };
}
