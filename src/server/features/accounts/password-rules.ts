import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { hashPassword, matchesHash } from './passwords.ts';
import { findUserByEmail, storedPasswordOf } from './users.ts';

const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;

/** A common password with up to this many digits and signs around it still counts as common. */
const MAX_DECORATION = 8;
const RUNS = ['0123456789', 'abcdefghijklmnopqrstuvwxyz', 'qwertyuiopasdfghjklzxcvbnm', '!@#$%^&*()'];

/** What a guesser knows already. */
export interface PasswordContext {
  email: string;
  /** The portal's name, if an admin has changed it. */
  productName?: string | undefined;
}

/** `field` is the password's name in the request, so that a form can show the reason beside it. */
function refusal(reason: string, field = 'password'): Refusal {
  return new Refusal('invalid', `That password ${reason}`, { problems: [{ field, message: reason }] });
}

/** For someone who chooses their own password: it must not be the one that they had. */
export async function hashPasswordFor(
  platform: Platform,
  email: string,
  password: string,
  field?: string,
): Promise<string> {
  const { db, config } = platform;
  const productName = await readProductName(db, config);
  const hash = await hashNewPassword(password, { email, field, productName });
  const user = await findUserByEmail(db, email);
  const stored = user && (await storedPasswordOf(db, user.id));
  const earlier = stored?.password ?? stored?.withdrawnPassword;
  if (earlier && (await matchesHash(platform, earlier, password))) {
    throw refusal('is the same as before. Choose another.', field);
  }
  return hash;
}

/** Every password that someone chooses passes through here. */
export async function hashNewPassword(
  password: string,
  { field, ...context }: PasswordContext & { field?: string },
): Promise<string> {
  if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH) {
    throw refusal(`needs ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`, field);
  }
  if (await isCommon(password)) {
    throw refusal('is among the most common ones, or too like one. Choose another.', field);
  }
  if (await restsOnKnownWords(password, context)) {
    throw refusal("is too close to the portal's name or the email address. Choose another.", field);
  }
  return hashPassword(password);
}

/** On the list of leaked passwords, or made from one in the ways that guessers try first. */
async function isCommon(password: string): Promise<boolean> {
  // The list is loaded on first use, since most runs choose no password.
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const isListed = (text: string): boolean => dictionary['passwords-common'].includes(text);
  const isGuessed = (text: string): boolean => {
    const unit = /^(.+?)\1+$/su.exec(text)?.[1];
    if (unit && (unit.length < MIN_PASSWORD_LENGTH || isListed(unit))) return true;
    return isRun(text) || [text, ...withoutLookAlikes(text)].some(isListed);
  };

  const whole = password.normalize('NFKC').toLowerCase();
  const [, before = '', word = '', after = ''] = /^(\P{L}*)(.*?)(\P{L}*)$/su.exec(whole) ?? [];
  const decoration = before + after;
  const isSlight =
    decoration.length <= MAX_DECORATION || isGuessed(decoration.replace(/\D/g, '') || decoration);
  return isGuessed(whole) || (word.length > 2 && isSlight && isGuessed(word));
}

/** Consecutive digits, letters or keys, in either direction: '567890123', 'zyxwvuts'. */
function isRun(text: string): boolean {
  const backwards = [...text].reverse().join('');
  return RUNS.map((run) => run.repeat(text.length)).some(
    (run) => run.includes(text) || run.includes(backwards),
  );
}

/** 'p@ssw0rd' is 'password'. A '1' may stand for either of two letters. */
function withoutLookAlikes(text: string): string[] {
  const plain = text.replace(/[@4$5!037]/g, (sign) => 'aassioet'.charAt('@4$5!037'.indexOf(sign)));
  return ['i', 'l'].map((letter) => plain.replaceAll('1', letter));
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
