import { Refusal } from '#server/platform/refusal.ts';
import type { FirebaseHashParameters } from '../../../accounts/index.ts';
import { readText } from '../read-file.ts';

/** Reads the `hash_config { … }` that the Firebase console shows, or the same names as JSON. */
export function readHashParameters(file: Uint8Array): FirebaseHashParameters {
  const text = readText(file);

  function parameter(name: string): string {
    const value = new RegExp(`${name}["']?\\s*[:=]\\s*["']?([\\w+/=-]+)`).exec(text)?.[1];
    if (value === undefined) throw new Refusal('unreadable', `The password hash parameters have no ${name}.`);
    return value;
  }

  function numberUpTo(most: number, name: string): number {
    const value = Number(parameter(name));
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw new Refusal('unreadable', `In the password hash parameters, ${name} must be from 1 to ${most}.`);
  }

  return {
    signerKey: Buffer.from(parameter('base64_signer_key'), 'base64'),
    saltSeparator: Buffer.from(parameter('base64_salt_separator'), 'base64'),
    rounds: numberUpTo(8, 'rounds'),
    memCost: numberUpTo(14, 'mem_cost'),
  };
}
