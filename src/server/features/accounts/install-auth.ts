import type { Server } from '#server/platform/http/route.ts';
import { createTurns } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { addPolicyRoutes, addUserRoutes } from './admin-routes.ts';
import { addSecondFactorRoutes } from './enrolment.ts';
import { guardRoutes } from './guard.ts';
import { addInvitationRoutes } from './invitations.ts';
import { addOwnAccountRoutes } from './own-account.ts';
import { addLinkRoutes } from './password-links.ts';
import { acceptCookies } from './sessions.ts';
import type { Auth } from './sign-in.ts';
import { addSessionRoutes, addSignInRoutes } from './sign-in-routes.ts';
import { createTokenSync } from './token-sync.ts';
import { addTokenRoutes } from './tokens.ts';

/** Guards every route, and adds those for signing in, accounts and API tokens. */
export async function installAuth(server: Server, platform: Platform): Promise<void> {
  await acceptCookies(server, platform);
  guardRoutes(server, platform);

  const auth: Auth = { platform, tokenSync: createTokenSync(platform), inTurn: createTurns() };
  addSignInRoutes(server, auth);
  addSessionRoutes(server, auth);
  addLinkRoutes(server, platform);
  addOwnAccountRoutes(server, auth);
  addSecondFactorRoutes(server, auth);
  addUserRoutes(server, auth);
  addInvitationRoutes(server, auth);
  addPolicyRoutes(server, platform);
  addTokenRoutes(server, platform);

  const { singleSignOn } = platform.config;
  // Loaded here, so that a portal without single sign-on never loads the OpenID library.
  if (singleSignOn) (await import('./sso/routes.ts')).addSingleSignOnRoutes(server, auth, singleSignOn);
}
