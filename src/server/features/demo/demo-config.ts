import type { Config } from '#server/platform/config/config.ts';
import { randomId } from '#server/platform/ids.ts';

/** Names each setting that the demo takes over, so that no new one can lead it to real data or a real host. */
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
