import type { Config } from '#server/platform/config/config.ts';
import { randomId } from '#server/platform/ids.ts';
import type { Portal } from '#server/platform/portal.ts';

/** Copies settings one by one, so that a setting added later can't point the demo at real data or a real host. */
export function demoConfig(real: Config, dataFolder: string): Config {
  return {
    host: real.host,
    port: real.port,
    publicUrl: real.publicUrl,
    trustedProxies: real.trustedProxies,
    productName: real.productName,
    tiles: real.tiles,
    logLevel: real.logLevel,
    webRoot: real.webRoot,

    demo: true,
    dataFolder,
    databaseUrl: undefined,
    secret: undefined,
    firstAdmin: { email: 'demo@example.com', password: randomId() },
    hostRules: { offline: true, allowed: [] },
    proxy: { http: '', https: '', except: '' },
    tokenSyncUrl: undefined,
    smtp: undefined,
    backups: undefined,
    singleSignOn: undefined,
  };
}

/** The examples are loaded here, so that a real portal never holds them in memory. */
export async function fillDemo(portal: Portal): Promise<void> {
  await (await import('./fill-demo.ts')).fillDemo(portal);
}
