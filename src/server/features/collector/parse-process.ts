import { answerParent } from '#server/platform/side-process.ts';
import { parseForParent } from './replies.ts';

// The entry of the process that parses a large reply.
answerParent(parseForParent);
