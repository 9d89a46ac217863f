import { TOTP } from 'otpauth';
import { type Answer, type Client, createClient } from './client.ts';
import { PASSWORD, type TestPortal } from './portal.ts';

const STEP_MS = 30_000;

export interface SecondFactor {
  seed: string;
  recoveryCodes: string[];
}

/** What an authenticator app shows now, or some steps from now. */
export function appCode(seed: string, stepsAhead = 0): string {
  return new TOTP({ secret: seed }).generate({ timestamp: Date.now() + stepsAhead * STEP_MS });
}

/** Enrolling spends the present code, so the next one to use is `appCode(seed, 1)`. */
export async function enrol(client: Client): Promise<SecondFactor> {
  const { seed } = (await client.post('/api/account/second-factor', { password: PASSWORD })).body;
  const { body } = await client.post('/api/account/second-factor/confirm', { code: appCode(seed) });
  return { seed, recoveryCodes: body.recoveryCodes };
}

/** Gives the password in a new browser, and answers with the function that gives the code. */
export async function beginSignIn(
  { app }: Pick<TestPortal, 'app'>,
  email: string,
  password = PASSWORD,
): Promise<(code: string) => Promise<Answer>> {
  const client = createClient(app.localUrl);
  await client.signIn(email, password);
  return (code) => client.post('/api/auth/sign-in/second-factor', { code });
}
