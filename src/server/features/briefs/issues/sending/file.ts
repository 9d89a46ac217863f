import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { MailAttachment } from '#server/platform/mail.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { BriefIssue } from '#shared/api/brief-issues.ts';

/** The issue as a Word file, to download or attach. Its name carries its marking. */
export async function issueFile({ db, config }: Platform, issue: BriefIssue): Promise<MailAttachment> {
  // Its library is large, and most days nobody needs it.
  const { writeDocx } = await import('./docx.ts');
  const productName = await readProductName(db, config);
  return {
    filename: `brief-${issue.number}-TLP-${issue.tlp.replace('+', '-')}.docx`,
    contentType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    content: await writeDocx(issue, { productName, isExample: config.demo }),
  };
}
