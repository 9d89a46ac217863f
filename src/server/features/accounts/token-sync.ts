import { createPrivateKey, createPublicKey, hkdfSync, type KeyObject } from 'node:crypto';
import type { JWK } from 'jose';
import { randomId } from '#server/platform/ids.ts';
import { createTurns } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { SECOND } from '#server/platform/time.ts';
import type { Profile } from '#shared/api/session.ts';

/** What comes before an Ed25519 seed in its PKCS #8 form (RFC 8410, section 7). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export interface TokenSync {
  /** Returns at once: a slow or failing receiver must not hold up anyone's sign-in. */
  send(method: 'POST' | 'DELETE', user: Profile): void;
  publicKey(): Promise<JWK & { kid: string }>;
}

/** jose is loaded on first use, since most portals sync no tokens. */
export function createTokenSync({ config, outbound, log, secret }: Platform): TokenSync {
  const privateKey = deriveSigningKey(secret());
  const inTurn = createTurns();

  async function publicKey(): Promise<JWK & { kid: string }> {
    const { calculateJwkThumbprint, exportJWK } = await import('jose');
    const jwk = await exportJWK(createPublicKey(privateKey));
    return { ...jwk, kid: await calculateJwkThumbprint(jwk), alg: 'EdDSA', use: 'sig' };
  }

  async function deliver(url: string, method: 'POST' | 'DELETE', user: Profile): Promise<void> {
    const [{ SignJWT }, { kid }] = await Promise.all([import('jose'), publicKey()]);
    const token = await new SignJWT({ email: user.email, role: user.role })
      .setProtectedHeader({ alg: 'EdDSA', kid })
      .setIssuer(config.publicUrl ?? 'watchfloor')
      .setAudience(new URL(url).origin)
      .setSubject(user.id)
      .setJti(randomId())
      .setIssuedAt()
      .setExpirationTime('15m')
      .sign(privateKey);
    const headers = { authorization: `Bearer ${token}` };
    const { status } = await outbound.request({ url, method, headers, timeoutMs: 10 * SECOND });
    if (status >= 300) throw new Error(`The receiver answered ${status}.`);
  }

  return {
    publicKey,
    send(method, user) {
      const url = config.tokenSyncUrl;
      if (!url) return;
      // One at a time for each user, so that a sign-out can't overtake the sign-in before it.
      inTurn(user.id, () => deliver(url, method, user)).catch((err) =>
        log.warn({ err }, 'Token sync failed'),
      );
    },
  };
}

/** Derived rather than stored, so replicas agree on it and no backup holds it. */
function deriveSigningKey(secret: string): KeyObject {
  const seed = Buffer.from(hkdfSync('sha256', secret, '', 'watchfloor token sync', 32));
  return createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
}
