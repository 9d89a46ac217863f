import type { CSSProperties, ReactNode } from 'react';
import { issueName, typeSizeOf } from '#shared/issue-layout.ts';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import classes from './sheet.module.css';
import { SheetBody, type SheetProps } from './sheet-body.tsx';

/** An issue as it is read and printed. */
export function IssueSheet({ issue, isIssued }: SheetProps): ReactNode {
  const type = { '--type-size': `${typeSizeOf(issue)}pt` } as CSSProperties;
  return (
    <PrintFrame label={isIssued ? issueName(issue) : 'Draft of a brief'} tlp={issue.tlp}>
      <div className={classes.frame} style={type}>
        <article className={classes.sheet} aria-label={issueName(issue)}>
          <SheetBody issue={issue} isIssued={isIssued} />
        </article>
      </div>
    </PrintFrame>
  );
}
