import type { Platform } from '#server/platform/platform.ts';
import type { AskReply } from '#shared/api/ask.ts';
import type { Reader } from './findings.ts';
import { retrieve } from './retrieve.ts';
import { plainAnswer } from './wording.ts';

export async function answerQuestion(
  platform: Platform,
  reader: Reader,
  question: string,
): Promise<AskReply> {
  return plainAnswer(await retrieve(platform, reader, question));
}
