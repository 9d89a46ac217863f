import { Refusal } from '#server/platform/refusal.ts';
import { answerParent } from '#server/platform/side-process.ts';
import { type Answer, type ExportFile, readExport } from './read-export.ts';

answerParent((wanted: ExportFile): Answer => {
  try {
    return readExport(wanted);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { code: error.code, message: error.message, details: error.details };
  }
});
