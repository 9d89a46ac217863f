import type { Server } from '#server/platform/http/server-type.ts';
import { createTurns } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { addPolicyRoutes, addUserRoutes } from './admin-routes.ts';
import { createAuthenticator } from './better-auth.ts';
import { addSecondFactorRoutes } from './enrolment.ts';
import { guardRoutes } from './guard.ts';
import { addInvitationRoutes } from './invitations.ts';
import { addOwnAccountRoutes } from './own-account.ts';
import { addLinkRoutes } from './password-links.ts';
import { mustEnrol } from './second-factor.ts';
import type { Auth } from './sign-in.ts';
import { addSessionRoutes, addSignInRoutes } from './sign-in-routes.ts';
import { addSingleSignOnRoutes } from './sso/routes.ts';
import { createTokenSync } from './token-sync.ts';
import { addTokenRoutes } from './tokens.ts';

/** Guards every route, and adds those for signing in, accounts and API tokens. */
export async function installAuth(server: Server, platform: Platform): Promise<void> {
  const secret = platform.secret();
  const authenticator = createAuthenticator(platform, secret);
  guardRoutes(server, platform.db, authenticator);

  const tokenSync = await createTokenSync(platform, secret);
  const auth: Auth = { platform, authenticator, tokenSync, inTurn: createTurns() };
  addSignInRoutes(server, auth);
  addSingleSignOnRoutes(server, auth);
  addSessionRoutes(server, auth);
  addLinkRoutes(server, platform);
  addOwnAccountRoutes(server, auth);
  addSecondFactorRoutes(server, auth);
  addUserRoutes(server, auth);
  addInvitationRoutes(server, auth);
  addPolicyRoutes(server, platform);
  addTokenRoutes(server, platform, mustEnrol);
}
