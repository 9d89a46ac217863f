import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { createAuthenticator } from './better-auth.ts';
import { guardRoutes } from './guard.ts';
import { addAuthRoutes } from './routes.ts';
import { createTokenSync } from './token-sync.ts';

/** Guards every route, and adds those for signing in and out. */
export async function installAuth(server: Server, platform: Platform): Promise<void> {
  const secret = platform.secret();
  const authenticator = createAuthenticator(platform, secret);
  guardRoutes(server, platform.db, authenticator);
  addAuthRoutes(server, platform, { authenticator, tokenSync: await createTokenSync(platform, secret) });
}
