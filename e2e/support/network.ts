import { setTimeout } from 'node:timers/promises';
import type { BrowserContext, Page } from '@playwright/test';
import { type Problems, SIGNED_OUT } from './problems.ts';

export interface Network {
  /** Keeps matching requests waiting until the returned function is called. */
  hold(address: RegExp): Promise<() => void>;
  /** Answers matching requests with 500 until the returned function is called. */
  fail(address: RegExp, method?: string): Promise<() => void>;
  /** Drops matching requests, as a lost connection does, until the returned function is called. */
  drop(address: RegExp): Promise<() => void>;
  /** Lets the next matching write reach the server, and loses its reply. */
  loseReply(address: RegExp): Promise<void>;
  /** Ends the session, and lets the page find that out only once `action` is done. */
  endSessionBefore(action: () => Promise<void>): Promise<void>;
}

/** With E2E_LAG=<ms>, each request to the API waits up to that long, which shows the tests that pass only by luck. */
export async function addLag(context: BrowserContext): Promise<void> {
  const most = Number(process.env.E2E_LAG);
  if (!most) return;
  await context.route(/\/api\//, (route) => setTimeout(Math.random() * most).then(() => route.fallback()));
}

export function controlNetwork(page: Page, problems: Problems): Network {
  async function hold(address: RegExp) {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(address, (route) => released.then(() => route.fallback()));
    return release;
  }

  return {
    hold,

    async endSessionBefore(action) {
      problems.allow(SIGNED_OUT);
      // Any request in the background would be refused, and the login page would replace the one to act on.
      const release = await hold(/\/api\//);
      await page.context().clearCookies();
      await action();
      release();
    },

    async fail(address, method = 'GET') {
      const error = { code: 'internal', message: 'Failure arranged by the test' };
      let failing = true;
      problems.allow(/status of 500/, new RegExp(error.message));
      await page.route(address, (route) =>
        failing && route.request().method() === method
          ? route.fulfill({ status: 500, json: { error } })
          : route.fallback(),
      );
      return () => {
        failing = false;
      };
    },

    async drop(address) {
      let dropping = true;
      problems.allow(/net::ERR_FAILED/, /could not be reached/);
      await page.route(address, (route) => (dropping ? route.abort() : route.fallback()));
      return () => {
        dropping = false;
      };
    },

    async loseReply(address) {
      let isLost = false;
      problems.allow(/net::ERR_FAILED/);
      await page.route(address, async (route) => {
        if (isLost || route.request().method() === 'GET') return route.fallback();
        isLost = true;
        await route.fetch();
        await route.abort();
      });
    },
  };
}
