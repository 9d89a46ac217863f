import { answerParent } from '#server/platform/side-process.ts';
import { type Parsing, parseHere } from './replies.ts';

answerParent(({ kind, reply }: Parsing) => parseHere(kind, reply));
