import { setFlagsFromString } from 'node:v8';

/** Each attachment passes through as large texts, and by default V8 lets many pile up before it collects them. */
export function spareMemory(): void {
  setFlagsFromString('--optimize-for-size');
}
