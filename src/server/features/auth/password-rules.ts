import { hashPassword } from 'better-auth/crypto';
import { Refusal } from '#server/platform/refusal.ts';

const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;

/** What a guesser knows already. */
export interface PasswordContext {
  email: string;
  /** The name that the portal goes by, if it has its own. */
  productName?: string | undefined;
}

/** Every password that someone chooses passes through here. */
export async function hashNewPassword(password: string, context: PasswordContext): Promise<string> {
  if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH) {
    throw new Refusal(
      'invalid',
      `A password needs ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`,
    );
  }
  if (await isCommon(password)) {
    throw new Refusal('invalid', 'That password is among the most common ones. Choose another.');
  }
  if (await restsOnKnownWords(password, context)) {
    throw new Refusal(
      'invalid',
      "That password is too close to the portal's name or the email address. Choose another.",
    );
  }
  return hashPassword(password);
}

/** The list is loaded on first use, since most runs choose no password. */
async function isCommon(password: string): Promise<boolean> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return dictionary['passwords-common'].includes(password.normalize('NFKC').toLowerCase());
}

/** A known word may be part of a password, but what is left must be a password by itself. */
async function restsOnKnownWords(password: string, context: PasswordContext): Promise<boolean> {
  const { email, productName = '' } = context;
  const words = [email, productName, 'watchfloor', ...email.split('@')].map(lettersAndDigits);
  const whole = lettersAndDigits(password);
  const rest = words
    .filter((word) => word.length > 2)
    .reduce((text, word) => text.replaceAll(word, ''), whole);
  return rest !== whole && (rest.length < MIN_PASSWORD_LENGTH || (await isCommon(rest)));
}

function lettersAndDigits(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
